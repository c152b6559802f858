"""One word through time."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semshift.figures import style
from semshift.figures.style import Trace
from semshift.figures.thumbnails import floor_of
from semshift.methods.change.shapes import SHAPES

_MOST_NOTED_PERIODS = 40
"""With more periods, a cell is too small for a number."""
_MOST_LEVEL_LABELS = 4
_MOST_SLANTED_LABELS = 10
_UPRIGHT = -90
_HALF_CELL = 0.5
# Heights as shares of the figure's: the heatmap is below, and the frequency bars are above.
_HEATMAP_TOP = 0.76
_BARS_BOTTOM = 0.8
_LOWEST_DARKEST_COST = 0.15
"""The colour scale runs at least this far, so a stable word stays pale."""

_SHAPES_OF_CHANGE = [shape for shape in SHAPES if shape != "stable"]
_DIMMED_OPACITY = 0.3


def _blank_notes(matrix: pd.DataFrame, frequency: pd.DataFrame) -> list[dict[str, Any]]:
    """On the diagonal of a blank period: its count, or a dash if it has no texts at all."""
    if len(matrix) > _MOST_NOTED_PERIODS:
        return []
    is_blank = np.isnan(np.diag(matrix))
    has_no_texts = np.isnan(frequency["per_million"].to_numpy())
    counts = frequency["count"].to_numpy().astype(str)
    notes = np.where(has_no_texts, "–", counts)
    return [
        {"x": index, "y": index, "text": notes[index], "showarrow": False, "font": {"size": 10}}
        for index in np.flatnonzero(is_blank).tolist()
    ]


def _cells(matrix: pd.DataFrame, name: str, **colouring: Any) -> Trace:
    periods = list(matrix.columns)
    return {
        "type": "heatmap",
        "z": matrix.to_numpy(np.float32),
        "x": periods,
        "y": periods,
        "hoverongaps": False,
        "hovertemplate": "%{y} and %{x}<br>" + name + " %{z:.3f}<extra></extra>",
        "colorbar": style.colour_bar(name, len=_HEATMAP_TOP, y=0, yanchor="bottom"),
        **colouring,
    }


def _frequency_bars(frequency: pd.DataFrame, periods: list[str], pair: tuple[str, str] | None) -> Trace:
    compared = pair or ()
    counts = zip(frequency["count"].tolist(), frequency["documents"].tolist(), strict=True)
    return {
        "type": "bar",
        "x": periods,
        "y": np.nan_to_num(frequency["per_million"].to_numpy()).tolist(),
        "yaxis": "y2",
        "customdata": [[period] for period in periods],
        "marker": {"color": [style.INK if period in compared else style.QUIET for period in periods]},
        "hovertext": [f"{uses:,} uses in {documents:,} documents" for uses, documents in counts],
        "hovertemplate": "%{x}<br>%{y:,.1f} per million<br>%{hovertext}<extra></extra>",
    }


def _backdrop(start: float, end: float) -> dict[str, Any]:
    """A heatmap draws nothing in a blank cell, so this shows through."""
    return {
        "type": "rect",
        "x0": start,
        "x1": end,
        "y0": start,
        "y1": end,
        "line": {"width": 0},
        "fillcolor": style.BLANK,
        "layer": "below",
    }


def _pair_outline(periods: list[str], pair: tuple[str, str]) -> dict[str, Any]:
    row_period, column_period = pair
    row = periods.index(row_period)
    column = periods.index(column_period)
    return {
        "type": "rect",
        "x0": column - _HALF_CELL,
        "x1": column + _HALF_CELL,
        "y0": row - _HALF_CELL,
        "y1": row + _HALF_CELL,
        "line": {"color": style.RISING, "width": 2.5},
    }


def _label_angle(period_count: int) -> int:
    if period_count <= _MOST_LEVEL_LABELS:
        return 0
    if period_count <= _MOST_SLANTED_LABELS:
        return style.SLANTED
    return _UPRIGHT


def _with_frequency(
    cells: Trace,
    matrix: pd.DataFrame,
    frequency: pd.DataFrame,
    pair: tuple[str, str] | None,
    height: int,
) -> go.Figure:
    """The cells under bars of the word's frequency, with the `pair` of periods marked in both."""
    periods = list(matrix.columns)
    start = -_HALF_CELL
    end = len(matrix) - _HALF_CELL
    rectangles = [_backdrop(start, end)]
    if pair:
        rectangles.append(_pair_outline(periods, pair))
    frequency_axis = style.axis(
        "Per million",
        domain=[_BARS_BOTTOM, 1],
        automargin=True,
        nticks=3,
        gridcolor=style.RULE,
        rangemode="tozero",
    )
    return style.figure(
        [cells, _frequency_bars(frequency, periods, pair)],
        height=height,
        showlegend=False,
        xaxis=style.period_axis(range=[start, end], tickangle=_label_angle(len(periods))),
        yaxis=style.period_axis(domain=[0, _HEATMAP_TOP], range=[end, start]),
        yaxis2=frequency_axis,
        shapes=rectangles,
        annotations=_blank_notes(matrix, frequency),
    )


def similarity_heatmap(
    matrix: pd.DataFrame,
    frequency: pd.DataFrame,
    pair: tuple[str, str] | None = None,
    *,
    height: int = 470,
    floor: float | None = None,
) -> go.Figure:
    """`Study.similarity`, under `Study.frequency` along the same periods. `floor` is the darkest value."""
    if floor is None:
        floor = floor_of(matrix.to_numpy())
    dark_to_pale = style.scale(style.DEPTHS[::-1])
    cells = _cells(matrix, "Similarity", zmin=floor, zmax=1, colorscale=dark_to_pale)
    return _with_frequency(cells, matrix, frequency, pair, height)


def transport_heatmap(
    matrix: pd.DataFrame, frequency: pd.DataFrame, pair: tuple[str, str] | None = None, *, height: int = 470
) -> go.Figure:
    """`WordUsages.change_matrix`, in the same frame."""
    darkest = float(np.nanmax(matrix.to_numpy(), initial=_LOWEST_DARKEST_COST))
    pale_to_dark = style.scale(style.DEPTHS)
    cells = _cells(matrix, "Extra cost", zmin=0, zmax=darkest, colorscale=pale_to_dark)
    return _with_frequency(cells, matrix, frequency, pair, height)


def _distance_line(distances: pd.DataFrame, column: str, name: str, **stroke: str) -> Trace:
    periods = distances["period"].tolist()
    return {
        "type": "scatter",
        "name": name,
        "x": periods,
        "y": distances[column].to_numpy(),
        "line": stroke,
        "customdata": [[period] for period in periods],
        "mode": "lines+markers",
        "hovertemplate": "%{x}: %{y:.3f}<extra></extra>",
        "marker": {"size": 6},
    }


def against_typical(distances: pd.DataFrame, word: str, since: str) -> go.Figure:
    """`Study.against_typical`, as two lines."""
    word_line = _distance_line(distances, "word", style.escape(word), color=style.DEPTHS[-2])
    typical_line = _distance_line(distances, "typical", "the typical word", color=style.MUTED, dash="dot")
    return style.figure(
        [word_line, typical_line],
        height=310,
        xaxis=style.period_axis(tickangle=style.SLANTED),
        yaxis=style.axis(f"Distance from {since}"),
    )


def change_timeline(ranking: pd.DataFrame, periods: list[str], chosen: str = "") -> go.Figure:
    """How many words had their main change in each period. A `chosen` period dims the others."""
    changed = ranking[ranking["shape"] != "stable"]
    counts = Counter(zip(changed["shape"].tolist(), changed["change_at"].tolist(), strict=True))
    later_periods = periods[1:]  # a change is dated by the first period after it
    opacities = [1 if chosen in ("", period) else _DIMMED_OPACITY for period in later_periods]
    layers = []
    for number, shape in enumerate(_SHAPES_OF_CHANGE, start=1):
        layer = {
            "type": "bar",
            "name": shape,
            "x": later_periods,
            "y": [counts[shape, period] for period in later_periods],
            "customdata": [[period] for period in later_periods],
            "marker": {"color": style.category_colour(number), "opacity": opacities},
            "hovertemplate": "%{x}: %{y:,} words<extra>" + shape + "</extra>",
        }
        layers.append(layer)
    return style.figure(
        layers,
        height=190,
        barmode="stack",
        xaxis=style.period_axis("First period after the change"),
        yaxis=style.axis("Words", nticks=4, rangemode="nonnegative"),
        legend={"traceorder": "normal"},
    )
