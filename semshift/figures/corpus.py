"""The corpus by period."""

import pandas as pd
import plotly.graph_objects as go

from semshift.figures import style

_LONGEST_LEGEND_NAME = 40


def period_bars(periods: pd.DataFrame, column: str, title: str) -> go.Figure:
    """One column of `CorpusReport.periods`."""
    bars = {
        "type": "bar",
        "x": periods["period"].tolist(),
        "y": periods[column].tolist(),
        "marker": {"color": style.DEPTHS[3]},
        "hovertemplate": "%{x}: %{y:,}<extra></extra>",
    }
    return style.figure(
        [bars],
        height=260,
        xaxis=style.period_axis(tickangle=style.SLANTED),
        yaxis=style.axis(title),
    )


def stacked_shares(shares: pd.DataFrame, title: str) -> go.Figure:
    """Periods down and kinds across, as `Study.metadata_mix` and `WordUsages.shares` give them."""
    periods = list(shares.index)
    layers = []
    for number, kind in enumerate(shares.columns, start=1):
        name = str(kind)[:_LONGEST_LEGEND_NAME]
        layer = {
            "type": "bar",
            "name": style.escape(name),
            "x": periods,
            "y": shares[kind].tolist(),
            "customdata": [[period, number] for period in periods],
            "marker": {"color": style.category_colour(number)},
            "hovertemplate": "%{x}: %{y:.0%}",
        }
        layers.append(layer)
    return style.figure(
        layers,
        height=370,
        barmode="stack",
        bargap=0.08,
        showlegend=True,
        legend={"traceorder": "normal"},
        xaxis=style.period_axis(tickangle=style.SLANTED),
        yaxis=style.axis(title, tickformat=".0%", range=[0, 1]),
    )
