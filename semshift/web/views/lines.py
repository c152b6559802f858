"""The concordance: a word in its contexts, a page at a time."""

from functools import lru_cache
from typing import Any, NamedTuple

import pandas as pd

from semshift.errors import SemshiftError
from semshift.study import ID, Lines, Study
from semshift.web import widgets
from semshift.web.page import Page, Panel
from semshift.web.panels.choosing import if_found, open_word, period_options, word_title
from semshift.web.panels.line_table import line_table, paragraph
from semshift.web.state import State
from semshift.wording import counted

PAGE_LINES = 25
MOST_DOWNLOADED = 20_000
_MOST_OPTIONS = 300
_LONGEST_OPTION = 60
_REACHES = {1, 2, 3, 5, 10}
_ORDERS = {"date": "date", "left": "words on the left", "right": "words on the right"}


class _Filters(NamedTuple):
    """The fields of the state that choose among a word's lines."""

    period: str
    near: str
    reach: int | None
    field: str
    value: str
    group: int | None


def _filters(state: State) -> _Filters:
    return _Filters(**{name: getattr(state, name) for name in _Filters._fields})


@lru_cache(maxsize=6)
def _find(study: Study, word: str, filters: _Filters) -> Lines:
    if filters.group is None:
        where = {filters.field: filters.value} if filters.field and filters.value else {}
        return study.lines(word, filters.period, near=filters.near, reach=filters.reach, where=where)
    if not study.has_usages(word):
        raise SemshiftError("This word's groups of usages are not worked out yet. Open its Usages first.")
    return study.usages(word).lines(filters.group, filters.period)


def _lines(page: Page) -> Lines:
    return _find(page.study, page.state.word, _filters(page.state))


def _near_controls(page: Page) -> list[Any]:
    state = page.state
    controls = [widgets.typed("Near the word", "near", state.near, clears="page")]
    if state.near:
        window = page.study.settings.window
        options = {reach: counted(reach, "word") for reach in sorted(_REACHES | {window})}
        controls.append(widgets.select("within", "reach", options, state.reach or window, clears="page"))
    return controls


def _where_controls(page: Page) -> list[Any]:
    state = page.state
    fields = {"": "any document"} | {name: name for name in (*page.study.fields, ID)}
    field = widgets.select("Where", "field", fields, state.field, clears="page value")
    if not state.field:
        return [field]
    groups = page.study.groups(state.field, most=_MOST_OPTIONS)
    if groups is None:
        return [field, widgets.typed("holds", "value", state.value, clears="page")]
    values = {"": "any"} | {value: value[:_LONGEST_OPTION] for value in groups}
    return [field, widgets.select("is", "value", values, state.value, clears="page")]


def _controls(page: Page) -> Any:
    state = page.state
    periods = {"": "all periods"} | period_options(page)
    controls = [widgets.select("Period", "period", periods, state.period, clears="page")]
    if state.group is None:
        controls += [*_near_controls(page), *_where_controls(page)]
    else:
        controls.append(widgets.note(f"The sampled usages of group {state.group}"))
    controls.append(widgets.select("Sort by", "order", _ORDERS, state.order, clears="page"))
    if any(_filters(state)):
        controls.append(widgets.link("Clear filters", State.lines_url(open_word(page))))
    return widgets.row(*controls)


def _table(page: Page) -> Any:
    state = page.state
    lines = _lines(page)
    if not len(lines):
        everything = widgets.link("Show all its lines", State.lines_url(state.word))
        return widgets.message("No line passes these filters.", everything)
    paging = widgets.Paging(state, len(lines), PAGE_LINES)
    shown = lines.page(paging.items.start, PAGE_LINES, state.order, in_line=True)
    label = "CSV" if len(lines) <= MOST_DOWNLOADED else f"CSV of the first {MOST_DOWNLOADED:,}"
    extent = f"{counted(len(lines), 'line')} in {counted(lines.documents, 'document')}"
    caption = "Click the word in a line to read its paragraph."
    if state.near:
        caption += " There is a line for each time the two words meet."
    is_on_another_page = state.wide and state.wide not in shown["key"].tolist()
    return [
        paragraph(page) if is_on_another_page else None,
        widgets.pager(paging, extent, widgets.download(label, "lines.csv", state)),
        line_table(page, shown, state),
        widgets.note(caption),
    ]


def _download(page: Page) -> pd.DataFrame:
    return _lines(page).page(0, MOST_DOWNLOADED, page.state.order).drop(columns=["position", "key"])


_READS = ("word", *_Filters._fields, "order")
PANELS = [
    Panel("head", lambda page: word_title(page, "Concordance"), ("word",)),
    Panel("side", if_found(_controls), _READS),
    Panel("main", if_found(_table), (*_READS, "page", "wide")),
]
DOWNLOADS = {"lines.csv": _download}
