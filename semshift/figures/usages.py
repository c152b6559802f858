"""One word's usages in two periods, and the transport between them.

`chance` is the SUS that the old usages, and the new ones, reach with the periods shuffled.
"""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semshift.figures import style
from semshift.figures.style import Trace
from semshift.methods.arrays import Array

_HOVERED_CHARACTERS = 36
"""On each side of the word."""
_HEADROOM = 1.05
"""A scale or an axis runs this much further than the furthest value that it must show."""
_BINS_EACH_SIDE = 20
_LEAST_MASS = 1e-12
_MATRIX_PIXELS = 500
_SMALLEST_CELL = 2
_LARGEST_CELL = 12


def _scale_end(chance_level: float) -> float:
    """The SUS with the fullest colour: twice the chance level, up to 1, but always beyond that level."""
    level = abs(chance_level)
    doubled = min(2 * level, 1)
    reach = max(doubled, _HEADROOM * level)
    return float(np.sign(chance_level) * reach)


def sus_scale(chance: tuple[float, float]) -> dict[str, Any]:
    """Grey up to the SUS that shuffled periods give, and colour only beyond it."""
    old_chance, new_chance = chance
    low = _scale_end(old_chance)
    high = _scale_end(new_chance)
    stops = [
        (low, style.FADING),
        (old_chance, style.NEUTRAL),
        (new_chance, style.NEUTRAL),
        (high, style.RISING),
    ]
    return {
        "colorscale": [[(sus - low) / (high - low), colour] for sus, colour in stops],
        "cmin": low,
        "cmax": high,
    }


def _one_line(text: str) -> str:
    return style.escape(text.replace("\n", " "))


def _usage_hover(usage: Any) -> str:
    left = _one_line(usage.left[-_HOVERED_CHARACTERS:])
    match = _one_line(usage.match)
    right = _one_line(usage.right[:_HOVERED_CHARACTERS])
    return f"{style.escape(usage.date)} · SUS {usage.sus:+.2f}<br>{left}<b>{match}</b>{right}"


def _spokes(coordinates: pd.Series) -> list[float | None]:
    """One coordinate of the lines from the first point to each of the others."""
    hub = coordinates.iloc[0]
    return style.with_gaps((hub, end) for end in coordinates.iloc[1:])


def _highlight(chosen: pd.DataFrame) -> list[Trace]:
    """Lines from the first usage to its partners, and a ring around it."""
    decoration = {"type": "scatter", "hoverinfo": "skip", "showlegend": False}
    lines = {
        **decoration,
        "mode": "lines",
        "x": _spokes(chosen["x"]),
        "y": _spokes(chosen["y"]),
        "line": {"color": style.INK, "width": 1},
    }
    ring = {
        **decoration,
        "mode": "markers",
        "x": chosen["x"].iloc[:1].tolist(),
        "y": chosen["y"].iloc[:1].tolist(),
        "marker": {"size": 19, "symbol": "circle-open", "color": style.INK, "line": {"width": 2}},
    }
    return [lines, ring]


def _usage_points(period: str, usages: pd.DataFrame, sus: pd.Series, *, symbol: str, size: int) -> Trace:
    return {
        "type": "scatter",
        "mode": "markers",
        "name": period,
        "x": usages["x"].tolist(),
        "y": usages["y"].tolist(),
        "marker": {
            "symbol": symbol,
            "size": size,
            "line": {"width": 0.6, "color": style.MUTED},
            "color": sus.tolist(),
            "coloraxis": "coloraxis",
        },
        "customdata": [[key] for key in usages["key"].tolist()],
        "hovertext": [_usage_hover(usage) for usage in usages.itertuples()],
        "hoverinfo": "text",
    }


def usage_map(
    usages: pd.DataFrame, chance: tuple[float, float], chosen: pd.DataFrame | None = None
) -> go.Figure:
    """`Study.usage_shift`, coloured by SUS. `chosen` is one usage, then those it is paired with."""
    (old_period, old), (new_period, new) = usages.groupby("period", sort=False)
    # Each side is read against its own chance level: the old for fading, the new for rising.
    fading = old["sus"].clip(upper=0)
    rising = new["sus"].clip(lower=0)

    traces = []
    if chosen is not None:
        traces.extend(_highlight(chosen))
    traces.append(_usage_points(old_period, old, fading, symbol="circle", size=9))
    traces.append(_usage_points(new_period, new, rising, symbol="triangle-up", size=11))

    colour_axis = sus_scale(chance)
    colour_axis["colorbar"] = style.colour_bar("fading  ←  SUS  →  rising", len=0.7)
    return style.figure(
        traces,
        height=470,
        xaxis=style.layout_axis(1),
        yaxis=style.layout_axis(2),
        coloraxis=colour_axis,
        hovermode="closest",
        uirevision="usages",
    )


def _places(usages: pd.DataFrame) -> Array:
    """Each usage's place along its axis, from 1, when they are ordered by sense and then by SUS."""
    order = np.lexsort((usages["sus"], usages["group"]))
    return np.argsort(order) + 1


def _usage_axis(usages: pd.DataFrame, *, downwards: bool = False) -> dict[str, Any]:
    period = usages["period"].iloc[0]
    span = [-0.5, len(usages) + 1.5]
    if downwards:
        span.reverse()
    return style.axis(f"Usages of {period}", range=span, showgrid=False, showline=True, mirror=True)


def transport_matrix(plan: Array, usages: pd.DataFrame) -> go.Figure:
    """A plan's filled cells, with the usages of each side ordered by group and then by SUS."""
    old = usages[: len(plan)]
    new = usages[len(plan) :]
    rows, columns = np.nonzero(plan > _LEAST_MASS)
    shares = plan[rows, columns] * len(old)  # each old usage has a mass of 1 / len(old)
    keys = old["key"].to_numpy()[rows]
    cell_size = np.clip(_MATRIX_PIXELS / max(plan.shape), _SMALLEST_CELL, _LARGEST_CELL)
    cells = {
        "type": "scatter",
        "mode": "markers",
        "x": _places(new)[columns],
        "y": _places(old)[rows],
        "customdata": [[key] for key in keys.tolist()],
        "marker": {
            "symbol": "square",
            "size": float(cell_size),
            "color": shares,
            "cmin": 0,
            "colorscale": style.scale(style.FAINT_TO_STRONG),
            "colorbar": style.colour_bar("Share of the old usage"),
        },
        "hovertemplate": "%{marker.color:.0%} of old usage %{y} goes to new usage %{x}<extra></extra>",
    }
    return style.figure([cells], height=320, xaxis=_usage_axis(new), yaxis=_usage_axis(old, downwards=True))


def _sus_bars(period: str, usages: pd.DataFrame, colour: str, reach: float) -> Trace:
    return {
        "type": "histogram",
        "name": period,
        "x": usages["sus"].tolist(),
        "xbins": {"start": -reach, "end": reach, "size": reach / _BINS_EACH_SIDE},
        "marker": {"color": colour},
        "opacity": 0.8,
    }


def sus_histogram(usages: pd.DataFrame, chance: tuple[float, float]) -> go.Figure:
    """The SUS of `Study.usage_shift` in each period, over a band that shows what chance gives."""
    old_chance, new_chance = chance
    (old_period, old), (new_period, new) = usages.groupby("period", sort=False)
    furthest_sus = float(usages["sus"].abs().max())
    reach = max(furthest_sus, -old_chance, new_chance) * _HEADROOM
    chance_band = {
        "type": "rect",
        "x0": old_chance,
        "x1": new_chance,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "fillcolor": style.RULE,
        "layer": "below",
        "line": {"width": 0},
    }
    return style.figure(
        [_sus_bars(old_period, old, style.FADING, reach), _sus_bars(new_period, new, style.RISING, reach)],
        height=320,
        barmode="overlay",
        shapes=[chance_band],
        xaxis=style.axis("SUS", range=[-reach, reach]),
        yaxis=style.axis("Usages"),
    )
