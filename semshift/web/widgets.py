"""The pieces that views are made of.

Controls have no callbacks. Each names a URL parameter, and assets/semshift.js puts its value there.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import dash_ag_grid
import pandas as pd
import plotly.graph_objects as go
from dash import dcc, html

from semshift.corpus.tokens.sentences import REACH
from semshift.figures import CAPTIONS
from semshift.figures.style import GRAPH_CONFIG
from semshift.web.state import State


def link(content: Any, url: str, kind: str = "") -> html.A:
    return html.A(content, href=url, className=kind)


def download(label: str, name: str, state: State, kind: str = "download") -> html.A:
    """`name` is one of a view's DOWNLOADS."""
    return html.A(label, href=f"download/{name}{state.url()}", className=kind, download="")


def button(label: str, action: str, key: str = "", kind: str = "") -> html.Button:
    """`action` is one of those in `web.actions`."""
    return html.Button(label, className=kind, **{"data-action": action, "data-key": key})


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
    saves = [
        html.Button(
            kind.upper(),
            **{"data-save": kind, "aria-label": f"Save {title or 'this figure'} as {kind.upper()}"},
        )
        for kind in ("svg", "png")
    ]
    files = html.Span([*saves, download("CSV", *table) if table else None], className="saves")
    return html.Figure(
        [html.H3(title) if title else None, chart, html.Figcaption([caption, " ", files])],
        className=f"figure-{name}",
        **{"data-name": name, "data-sets": sets, "data-opens": opens, "data-cells": cells},
    )


def captioned(name: str, figure: go.Figure, more: str = "", **clicks: Any) -> html.Figure:
    title, caption = CAPTIONS[name]
    return graph(name, figure, f"{caption} {more}", title=title, **clicks)


def control(label: str, parameter: str, field: Any, *, clears: str = "") -> html.Label:
    """`clears` names parameters that lose their meaning when this one changes."""
    return html.Label(
        [html.Span(label), field], className="control", **{"data-parameter": parameter, "data-clears": clears}
    )


def select(
    label: str, parameter: str, options: Mapping[Any, str], value: Any, *, clears: str = ""
) -> html.Label:
    options = (
        options
        if value in options
        else {**options, value: str(value).replace(":", " to ").replace(",", " and ")}
    )
    choices = [html.Option(text, value=str(key), selected=key == value) for key, text in options.items()]
    return control(label, parameter, html.Select(choices, key=str(value)), clears=clears)


def typed(
    label: str, parameter: str, value: str, *, clears: str = "", kind: str = "", action: str = ""
) -> html.Label:
    """A line of text, sent on Enter or on leaving it: to the URL, or as an `action`."""
    field = dcc.Input(value=value, autoComplete="off", spellCheck=False, maxLength=200, className=kind)
    if action:
        return html.Label([html.Span(label), field], className="control", **{"data-sends": action})
    return control(label, parameter, field, clears=clears)


def slider(label: str, parameter: str, value: float, low: float, high: float, step: float = 1) -> html.Div:
    field = dcc.Slider(
        low, high, step, value=value, marks=None, allow_direct_input=False, id={"slider": parameter}
    )
    return html.Div(
        [html.Span(label), field], className="control", **{"data-slider": parameter, "data-drawn": value}
    )


def row(*children: Any, kind: str = "controls") -> html.Div:
    return html.Div([child for child in children if child is not None], className=kind)


def heading(title: str, *tools: Any) -> html.Div:
    return row(html.H2(title), *tools, kind="heading")


def pager(state: State, extent: str, number: int, last: int, *tools: Any) -> html.Div:
    def turn(label: str, to: int) -> html.A | None:
        return (
            html.A(label, href=state.url(page=to, wide=None), rel=label.strip("←→ ").lower())
            if 1 <= to <= last and to != number
            else None
        )

    turns = turn("First", 1), turn("← Previous", number - 1), turn("Next →", number + 1), turn("Last", last)
    return row(html.Span(f"{extent} · page {number:,} of {last:,}"), *tools, *turns, kind="pager")


def plain_table(titles: Sequence[str], rows: Iterable[Sequence[Any]], kind: str = "") -> html.Table:
    body = [html.Tr([html.Td(cell) for cell in cells]) for cells in rows]
    return html.Table(
        [html.Thead(html.Tr([html.Th(title) for title in titles])), html.Tbody(body)],
        className=f"plain {kind}",
    )


def note(*content: Any, kind: str = "note") -> html.P:
    return html.P(list(content), className=kind)


def message(text: str, *remedies: Any) -> html.Div:
    return html.Div([html.P(text), *remedies], className="message", role="status")


def word_links(urls: Mapping[str, str]) -> html.P:
    return html.P([link(word, url) for word, url in urls.items()], className="words")


def facts(pairs: Iterable[tuple[str, Any]]) -> html.Dl:
    return html.Dl([html.Div([html.Dt(name), html.Dd(value)]) for name, value in pairs], className="facts")


def small_heatmap(uri: str, of: str) -> html.Img:
    return html.Img(src=uri, alt=f"The heatmap of {of}", className="thumbnail")


def opened(left: str) -> str:
    """Mark a sentence that was too long to quote from its start."""
    return "… " * (len(left) > REACH - 40 and not left[0].isupper()) + left


def closed(right: str) -> str:
    return right + " …" * (len(right) > REACH - 40 and right[-1].isalnum())


def tick(line: Any) -> html.Button:
    """The browser sets it from the basket, so that a tick redraws nothing."""
    about = {
        "data-key": line.key,
        "data-position": line.position,
        "aria-checked": "false",
        "aria-label": "Keep in the basket",
    }
    return html.Button(className="tick", role="checkbox", title="Keep in the basket", **about)


def quoted(line: Any, source: Any, *before: Any) -> html.Blockquote:
    text = html.P([opened(line.left), html.Mark(line.match), closed(line.right)])
    return html.Blockquote([*before, text, html.Cite(source)])


def quotation(line: Any, *remarks: str) -> html.Blockquote:
    """A sentence that can be ticked, and whose source opens its paragraph."""
    source = html.A(
        line.source[:200],
        href="?",
        title="Show the paragraph",
        **{"data-wide": line.position, "data-period": line.period},
    )
    return quoted(line, [source, " · ".join(["", line.date, *remarks])], tick(line))


def column(field: str, title: str, width: int = 0, *, show: str = "", **more: Any) -> dict[str, Any]:
    """`show` names a cell renderer in assets/cells.js. Without a width, the column takes what is left."""
    size = {"width": width} if width else {"flex": 1, "minWidth": 90}
    return {"field": field, "headerName": title, **size, **({"cellRenderer": show} if show else {}), **more}


def table(
    name: str,
    columns: Sequence[dict[str, Any]],
    rows: pd.DataFrame,
    *,
    height: int | None = None,
    **options: Any,
) -> dash_ag_grid.AgGrid:
    return dash_ag_grid.AgGrid(
        id=name,
        columnDefs=list(columns),
        rowData=rows.to_dict("records"),
        defaultColDef={"sortable": False, "resizable": False, "suppressMovable": True, "cellDataType": False},
        dashGridOptions={
            "domLayout": "normal" if height else "autoHeight",
            "animateRows": False,
            "enableCellTextSelection": True,
            "ensureDomOrder": True,
        }
        | options,
        style={"height": height},
    )
