"""Up to six words side by side."""

import re
from collections.abc import Callable
from typing import Any

import pandas as pd
from dash import html

from semshift import figures
from semshift.errors import SemshiftError
from semshift.figures.thumbnails import floor_of
from semshift.web import widgets
from semshift.web.page import Page, Panel
from semshift.web.panels.neighbour_lists import listed_periods, neighbour_lists
from semshift.web.state import State

MOST_WORDS = 6
_NEAREST = 3
_OFFERED_PAIRS = 6
_READS = ("words", "word")


def _typed(page: Page) -> list[str]:
    words: list[str] = []
    for entry in re.split(r"[,;\u3001]", page.state.words or page.state.word):
        is_one_word = page.study.occurs(entry)  # a phrase may be
        words += [entry.strip()] if is_one_word else entry.split()
    return words


def _found(page: Page) -> list[str]:
    typed = filter(page.study.occurs, _typed(page)[:MOST_WORDS])
    return list(dict.fromkeys(map(page.study.find, typed)))


def _analysed(page: Page) -> list[str]:
    return list(filter(page.study.has, _found(page)))


def _notices(page: Page, typed: list[str]) -> list[html.P]:
    notices = []
    if len(typed) > MOST_WORDS:
        notices.append(f"Only the first {MOST_WORDS} words are compared.")
    for word in typed[:MOST_WORDS]:
        try:
            page.study.result(word)
        except SemshiftError as error:
            notices.append(str(error))
    return [widgets.note(notice, kind="notice") for notice in notices]


def _offers(page: Page) -> html.Div:
    word = (_analysed(page) or page.study.starters)[0]
    others = page.study.neighbours_over_time(word, 2)["word"].unique()[:_OFFERED_PAIRS]
    urls = {f"{word} and {other}": State.url_of(view="compare", words=f"{word},{other}") for other in others}
    return widgets.message(
        "Type the words and press Enter, or try one of these pairs.", widgets.word_links(urls)
    )


def _head(page: Page) -> list[Any]:
    typed = _typed(page)
    control = widgets.typed("Up to six words, with commas between", "words", ", ".join(typed), kind="wide")
    head = [html.H1("Compare words"), widgets.row(control), *_notices(page, typed)]
    if len(typed) < 2:
        head.append(_offers(page))
    return head


def _charts(page: Page) -> Any:
    study = page.study
    words = _found(page)
    if not words:
        return None
    click: dict[str, Any] = {"sets": "word period", "opens": State.lines_url("")}
    frequencies = widgets.captioned(
        "frequency",
        figures.frequency_lines({word: study.frequency(word) for word in words}),
        "Click a point for its lines.",
        table=("frequencies.csv", page.state),
        **click,
    )
    analysed = _analysed(page)
    if len(analysed) < 2:
        return widgets.row(frequencies, kind="columns")
    similarities = widgets.graph(
        "pairs",
        figures.pair_lines(study.compare(analysed)),
        "High where two words keep the same company. A gap is a period in which one has too few uses.",
        title="Similarity to each other",
        table=("similarities.csv", page.state),
        **click,
    )
    return widgets.row(frequencies, similarities, kind="columns")


def _heatmaps(page: Page) -> Any:
    study = page.study
    words = _analysed(page)
    if not words:
        return None
    floor = floor_of(study.leading_matrices(words))
    charts = []
    for place, word in enumerate(words):
        matrix = study.similarity(word, study.ranking_method.name)
        chart = widgets.graph(
            f"heatmap{place}",
            figures.similarity_heatmap(matrix, study.frequency(word), height=390, floor=floor),
            "Dark cells are periods that differ.",
            title=word,
            sets="period",
            cells="period",
            opens=State.lines_url(word),
        )
        charts.append(chart)
    return [html.H2("Heatmaps on one scale"), widgets.row(*charts, kind="thirds")]


def _neighbours(page: Page) -> Any:
    words = _analysed(page)
    if not words:
        return None
    columns = [neighbour_lists(table, "word") for table in page.study.neighbours_of_each(words, _NEAREST)]
    rows = [
        [period, *(column.get(period, "too few uses") for column in columns)]
        for period in listed_periods(page.study.periods)
    ]
    file = widgets.download("CSV", "compared-neighbours.csv", page.state)
    return [
        widgets.heading("Nearest words, by period", file),
        widgets.plain_table(["Period", *words], rows, "lists"),
        widgets.note("Orange words first arrive in that period, and blue ones are last seen in it."),
    ]


def _stacked(table_of: Callable[[str], pd.DataFrame], words: list[str]) -> pd.DataFrame:
    """The words' tables, one under the other, with the word in a column `of`."""
    if not words:
        return pd.DataFrame()
    return pd.concat({word: table_of(word) for word in words}, names=["of"]).reset_index(level="of")


PANELS = [
    Panel("head", _head, _READS),
    Panel("main", _charts, _READS),
    Panel("below", _heatmaps, _READS),
    Panel("foot", _neighbours, _READS),
]
DOWNLOADS = {
    "frequencies.csv": lambda page: _stacked(page.study.frequency, _found(page)),
    "similarities.csv": lambda page: page.study.compare(_analysed(page)),
    "compared-neighbours.csv": lambda page: _stacked(page.study.neighbours_over_time, _analysed(page)),
}
