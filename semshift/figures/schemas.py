"""The pseudo-word experiment."""

import math
from typing import Any

import plotly.graph_objects as go
from plotly.subplots import make_subplots

from semshift.figures import style
from semshift.methods.arrays import Array

_COLUMNS = 4
_ROW_PIXELS = 340
_GAP_BETWEEN_ROWS = 0.3
"""As a share of one row's height."""


def heatmap_grid(matrices: dict[str, Array], x: str, y: str, ticks: list[str] | None = None) -> go.Figure:
    """Similarities, each on its own scale; or, with `ticks`, counts written in their cells."""
    rows = math.ceil(len(matrices) / _COLUMNS)
    grid = make_subplots(
        rows,
        _COLUMNS,
        subplot_titles=list(matrices),
        vertical_spacing=_GAP_BETWEEN_ROWS / rows,
        horizontal_spacing=0.07,
    )
    look: dict[str, Any] = {"reversescale": True}  # the less similar, the darker
    if ticks:
        look = {"x": ticks, "y": ticks, "texttemplate": "%{z}"}
    for index, matrix in enumerate(matrices.values()):
        row, column = divmod(index, _COLUMNS)
        grid.add_heatmap(
            z=matrix, colorscale=style.DEPTHS, showscale=False, row=row + 1, col=column + 1, **look
        )
    grid.update_xaxes(title=x)
    grid.update_yaxes(title=y, autorange="reversed")
    grid.update_annotations(font_size=13)
    grid.update_layout(template=style.TEMPLATE, height=_ROW_PIXELS * rows, width=1300, margin_t=30)
    return grid


def schema_map(layout: Array, schema: Array, names: list[str]) -> go.Figure:
    """Pseudo-words at their places in `layout` (n, 2), coloured by `schema` (n,), an index into `names`."""
    traces = []
    for index, name in enumerate(names):
        is_member = schema == index
        points = {
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "x": layout[is_member, 0],
            "y": layout[is_member, 1],
            "marker": {"size": 9, "color": style.category_colour(index + 1)},
        }
        traces.append(points)
    return style.figure(traces, height=560, width=760, xaxis=style.layout_axis(1), yaxis=style.layout_axis(2))
