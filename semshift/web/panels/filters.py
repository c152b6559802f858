"""The side of the Changes view: which periods to compare, and which words to list."""

from typing import Any

from dash import dcc, html

from semshift.notebook import VERDICTS
from semshift.study import SHAPES
from semshift.web import widgets
from semshift.web.page import Page
from semshift.web.panels.listing import pasted_list
from semshift.web.state import State

FILTERS = (
    *("early", "early_to", "late", "late_to"),
    *("fewest", "shape", "names", "broad", "q", "at", "listed", "saved", "verdict"),
)
_USES = {"": "any number"} | {uses: f"{uses:,} or more" for uses in (100, 300, 1000, 3000, 10_000)}
_NAMES = {"": "include", "without": "leave out", "only": "only names"}
_SHAPES = {"": "any"} | {shape: shape for shape in SHAPES}
_LEVELS = {"": "any"} | {q: f"below {q}" for q in (0.05, 0.01, 0.001)}
_FEW_DOCUMENTS = {"": "include", True: "leave out"}
_VERDICTS = {"": "any", "none": "none yet", "noted": "has a note"} | {name: name for name in VERDICTS}


def _choice(page: Page, label: str, parameter: str, options: dict[Any, str]) -> html.Label:
    return widgets.select(label, parameter, options, getattr(page.state, parameter) or "", clears="page")


def _period_choice(page: Page, label: str, parameter: str, none: str) -> html.Label:
    options = {"": none} | {period: period for period in page.study.periods}
    return _choice(page, label, parameter, options)


def _periods(page: Page) -> list[Any]:
    controls = []
    for label, parameter in (("Earlier", "early"), ("Later", "late")):
        first = _period_choice(page, label, parameter, "all periods")
        last = _period_choice(page, "through", f"{parameter}_to", "–")
        controls.append(widgets.row(first, last, kind="pair"))
    if bool(page.state.early) != bool(page.state.late):
        controls.append(widgets.note("Choose both an earlier and a later period."))
    return controls


def _column_filters(page: Page) -> list[html.Div]:
    """For the columns that the ranking has, two to a row."""
    of_method = {
        "shape": _choice(page, "Shape", "shape", _SHAPES),
        "q": _choice(page, "q", "q", _LEVELS),
        "change_at": _period_choice(page, "Changed in", "at", "any period"),
        "few_documents": _choice(page, "Few documents", "broad", _FEW_DOCUMENTS),
    }
    controls = [_choice(page, "Uses", "fewest", _USES), _choice(page, "Names", "names", _NAMES)]
    controls += [control for name, control in of_method.items() if name in page.study.ranking_method.columns]
    return [widgets.row(*controls[first : first + 2], kind="pair") for first in range(0, len(controls), 2)]


def filters(page: Page) -> list[Any]:
    controls = [html.H2("Compare"), *_periods(page), html.H2("Filter"), *_column_filters(page)]
    if page.visitor.may_write:
        controls.append(_choice(page, "Verdict", "verdict", _VERDICTS))
    listed = dcc.Textarea(value=pasted_list(page), placeholder="Paste headwords, then click outside", rows=4)
    controls.append(widgets.control("Word list", "listed", listed, clears="page saved"))
    if page.state.url(sort="", page=1, word="") != State().url():
        controls.append(widgets.link("Clear all", State().url()))
    return controls
