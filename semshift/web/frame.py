"""What stands round every view: the header, the tabs, and the empty slots."""

from typing import Any

from dash import dcc, html

from semshift.web.page import SLOTS, Page
from semshift.web.state import WORD_VIEWS, State

LONGEST_SEARCH = 200
_POLL_MILLISECONDS = 500
_MAIN_VIEWS = ("changes", "map", "clusters", "word", "compare", "notebook", "corpus")
_TABS = {
    "word": "Overview",
    "lines": "Concordance",
    "neighbours": "Neighbours",
    "sources": "Who carries it",
    "usages": "Usages",
}
_TAKEN_ALONG = ("word", "a", "b", "k", "colour", "words")
"""To the next view."""


def _search() -> html.Div:
    field = dcc.Input(
        id="search",
        type="search",
        placeholder="Find a word",
        autoComplete="off",
        spellCheck=False,
        maxLength=LONGEST_SEARCH,
    )
    content = [html.Label(["Find a word", field]), html.Div(id="completions")]
    return html.Div(content, className="search", role="search")


def _header(page: Page, root: str, *, one_of_several: bool) -> html.Header:
    corpus: Any = html.Span(page.study.manifest.corpus, className="corpus")
    if one_of_several:
        name = f"{page.study.path.name} ▾"
        corpus = html.A(name, href=root, title="Choose another study", className="corpus")
    parts = [
        html.A("Skip to the page", href="#page", className="skip"),
        html.A("semshift", href=State().url(), className="brand"),
        html.Nav(id="views", **{"aria-label": "Views"}),
        corpus,
        _search(),
        html.Button(
            "◐", id="theme", title="Light or dark", **{"aria-label": "Switch between light and dark"}
        ),
    ]
    if page.visitor.may_leave:
        parts.append(html.Form(html.Button("Sign out"), action=root + "logout", method="post"))
    return html.Header(parts)


def frame(page: Page, root: str, *, one_of_several: bool) -> html.Div:
    return html.Div(
        [
            dcc.Location(id="url", refresh=False),
            *(dcc.Store(id=name) for name in ("drawn", "pulse", "kept")),
            dcc.Interval(id="poll", interval=_POLL_MILLISECONDS, disabled=True),
            _header(page, root, one_of_several=one_of_several),
            html.Nav(id="tabs", **{"aria-label": "About this word"}),
            html.Main([html.Section(id=slot) for slot in SLOTS], id="page", tabIndex=-1),
            html.Footer([html.Div(id="trouble", role="alert"), html.Div(id="jobs", role="status")]),
            html.Div(id="hover"),
        ]
    )


def _tab(state: State, title: str, view: str, current: str) -> html.A:
    url = State.url_of(view=view, **{name: getattr(state, name) for name in _TAKEN_ALONG})
    return html.A(title, href=url, **{"aria-current": "page" if view == current else "false"})


def main_tabs(page: Page) -> list[html.A]:
    state = page.state
    current = "word" if state.view in WORD_VIEWS else state.view
    views = [view for view in _MAIN_VIEWS if view != "notebook" or page.visitor.may_write]
    return [_tab(state, view.title(), view, current) for view in views]


def word_tabs(page: Page) -> list[html.A]:
    state = page.state
    if state.view not in WORD_VIEWS:
        return []
    return [_tab(state, title, view, state.view) for view, title in _TABS.items()]
