"""The colours, type and layout that every figure shares."""

import html
from collections.abc import Iterable
from typing import Any

import plotly.graph_objects as go

Trace = dict[str, Any]
"""One set of points, lines, bars or cells, in plotly's JSON form."""

# assets/figures.css swaps these five on a dark page. A saved figure keeps them.
INK = "#22262b"
MUTED = "#5f6770"
QUIET = "#a9afb6"
RULE = "#e3e1dc"
BLANK = "#d9d9d9"

# The one diverging scale.
FADING = "#2166ac"
NEUTRAL = "#cfcfcf"
RISING = "#c4570c"

DEPTHS = ["#fbf8ef", "#cfe5d3", "#7fbdb8", "#3f8aa0", "#2f5480", "#2a2150"]
"""From no change to much: the darker, the more a word differs."""
FAINT_TO_STRONG = ["rgba(160,170,165,0.3)", "#7fbdb8", "#3f8aa0", "#6a5acd", "#c2358a"]
"""For points. Unlike pale to dark, this reads the same on a light page and on a dark one."""
CATEGORIES = [
    "#4477aa",
    "#ee6677",
    "#228833",
    "#ccbb44",
    "#66ccee",
    "#aa3377",
    "#ee7733",
    "#009988",
    "#332288",
    "#999999",
]
"""From Paul Tol's schemes, which colour-blind readers can tell apart."""

FONT = 'system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif'
SLANTED = -45
"""The angle at which the labels of many periods fit side by side."""

GRAPH_CONFIG = {
    "showSendToCloud": False,
    "displayModeBar": False,
}
"""Corpora are often licensed, so plotly's button that sends a chart to its cloud is off."""

_AXIS = {
    "automargin": True,
    "zeroline": False,
    "gridcolor": RULE,
    "linecolor": RULE,
    "title": {"standoff": 8, "font": {"size": 12}},
}
TEMPLATE = go.layout.Template(
    layout={
        "font": {"family": FONT, "size": 12, "color": INK},
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "hoverlabel": {
            "bgcolor": "white",
            "bordercolor": MUTED,
            "font": {"family": FONT, "color": INK},
            "align": "left",
        },
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "xaxis": _AXIS,
        "yaxis": _AXIS,
    }
).to_plotly_json()


def figure(traces: list[Trace], **layout: Any) -> go.Figure:
    # Validation would be most of a click's time; the tests do it instead.
    return go.Figure({"data": traces, "layout": {"template": TEMPLATE, **layout}}, _validate=False)


def escape(text: str) -> str:
    """Plotly reads tags in a label, so all text from a corpus must pass through here."""
    return html.escape(text, quote=False)


def axis(title: str, **more: Any) -> dict[str, Any]:
    """A labelled axis that cannot be zoomed."""
    return {"title": {"text": title}, "fixedrange": True, **more}


def period_axis(title: str = "Period", **more: Any) -> dict[str, Any]:
    """Categorical, or plotly would read labels such as "1990" as numbers."""
    return axis(title, type="category", showgrid=False, tickfont={"size": 11}, **more)


def layout_axis(number: int, **more: Any) -> dict[str, Any]:
    """Axis 1 or 2 of a t-SNE layout. It can be zoomed, and has no ticks, as they would mean nothing."""
    return {
        "title": {"text": f"t-SNE {number} (no unit)", "font": {"color": MUTED}},
        "showticklabels": False,
        "showgrid": False,
        **more,
    }


def colour_bar(title: str, **more: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "side": "right", "font": {"size": 12}},
        "thickness": 10,
        "outlinewidth": 0,
        "xpad": 4,
        "ypad": 0,
        **more,
    }


def scale(colours: list[str]) -> list[list[Any]]:
    """A colour scale with these colours evenly spaced from 0 to 1."""
    last = len(colours) - 1
    return [[index / last, colour] for index, colour in enumerate(colours)]


def category_colour(label: int) -> str:
    """Labels count from 1. When the colours run out, they start again."""
    return CATEGORIES[(label - 1) % len(CATEGORIES)]


def with_gaps(segments: Iterable[Iterable[Any]]) -> list[Any]:
    """One coordinate of many separate lines, for a single trace: plotly lifts its pen at None."""
    coordinates: list[Any] = []
    for segment in segments:
        coordinates.extend(segment)
        coordinates.append(None)
    return coordinates
