"""One word: its story, its heatmaps, and the context words that came and went."""

from functools import lru_cache, partial
from typing import Any

import pandas as pd
from dash import html

from semshift import figures
from semshift.reports.summary import Mention
from semshift.reports.word_page import word_page
from semshift.study import MATRIX_KINDS, Study
from semshift.web import widgets
from semshift.web.page import Page, Panel
from semshift.web.panels.change import contexts, heatmap, pair_links, word_heading
from semshift.web.panels.choosing import if_analysed, if_found, open_pair, open_word, word_title
from semshift.web.panels.line_table import line_table
from semshift.web.panels.notes import notebook_revision, word_notes
from semshift.web.panels.waiting import waiting_for_whole, whole_progress
from semshift.web.state import State

_LINES_SHOWN = 4
_remembered_summary = lru_cache(maxsize=64)(Study.summary)


def _linked(word: str, part: str | Mention) -> Any:
    if not isinstance(part, Mention):
        return part
    return widgets.link(part.word, State.lines_url(word, period=part.period, near=part.word), part.trend)


def _head(page: Page) -> Any:
    if not page.state.word:
        return word_title(page, "One word's story")
    word = open_word(page)
    if not page.study.has(word):
        return word_heading(page)
    summary = _remembered_summary(page.study, word)
    story = [summary.text]
    if summary.movement_parts:
        story += [" ", *(_linked(word, part) for part in summary.movement_parts)]
    quotations = [widgets.quotation(word, line) for line in summary.sentences.itertuples()]
    return [*word_heading(page), html.P(story, className="summary"), widgets.row(*quotations, kind="columns")]


def _usage_heatmap(page: Page, word: str) -> html.Figure:
    matrix = page.study.usages(word).change_matrix()
    return widgets.graph(
        "transport",
        figures.transport_heatmap(matrix, page.study.frequency(word), open_pair(page)),
        "From the sentences themselves: the cost of matching one period's usages to another's, "
        "above that with the periods shuffled.",
        title="Change in usages",
        sets="period",
        opens=State.lines_url(word),
        cells="a b",
    )


def _heatmaps(page: Page) -> Any:
    word = open_word(page)
    charts = [heatmap(page, kind) for kind in page.study.ranking_method.matrices]
    if page.study.has_usages(word):
        charts.append(_usage_heatmap(page, word))
    return widgets.row(*charts, kind="columns")


def _typical(page: Page) -> Any:
    word = open_word(page)
    earlier, _ = open_pair(page)
    figure = figures.against_typical(page.study.against_typical(word, earlier), word, earlier)
    return widgets.captioned("typical", figure, sets="period", opens=State.lines_url(word))


def _pair_lines(page: Page) -> Any:
    """The lines behind the chosen cell."""
    if not page.study.has_texts:
        return None
    word = open_word(page)
    content = []
    for period, link in pair_links(page).items():
        content.append(html.H3(link))
        shown = page.study.lines(word, period).page(limit=_LINES_SHOWN, in_line=True)
        if len(shown):
            content.append(line_table(page, shown, State(view="lines", word=word, period=period)))
    return content


def _foot(page: Page) -> Any:
    report = widgets.download("Download a report on this word", "report.html", page.state, "button")
    return [waiting_for_whole(page, "For a third heatmap, made from the sentences themselves:"), report]


def _matrix_table(kind: str, page: Page) -> pd.DataFrame:
    return page.study.similarity(page.state.word, kind).reset_index(names="period")


def _context_table(page: Page) -> pd.DataFrame:
    return page.study.context_change(open_word(page), *open_pair(page), raw=page.state.raw)


def _report(page: Page) -> str:
    return word_page(page.study.findings(page.state.word, page.state.a, page.state.b))


_PAIR = ("word", "a", "b")
PANELS = [
    Panel("head", _head, ("word", "k")),
    Panel("aside", if_found(word_notes), ("word",), notebook_revision),
    Panel("main", if_found(_heatmaps), _PAIR, lambda page: whole_progress(page) == "done"),
    Panel("below", if_analysed(contexts), (*_PAIR, "raw")),
    Panel("side", if_analysed(_typical), ("word", "a")),
    Panel("more", if_found(_pair_lines), _PAIR),
    Panel("foot", if_analysed(_foot), (*_PAIR, "whole"), whole_progress),
]
DOWNLOADS = {
    **{f"{kind}.csv": partial(_matrix_table, kind) for kind in MATRIX_KINDS},
    "contexts.csv": _context_table,
    "report.html": _report,
}
