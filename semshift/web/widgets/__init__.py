"""The pieces that views are made of."""

from semshift.web.widgets.elements import (
    button,
    download,
    facts,
    heading,
    link,
    message,
    note,
    row,
    word_links,
)
from semshift.web.widgets.graphs import captioned, graph, small_heatmap
from semshift.web.widgets.grids import column, plain_table, table
from semshift.web.widgets.inputs import control, select, sent, slider, typed
from semshift.web.widgets.paging import Paging, pager
from semshift.web.widgets.quotations import paragraph_url, quotation, quoted, tick

__all__ = [
    "Paging",
    "button",
    "captioned",
    "column",
    "control",
    "download",
    "facts",
    "graph",
    "heading",
    "link",
    "message",
    "note",
    "pager",
    "paragraph_url",
    "plain_table",
    "quotation",
    "quoted",
    "row",
    "select",
    "sent",
    "slider",
    "small_heatmap",
    "table",
    "tick",
    "typed",
    "word_links",
]
