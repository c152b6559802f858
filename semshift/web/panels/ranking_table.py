"""The table of the Changes view."""

from typing import Any

import numpy as np
import pandas as pd

from semshift.figures.thumbnails import thumbnail
from semshift.notebook import VERDICTS
from semshift.reports.labels import USAGE_SCORES, flags_of, q_text, shown_dates
from semshift.web import widgets
from semshift.web.page import Page
from semshift.web.panels import listing
from semshift.web.state import State

Column = dict[str, Any]
_FROM_A_TO_Z = ("word", "shape", "change_at", "q")
_NUMBER: Column = {"cellClass": "number", "headerClass": "number"}
_SHORTEST_SCALE = 0.01
_SCORE_TIP = "How far its contexts moved, with a 95% interval. The tick is the typical word."
_Q_TIP = "The share of false finds to expect among words at least this sure."
_USAGE_TIP = "From usages: first period against last, with its rank"


def _sorting(state: State, field: str, tip: str = "") -> Column:
    """A heading that sorts by the field, or turns that sort round."""
    ascending = field
    descending = f"-{field}"
    if state.sort == ascending:
        header = {"url": state.url(sort=descending, page=1), "arrow": "↑"}
    elif state.sort == descending:
        header = {"url": state.url(sort=ascending, page=1), "arrow": "↓"}
    else:
        first = ascending if field in _FROM_A_TO_Z else descending
        header = {"url": state.url(sort=first, page=1), "arrow": ""}
    return {"headerComponent": "SortLink", "headerComponentParams": header | {"tip": tip}}


def _word_columns(state: State) -> list[Column]:
    unsorted = {"url": state.url(sort="", page=1)}
    return [
        widgets.column("rank", "#", 50, headerComponent="SortLink", headerComponentParams=unsorted) | _NUMBER,
        widgets.column("word", "Word", show="Word", minWidth=130) | _sorting(state, "word"),
        widgets.column("heatmap", "Periods", 60, show="Heatmap"),
        widgets.column("sparkline", "Frequency", 90, show="Sparkline"),
        widgets.column("count", "Uses", 76, show="Count") | _sorting(state, "count") | _NUMBER,
    ]


def _method_columns(page: Page) -> list[Column]:
    state = page.state
    columns = {
        "score": widgets.column("score", "Score", 168, show="Interval")
        | _sorting(state, "score", _SCORE_TIP),
        "q": widgets.column("q_text", "q", 64) | _sorting(state, "q", _Q_TIP) | _NUMBER,
        "change_at": widgets.column("change_at", "Changed in", 94) | _sorting(state, "change_at"),
        "shape": widgets.column("shape", "Shape", 76) | _sorting(state, "shape"),
    }
    return [column for name, column in columns.items() if name in page.study.ranking_method.columns]


def _columns(page: Page, shown: pd.DataFrame) -> list[Column]:
    columns = [*_word_columns(page.state), *_method_columns(page)]
    if page.visitor.may_write:
        choices = {"verdicts": VERDICTS}
        columns.append(widgets.column("verdict", "Verdict", 102, show="Verdict", cellRendererParams=choices))
    for name, label in USAGE_SCORES.items():
        if name in shown:
            column = widgets.column(name, label.short, 76, show="Ranked")
            columns.append(column | _sorting(page.state, name, _USAGE_TIP) | _NUMBER)
    return columns


def _rows(page: Page, shown: pd.DataFrame) -> pd.DataFrame:
    """With all that the cells need."""
    study = page.study
    words = shown["word"].tolist()
    verdicts = listing.team_verdicts(page)
    ends = {}
    periods = ""
    if sides := listing.sides(page.state):
        earlier, later = sides
        ends = {"a": earlier.first, "b": later.last}
        periods = ",".join(f"{side.first}:{side.last}" for side in sides)
    return shown.assign(
        url=[State.url_of(view="word", word=word, **ends) for word in words],
        flags=list(map(flags_of, shown.to_dict("records"))),
        heatmap=list(map(thumbnail, study.leading_matrices(words))),
        sparkline=study.frequencies(words).round(2).tolist(),
        lines=[State.lines_url(word, period=periods) for word in words],
        verdict=[verdicts.get(word, "") for word in words],
        q_text=shown["q"].map(q_text),
        change_at=shown_dates(shown),
        reach=float(np.nanmax(shown[["score", "high"]].to_numpy(), initial=_SHORTEST_SCALE)),
    )


def ranking_table(page: Page, shown: pd.DataFrame) -> Any:
    return widgets.table("changes", _columns(page, shown), _rows(page, shown), rowHeight=42)
