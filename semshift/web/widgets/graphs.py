"""Figures, with their captions and the buttons that save them."""

from typing import Any

import plotly.graph_objects as go
from dash import dcc, html

from semshift.figures import CAPTIONS
from semshift.figures.style import GRAPH_CONFIG
from semshift.web.state import ABOUT_ONE_WORD, State
from semshift.web.widgets.elements import download


def _save_button(kind: str, title: str) -> html.Button:
    label = f"Save {title or 'this figure'} as {kind.upper()}"
    return html.Button(kind.upper(), **{"data-save": kind, "aria-label": label})


def graph(
    name: str,
    figure: go.Figure,
    caption: str,
    *,
    title: str = "",
    sets: str = "",
    opens: str = "",
    cells: str = "",
    table: tuple[str, State] | None = None,
) -> html.Figure:
    """A click on a point fills in the URL parameters in `sets`, on this page or on the one it `opens`.

    A click on a heatmap's cell fills in `cells`. `table` is the download of the figure's numbers.
    """
    spec = figure.to_dict()
    style = {"height": spec["layout"].pop("height")}
    chart = dcc.Graph(
        id={"graph": name, "of": "page"},
        figure=spec,
        config=GRAPH_CONFIG,
        style=style,
        responsive=True,
        clear_on_unhover=name == "map",
    )
    files = [_save_button("svg", title), _save_button("png", title)]
    if table:
        files.append(download("CSV", *table))
    content = [chart, html.Figcaption([caption, " ", html.Span(files, className="saves")])]
    if title:
        content.insert(0, html.H3(title))
    clears = ABOUT_ONE_WORD if "word" in sets.split() else ("page",)
    data = {
        "data-name": name,
        "data-sets": sets,
        "data-clears": " ".join(clears),
        "data-opens": opens,
        "data-cells": cells,
    }
    return html.Figure(content, className=f"figure-{name}", **data)


def captioned(name: str, figure: go.Figure, more: str = "", **clicks: Any) -> html.Figure:
    caption = CAPTIONS[name]
    return graph(name, figure, f"{caption.how_to_read} {more}", title=caption.title, **clicks)


def small_heatmap(uri: str, of: str) -> html.Img:
    return html.Img(src=uri, alt=f"The heatmap of {of}", className="thumbnail")
