"""All words together: the map, the silhouette curve and the dendrogram."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from scipy.cluster import hierarchy

from semshift.figures import style
from semshift.figures.style import Trace
from semshift.figures.thumbnails import thumbnail
from semshift.methods.arrays import Array

_MOST_AS_VECTORS = 12_000
"""Above this, points are drawn by WebGL: quicker, but not in every browser or as true SVG."""
_SIZE_OF_LONE_POINT = 400
"""Points shrink from this with the root of their number, so that together they cover a like area."""
_SMALLEST_POINT = 3
_LARGEST_POINT = 11
_MAP_MARGIN = 2
_STRONGEST_QUANTILE = 0.98
"""The colour scale ends here, or a few outliers would leave all other words faint."""
_LOWEST_SCALE_END = 0.05
_POWERS_OF_TEN = range(10)

_LEAF_SPACING = 10
"""SciPy puts the leaves at 5, 15, 25 and so on."""
_LOWEST_TREE = 1e-6
_THUMBNAIL_WIDTH = 8.5
_THUMBNAIL_PIXELS = 48
# The rest of the dendrogram is measured in heights of its tree. Depths run down from the leaves.
_THUMBNAIL_DEPTH = 0.03
_THUMBNAIL_HEIGHT = 0.46
_NAME_DEPTH = 0.56
_NAME_STAGGER = 0.09
_FRAME_DEPTH = 0.74
_FRAME_HEIGHT = 1.05


def _map_points(rows: pd.DataFrame, colouring: dict[str, Any], words_on_map: int) -> Trace:
    size = np.clip(_SIZE_OF_LONE_POINT / words_on_map**0.5, _SMALLEST_POINT, _LARGEST_POINT)
    return {
        "type": "scatter" if words_on_map <= _MOST_AS_VECTORS else "scattergl",
        "mode": "markers",
        "hoverinfo": "none",
        "marker": {"size": float(size), **colouring},
        "x": rows["x"].to_numpy(),
        "y": rows["y"].to_numpy(),
        "customdata": [[word] for word in rows["word"].tolist()],
    }


def _points_by_cluster(table: pd.DataFrame) -> list[Trace]:
    traces = []
    for cluster, members in table.groupby("cluster"):
        points = _map_points(members, {"color": style.category_colour(cluster)}, len(table))
        points["name"] = str(cluster)
        traces.append(points)
    return traces


def _points_by_value(table: pd.DataFrame, values: pd.Series, title: str, **ticks: Any) -> Trace:
    strengths = values.to_numpy(np.float32)
    faintest = float(strengths.min())
    strongest = float(np.quantile(strengths, _STRONGEST_QUANTILE))
    colouring = {
        "color": strengths,
        "colorscale": style.scale(style.FAINT_TO_STRONG),
        "cmin": max(faintest, 0),
        "cmax": max(strongest, _LOWEST_SCALE_END),
        "colorbar": style.colour_bar(title, len=0.5, **ticks),
    }
    points = _map_points(table, colouring, len(table))
    points["showlegend"] = False
    return points


def _points_by_frequency(table: pd.DataFrame) -> Trace:
    return _points_by_value(
        table,
        np.log10(table["count"].clip(lower=1)),
        "Uses",
        tickvals=list(_POWERS_OF_TEN),
        ticktext=[f"{10**power:,}" for power in _POWERS_OF_TEN],
    )


def _map_range(coordinates: pd.Series) -> list[float]:
    return [coordinates.min() - _MAP_MARGIN, coordinates.max() + _MAP_MARGIN]


def word_map(table: pd.DataFrame, colour: str = "change") -> go.Figure:
    """`Study.map`, coloured by "cluster", "change" or "frequency"."""
    table = table[::-1]  # the top of the ranking is drawn last, over the rest
    if colour == "cluster":
        traces = _points_by_cluster(table)
    elif colour == "change":
        traces = [_points_by_value(table, table["score"].fillna(0), "Change score")]
    else:
        traces = [_points_by_frequency(table)]
    return style.figure(
        traces,
        height=660,
        xaxis=style.layout_axis(1, range=_map_range(table["x"])),
        yaxis=style.layout_axis(2, range=_map_range(table["y"])),
        legend={"title": {"text": "Cluster "}, "itemsizing": "constant"},
        hovermode="closest",
        uirevision="map",
    )


def silhouette_curve(cuts: pd.DataFrame, count: int) -> go.Figure:
    """`Study.cuts`, with the cut into `count` clusters marked."""
    cluster_counts = cuts["clusters"].tolist()
    is_chosen = (cuts["clusters"] == count).to_numpy()
    curve = {
        "type": "scatter",
        "mode": "lines+markers",
        "x": cluster_counts,
        "y": cuts["silhouette"].tolist(),
        "customdata": [[cluster_count] for cluster_count in cluster_counts],
        "line": {"color": style.MUTED, "width": 1},
        "marker": {
            "size": np.where(is_chosen, 13, 6).tolist(),
            "color": np.where(is_chosen, style.RISING, style.MUTED).tolist(),
            "opacity": 1,
        },
        "hovertemplate": "%{x} clusters: %{y:.3f}<extra></extra>",
    }
    return style.figure(
        [curve],
        height=230,
        xaxis=style.axis("Number of clusters"),
        yaxis=style.axis("Silhouette"),
    )


def _lay_out(tree: Array) -> dict[str, Any]:
    """SciPy's drawing: the `leaves` from left to right, and each branch's x (`icoord`) and y (`dcoord`)."""
    if len(tree) == 0:  # one word alone, which SciPy refuses
        return {"leaves": [0], "icoord": [], "dcoord": []}
    return hierarchy.dendrogram(tree, no_plot=True)


def _branches(drawing: dict[str, Any]) -> Trace:
    return {
        "type": "scatter",
        "mode": "lines",
        "x": style.with_gaps(drawing["icoord"]),
        "y": style.with_gaps(drawing["dcoord"]),
        "line": {"color": style.MUTED, "width": 1.2},
        "hoverinfo": "skip",
    }


def _leaf_x(place: int) -> int:
    return _LEAF_SPACING // 2 + _LEAF_SPACING * place


def _leaf_names(words: list[str], leaves: list[int], tree_height: float) -> Trace:
    labels = [style.escape(word) for word in words]
    labels[0] = f"<b>{labels[0]}</b>"
    places = range(len(leaves))
    # Every other name hangs lower, so that long ones do not collide.
    depths = [_NAME_DEPTH + _NAME_STAGGER * (place % 2) for place in places]
    return {
        "type": "scatter",
        "mode": "text",
        "x": [_leaf_x(place) for place in places],
        "y": [-tree_height * depth for depth in depths],
        "text": [labels[leaf] for leaf in leaves],
        "customdata": [[words[leaf]] for leaf in leaves],
        "hoverinfo": "none",
        "cliponaxis": False,
    }


def _leaf_image(matrix: Array, place: int, tree_height: float) -> dict[str, Any]:
    return {
        "source": thumbnail(matrix, pixels=_THUMBNAIL_PIXELS),
        "x": _leaf_x(place),
        "y": -_THUMBNAIL_DEPTH * tree_height,
        "sizex": _THUMBNAIL_WIDTH,
        "sizey": _THUMBNAIL_HEIGHT * tree_height,
        "xref": "x",
        "yref": "y",
        "xanchor": "center",
        "yanchor": "top",
    }


def dendrogram(words: list[str], tree: Array, matrices: Array) -> go.Figure:
    """`Study.cluster_mates`, with each word's matrix at its leaf. The first word is in bold."""
    drawing = _lay_out(tree)
    leaves = drawing["leaves"]
    merge_distances = tree[:, 2]
    tree_height = float(merge_distances.max(initial=_LOWEST_TREE))
    word_axis = style.axis(
        "Word",
        range=[0, _LEAF_SPACING * len(leaves)],
        showticklabels=False,
        showgrid=False,
    )
    distance_axis = style.axis(
        "Ward distance",
        range=[-_FRAME_DEPTH * tree_height, _FRAME_HEIGHT * tree_height],
        tickvals=[0, tree_height / 2, tree_height],
        tickformat=".2f",
        showgrid=False,
    )
    return style.figure(
        [_branches(drawing), _leaf_names(words, leaves, tree_height)],
        height=330,
        xaxis=word_axis,
        yaxis=distance_axis,
        images=[_leaf_image(matrices[leaf], place, tree_height) for place, leaf in enumerate(leaves)],
        showlegend=False,
    )
