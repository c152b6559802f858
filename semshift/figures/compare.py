"""Several words through time."""

from collections.abc import Mapping

import pandas as pd
import plotly.graph_objects as go

from semshift.figures import style
from semshift.figures.style import Trace

_DASHES = ("solid", "dot")


def _stroke(index: int) -> dict[str, str]:
    """When the colours run out and start again, the dash changes."""
    repeats = index // len(style.CATEGORIES)
    return {"color": style.category_colour(index + 1), "dash": _DASHES[repeats % len(_DASHES)]}


def _line(index: int, rows: pd.DataFrame, column: str, *, name: str, word: str, hover: str) -> Trace:
    """The legend shows `name`. A click on a point gives `word` and the point's period."""
    periods = rows["period"].tolist()
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "name": style.escape(name),
        "x": periods,
        "y": rows[column].to_numpy(float),
        "customdata": [[word, period] for period in periods],
        "line": _stroke(index),
        "marker": {"size": 7},
        "hovertemplate": "%{x}: " + hover,
    }


def _line_chart(lines: list[Trace], title: str) -> go.Figure:
    return style.figure(
        lines,
        height=340,
        showlegend=True,
        xaxis=style.period_axis(tickangle=style.SLANTED),
        yaxis=style.axis(title, rangemode="tozero"),
    )


def frequency_lines(frequencies: Mapping[str, pd.DataFrame]) -> go.Figure:
    """`Study.frequency`, by word."""
    hover = "%{y:,.1f} per million, %{hovertext:,} uses"
    lines = []
    for index, (word, rows) in enumerate(frequencies.items()):
        line = _line(index, rows, "per_million", name=word, word=word, hover=hover)
        line["hovertext"] = rows["count"].tolist()
        lines.append(line)
    return _line_chart(lines, "Uses per million")


def pair_lines(pairs: pd.DataFrame) -> go.Figure:
    """`Study.compare`."""
    by_pair = pairs.groupby(["word", "other"], sort=False)
    lines = []
    for index, ((word, other), rows) in enumerate(by_pair):
        line = _line(index, rows, "similarity", name=f"{word} and {other}", word=word, hover="%{y:.2f}")
        lines.append(line)
    return _line_chart(lines, "Cosine similarity")
