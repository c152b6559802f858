"""A word among its neighbours."""

from collections import Counter
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semshift.figures import style
from semshift.figures.label_placing import label_sides
from semshift.figures.style import Trace
from semshift.methods.arrays import Array

_MOST_ROWS = 30
_MERIT_OF_NEAREST = 100
"""In each period a neighbour earns this, divided by its rank."""
_ROW_PIXELS = 16
_AXIS_PIXELS = 100
_FEWEST_ROWS_OF_HEIGHT = 20
_SMALLEST_MARK = 5
_EXTRA_SIZE_OF_NEAREST = 8

_PATH_MARGIN = 0.16
"""Room for labels to the left and the right, as a share of the points' width."""
_SMALLEST_MARGIN = 1e-6


class _Mark(NamedTuple):
    """A period in which the neighbour on a row of the timeline is among the nearest."""

    row: int
    period: str


def _main_neighbours(neighbours: pd.DataFrame) -> pd.DataFrame:
    """The rows of the words that were near most often and most closely."""
    merits: Counter[str] = Counter()
    for word, rank in zip(neighbours["word"].tolist(), neighbours["rank"].tolist(), strict=True):
        merits[word] += _MERIT_OF_NEAREST // rank
    main_words = [word for word, _ in merits.most_common(_MOST_ROWS)]
    return neighbours[neighbours["word"].isin(main_words)]


def _earliest_first(neighbours: pd.DataFrame, periods: list[str]) -> list[str]:
    """The words, by the mean of the periods in which they are near."""
    index_of = {period: index for index, period in enumerate(periods)}
    times = neighbours["period"].map(index_of)
    mean_times = times.groupby(neighbours["word"]).mean()
    return mean_times.sort_values(kind="stable").index.tolist()


def _links(marks: list[_Mark], known_periods: list[str]) -> Trace:
    """A line from each mark to one beside it in the next of `known_periods`, so across a blank one."""
    period_after = dict(pairwise(known_periods))
    marked = set(marks)
    linked = [mark for mark in marks if (mark.row, period_after.get(mark.period)) in marked]
    return {
        "type": "scatter",
        "mode": "lines",
        "x": style.with_gaps((mark.period, period_after[mark.period]) for mark in linked),
        "y": style.with_gaps((mark.row, mark.row) for mark in linked),
        "line": {"color": style.QUIET, "width": 2},
        "hoverinfo": "skip",
    }


def _neighbour_hover(neighbour: Any) -> str:
    return (
        f"{style.escape(neighbour.word)}, {neighbour.period}<br>"
        f"neighbour {neighbour.rank}, similarity {neighbour.similarity:.2f}"
    )


def _dots(shown: pd.DataFrame, marks: list[_Mark], words: list[str]) -> Trace:
    colours = np.select([shown["arrives"], shown["leaves"]], [style.RISING, style.FADING], style.MUTED)
    sizes = _SMALLEST_MARK + _EXTRA_SIZE_OF_NEAREST / shown["rank"].to_numpy() ** 0.5
    return {
        "type": "scatter",
        "mode": "markers",
        "x": [mark.period for mark in marks],
        "y": [mark.row for mark in marks],
        "customdata": [[words[mark.row], mark.period] for mark in marks],
        "hovertext": [_neighbour_hover(neighbour) for neighbour in shown.itertuples()],
        "hoverinfo": "text",
        "marker": {"color": colours.tolist(), "size": sizes, "opacity": 1, "line": {"width": 0}},
    }


def neighbour_timeline(neighbours: pd.DataFrame, periods: list[str]) -> go.Figure:
    """`Study.neighbours_over_time`: a row for each main neighbour, from the earliest to the latest."""
    shown = _main_neighbours(neighbours)
    words = _earliest_first(shown, periods)
    marks = [
        _Mark(words.index(word), period)
        for word, period in zip(shown["word"].tolist(), shown["period"].tolist(), strict=True)
    ]
    known_periods = list(dict.fromkeys(neighbours["period"].tolist()))
    period_axis = style.period_axis(
        tickangle=style.SLANTED,
        categoryarray=periods,
        categoryorder="array",
        range=[-0.5, len(periods) - 0.5],
    )
    word_axis = style.axis(
        "Neighbour",
        tickvals=list(range(len(words))),
        ticktext=[style.escape(word) for word in words],
        range=[len(words) - 0.4, -0.6],  # reversed, so that the earliest is at the top
    )
    return style.figure(
        [_links(marks, known_periods), _dots(shown, marks, words)],
        height=_AXIS_PIXELS + _ROW_PIXELS * max(len(words), _FEWEST_ROWS_OF_HEIGHT),
        xaxis=period_axis,
        yaxis=word_axis,
        showlegend=False,
    )


class _LabelledPath:
    """A path's points: its steps (the word in each period) and its landmarks (the neighbours)."""

    def __init__(self, path: pd.DataFrame) -> None:
        is_step = path["own"].to_numpy()
        self.steps = np.flatnonzero(is_step)
        self.landmarks = np.flatnonzero(~is_step)
        self.points = path[["x", "y"]].to_numpy()
        self._path = path
        self._labels = np.where(is_step, path["period"], path["word"])
        self._side_of = self._choose_sides()

    def _choose_sides(self) -> dict[int, str | None]:
        """Room goes first to the two ends of the path, then to the landmarks, then to the other steps."""
        ends = self.steps[[0, -1]]
        order = np.concatenate([ends, self.landmarks, self.steps[1:-1]])
        sides = label_sides(self.points[order], self._labels[order].tolist())
        return dict(zip(order.tolist(), sides, strict=True))

    def trace(self, rows: Array, **look: Any) -> Trace:
        chosen = self._path.iloc[rows]
        return {
            "type": "scatter",
            "x": self.points[rows, 0],
            "y": self.points[rows, 1],
            "text": [style.escape(self._labels[row]) if self._side_of[row] else "" for row in rows],
            "textposition": [self._side_of[row] or "top center" for row in rows],
            "customdata": chosen[["word", "period"]].to_numpy().tolist(),
            "hovertext": [f"{style.escape(point.word)}, {point.period}" for point in chosen.itertuples()],
            "hoverinfo": "text",
            "cliponaxis": False,
            **look,
        }


def _component_axis(number: int, **more: Any) -> dict[str, Any]:
    return style.axis(f"Principal component {number}", showticklabels=False, showgrid=False, **more)


def word_path(path: pd.DataFrame) -> go.Figure:
    """`Study.word_path`. A label with no room is shown on hovering."""
    labelled = _LabelledPath(path)
    landmarks = labelled.trace(
        labelled.landmarks,
        mode="markers+text",
        marker={"color": style.QUIET, "size": 6},
    )
    pale_to_dark = {
        "color": labelled.steps.tolist(),
        "colorscale": style.scale(style.DEPTHS[1:]),
        "size": 11,
        "line": {"color": style.MUTED, "width": 1},
    }
    steps = labelled.trace(
        labelled.steps,
        mode="lines+markers+text",
        marker=pale_to_dark,
        line={"color": style.DEPTHS[3], "width": 1.5},
        textfont={"size": 11, "color": style.MUTED},
    )
    x = labelled.points[:, 0]
    margin = _PATH_MARGIN * np.ptp(x) + _SMALLEST_MARGIN
    return style.figure(
        [landmarks, steps],
        height=580,
        xaxis=_component_axis(1, range=[x.min() - margin, x.max() + margin]),
        yaxis=_component_axis(2),
        showlegend=False,
    )
