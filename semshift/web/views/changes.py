"""The front page: which words changed, when, and in what shape."""

from typing import Any

from dash import html

from semshift import figures
from semshift.web import widgets
from semshift.web.page import Page, Panel
from semshift.web.panels import listing
from semshift.web.panels.filters import FILTERS, filters
from semshift.web.panels.notes import notebook_revision
from semshift.web.panels.ranking_table import ranking_table
from semshift.web.state import State
from semshift.wording import counted

PAGE_ROWS = 25
_MOST_NAMED = 40
_LACKING = {"too rare": "Too few uses to analyse", "absent": "Not in the corpus"}
_TABLE_CAPTION = (
    "Words are ordered by how surely they moved more than the typical word; names and minor words follow "
    "the rest. A change of contexts may be one of topic or genre, not of meaning: read the sentences."
)


def _heading(page: Page) -> list[Any]:
    study = page.study
    sizes = study.period_sizes()
    extent = (
        f"{sizes['documents'].sum():,} documents, {sizes['tokens'].sum():,} tokens, "
        f"{len(sizes)} periods, {len(study.words):,} words analysed"
    )
    starters = [widgets.link(word, State.url_of(view="word", word=word)) for word in study.starters]
    invitation = html.P([html.Small("New here? Start with"), *starters], className="words")
    title = widgets.row(html.H1("Which words changed?"), widgets.note(extent), invitation, kind="title")
    return [title, *(widgets.note(notice, kind="notice") for notice in study.notices)]


def _timeline(page: Page) -> Any:
    method = page.study.ranking_method
    if "change_at" not in method.columns:
        return widgets.note(method.caveat, kind="notice")
    figure = figures.change_timeline(listing.filtered(page, at=""), page.study.periods, page.state.at)
    caption = "How many of these words had their main change in each period. Click a bar to list them."
    return widgets.graph("timeline", figure, caption, sets="at")


def _lacking(page: Page) -> list[html.P]:
    notices = []
    for status, reason in _LACKING.items():
        if words := listing.screened_words(page).get(status):
            named = ", ".join(words[:_MOST_NAMED])
            if len(words) > _MOST_NAMED:
                named += "…"
            file = widgets.download("CSV", "word-list.csv", page.state)
            notices.append(widgets.note(f"{reason} ({len(words):,}): {named} ", file, kind="notice"))
    return notices


def _table(page: Page) -> list[Any]:
    table = listing.in_order(page)
    if table.empty:
        clear = widgets.link("Clear all", State().url())
        return [*_lacking(page), widgets.message("No word passes these filters.", clear)]
    paging = widgets.Paging(page.state, len(table), PAGE_ROWS)
    return [
        *_lacking(page),
        widgets.pager(
            paging, counted(len(table), "word"), widgets.download("CSV", "changes.csv", page.state)
        ),
        ranking_table(page, table[paging.items]),
        widgets.note(_TABLE_CAPTION),
    ]


def _timeline_progress(page: Page) -> Any:
    return notebook_revision(page) if page.state.verdict else None


def _table_progress(page: Page) -> Any:
    return len(page.study.words_with_usages()), notebook_revision(page)


PANELS = [
    Panel("head", _heading),
    Panel("side", filters, FILTERS),
    Panel("main", _timeline, FILTERS, _timeline_progress),
    Panel("below", _table, (*FILTERS, "sort", "page"), _table_progress),
]
DOWNLOADS = {"changes.csv": listing.with_verdicts, "word-list.csv": listing.screening_table}
