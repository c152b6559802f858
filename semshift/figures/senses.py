"""One word's senses through time. The DataFrames and the public names call a sense a "group"."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

from semshift.figures import style
from semshift.figures.corpus import stacked_shares
from semshift.figures.style import Trace
from semshift.methods.arrays import Array

_SHARE_TITLE = "Share of the sample"
_WORDS_IN_NAME = 3
_STACK_WIDTH = 0.16
"""As a share of the distance from one period to the next."""
_RIBBON_OPACITY = 0.4
_RIBBON_POINTS = 9
_RIBBON_X = np.linspace(_STACK_WIDTH / 2, 1 - _STACK_WIDTH / 2, _RIBBON_POINTS)
_RIBBON_RISE = (1 - np.cos(np.linspace(0, np.pi, _RIBBON_POINTS))) / 2
"""From 0 to 1, and level at both ends."""


def group_shares(shares: pd.DataFrame, groups: pd.DataFrame) -> go.Figure:
    """`WordUsages.shares`, stacked, and named from `WordUsages.groups`."""
    names = {}
    for sense, words in zip(groups["group"], groups["words"], strict=True):
        leading_words = ", ".join(words[:_WORDS_IN_NAME])
        names[sense] = f"{sense}: {leading_words}"
    return stacked_shares(shares.rename(columns=names), _SHARE_TITLE)


def _outline(period_index: int, start: float, end: float, thickness: float) -> Array:
    """The x and y, (2, points), around a ribbon whose lower edge runs from height `start` to `end`."""
    x = period_index + _RIBBON_X
    lower_edge = start + _RIBBON_RISE * (end - start)
    upper_edge = lower_edge + thickness
    # Out along one edge and back along the other. NaN parts this ribbon from the next in its trace.
    x_around = [*x, *x[::-1], np.nan]
    y_around = [*lower_edge, *upper_edge[::-1], np.nan]
    return np.array([x_around, y_around], np.float32)


def _outlines_by_source(shares: pd.DataFrame, flows: pd.DataFrame) -> dict[int, list[Array]]:
    periods = list(shares.index)
    bottoms = shares.cumsum(axis=1) - shares
    # Ribbons pile up on both sides of a stack: these hold the next free height, by period and sense.
    leaving = dict(bottoms.stack().items())
    arriving = leaving.copy()
    outlines: dict[int, list[Array]] = {}
    for flow in flows.sort_values(["source", "target"]).itertuples(index=False):
        start = leaving[flow.a, flow.source]
        end = arriving[flow.b, flow.target]
        outline = _outline(periods.index(flow.a), start, end, flow.mass)
        outlines.setdefault(flow.source, []).append(outline)
        leaving[flow.a, flow.source] += flow.mass
        arriving[flow.b, flow.target] += flow.mass
    return outlines


def _ribbons(sense: int, outlines: list[Array]) -> Trace:
    x, y = np.hstack(outlines)
    red, green, blue = hex_to_rgb(style.category_colour(sense))
    return {
        "type": "scatter",
        "mode": "none",
        "fill": "toself",
        "hoverinfo": "skip",
        "x": x,
        "y": y,
        "fillcolor": f"rgba({red},{green},{blue},{_RIBBON_OPACITY})",
    }


def _bars(sense: int, shares: pd.DataFrame) -> Trace:
    return {
        "type": "bar",
        "x": list(range(len(shares))),
        "y": shares[sense].tolist(),
        "width": _STACK_WIDTH,
        "hoverinfo": "skip",
        "marker": {"color": style.category_colour(sense)},
    }


def group_flows(shares: pd.DataFrame, flows: pd.DataFrame) -> go.Figure:
    """`WordUsages.flows`, as ribbons between the stacks of `WordUsages.shares`."""
    periods = list(shares.index)
    ribbons = [_ribbons(sense, outlines) for sense, outlines in _outlines_by_source(shares, flows).items()]
    stacks = [_bars(sense, shares) for sense in shares.columns]
    # Numeric, unlike the other period axes, because a ribbon has points between two periods.
    period_axis = style.axis(
        "Period",
        tickvals=list(range(len(periods))),
        ticktext=periods,
        tickangle=style.SLANTED,
        showgrid=False,
        range=[-0.2, len(periods) - 0.8],
    )
    return style.figure(
        ribbons + stacks,
        height=370,
        barmode="stack",
        showlegend=False,
        xaxis=period_axis,
        yaxis=style.axis(_SHARE_TITLE, tickformat=".0%", range=[0, 1], showgrid=False),
    )
