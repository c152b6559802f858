"""Tables: plain ones, and grids whose cells assets/cells.js draws."""

from collections.abc import Iterable, Sequence
from typing import Any

import dash_ag_grid
import pandas as pd
from dash import html


def plain_table(titles: Sequence[str], rows: Iterable[Sequence[Any]], kind: str = "") -> html.Table:
    head = html.Tr([html.Th(title) for title in titles])
    body = [html.Tr([html.Td(cell) for cell in cells]) for cells in rows]
    return html.Table([html.Thead(head), html.Tbody(body)], className=f"plain {kind}")


def column(field: str, title: str, width: int = 0, *, show: str = "", **more: Any) -> dict[str, Any]:
    """`show` names a cell renderer. Without a width, the column takes what is left."""
    definition: dict[str, Any] = {"field": field, "headerName": title}
    definition |= {"width": width} if width else {"flex": 1, "minWidth": 90}
    if show:
        definition["cellRenderer"] = show
    return definition | more


def table(
    name: str,
    columns: Sequence[dict[str, Any]],
    rows: pd.DataFrame,
    *,
    height: int | None = None,
    **options: Any,
) -> dash_ag_grid.AgGrid:
    usual = {
        "domLayout": "normal" if height else "autoHeight",
        "animateRows": False,
        "enableCellTextSelection": True,
        "ensureDomOrder": True,
    }
    return dash_ag_grid.AgGrid(
        id=name,
        columnDefs=list(columns),
        rowData=rows.to_dict("records"),
        defaultColDef={"sortable": False, "resizable": False, "suppressMovable": True, "cellDataType": False},
        dashGridOptions=usual | options,
        style={"height": height},
    )
