"""Concordance lines, one to a row, any of which opens into its paragraph."""

from typing import Any

import pandas as pd
from dash import html

from semshift.errors import SemshiftError
from semshift.web import widgets
from semshift.web.page import Page
from semshift.web.state import State

_COLUMNS = {
    "keep": "Keep",
    "date": "Date",
    "left": "Left",
    "match": "Word",
    "right": "Right",
    "source": "Source",
}
_LONGEST_DATE = 24
_LONGEST_VALUE = 200


def paragraph(page: Page) -> html.Div:
    """Of the line that the address names."""
    try:
        found = page.study.paragraph(page.state.wide, page.state.word)
    except SemshiftError:
        return widgets.message("The line in this link has moved, because the study was rebuilt.")
    about = [found["source"], found["date"], f"id: {found['document']}"]
    for name, value in found["metadata"].items():
        if value and value != found["source"]:
            about.append(f"{name}: {value[:_LONGEST_VALUE]}")
    text = html.P([found["left"], html.Mark(found["match"]), found["right"]])
    quotation = html.Blockquote([text, html.Cite(" · ".join(about))])
    return html.Div([quotation, widgets.link("Close", page.state.url(wide=""))], className="paragraph")


def _side(side: Any, kind: str) -> html.Td:
    text = [side.before, html.B(side.second), side.after] if side.second else side.before + side.after
    return html.Td(html.Span(text), className=kind)


def _row(line: Any, state: State) -> html.Tr:
    wide = "" if line.key == state.wide else line.key
    match = html.A(line.match, href=state.url(wide=wide), title="Show the paragraph")
    source = line.source[:_LONGEST_VALUE]
    return html.Tr(
        [
            html.Td(widgets.tick(state.word, line)),
            html.Td(line.date[:_LONGEST_DATE], className="date"),
            _side(line.in_line.left, "left"),
            html.Td(match, className="match"),
            _side(line.in_line.right, "right"),
            html.Td(source, className="source", title=source),
        ]
    )


def line_table(page: Page, lines: pd.DataFrame, state: State) -> html.Table:
    """`state` is the concordance that a line opens in."""
    rows = []
    for line in lines.itertuples():
        rows.append(_row(line, state))
        if line.key == state.wide:
            rows.append(html.Tr(html.Td(paragraph(page), colSpan=len(_COLUMNS))))
    head = html.Tr([html.Th(title, className=kind) for kind, title in _COLUMNS.items()])
    return html.Table([html.Thead(head), html.Tbody(rows)], className="kwic")
