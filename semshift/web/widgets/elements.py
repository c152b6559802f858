"""Links, buttons, notes and rows."""

from collections.abc import Iterable, Mapping
from typing import Any

from dash import html

from semshift.web.state import State


def link(content: Any, url: str, kind: str = "") -> html.A:
    return html.A(content, href=url, className=kind)


def download(label: str, name: str, state: State, kind: str = "download") -> html.A:
    """`name` is one of a view's DOWNLOADS."""
    return html.A(label, href=f"download/{name}{state.url()}", className=kind, download="")


def button(label: str, action: str, key: str = "", kind: str = "") -> html.Button:
    """`action` is one of those in `web.actions`."""
    return html.Button(label, className=kind, **{"data-action": action, "data-key": key})


def row(*children: Any, kind: str = "controls") -> html.Div:
    return html.Div([child for child in children if child is not None], className=kind)


def heading(title: str, *tools: Any) -> html.Div:
    return row(html.H2(title), *tools, kind="heading")


def note(*content: Any, kind: str = "note") -> html.P:
    return html.P(list(content), className=kind)


def message(text: str, *remedies: Any) -> html.Div:
    return html.Div([html.P(text), *remedies], className="message", role="status")


def word_links(urls: Mapping[str, str]) -> html.P:
    return html.P([link(word, url) for word, url in urls.items()], className="words")


def facts(pairs: Iterable[tuple[str, Any]]) -> html.Dl:
    return html.Dl([html.Div([html.Dt(name), html.Dd(value)]) for name, value in pairs], className="facts")
