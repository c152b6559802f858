"""From the URL to the page."""

import logging
import traceback
from typing import Any

import orjson
from dash import html, no_update

from semshift.errors import SemshiftError, UnknownWordError
from semshift.store.folder import fingerprint
from semshift.web import widgets
from semshift.web.panel import SLOTS, Page, Panel
from semshift.web.state import WORD_VIEWS, State
from semshift.web.views import (
    carriers,
    changes,
    clusters,
    compare,
    corpus,
    lines,
    neighbours,
    notebook,
    usages,
    word,
)
from semshift.web.views import map as word_map

_MODULES = {
    "changes": changes,
    "map": word_map,
    "clusters": clusters,
    "word": word,
    "lines": lines,
    "neighbours": neighbours,
    "sources": carriers,
    "usages": usages,
    "compare": compare,
    "notebook": notebook,
    "corpus": corpus,
}
VIEWS: dict[str, list[Panel]] = {view: module.PANELS for view, module in _MODULES.items()}
DOWNLOADS = {name: make for module in _MODULES.values() for name, make in module.DOWNLOADS.items()}
_TABS = {
    "word": "Overview",
    "lines": "Concordance",
    "neighbours": "Neighbours",
    "sources": "Who carries it",
    "usages": "Usages",
}


def navigation(page: Page) -> tuple[list[html.A], list[html.A]]:
    """The views, and those of one word. The word and its periods come along to the next view."""
    state = page.state
    kept = State(**{name: getattr(state, name) for name in ("word", "a", "b", "k", "colour", "words")})

    def tab(title: str, view: str, current: bool) -> html.A:
        return html.A(title, href=kept.url(view=view), **{"aria-current": "page" if current else "false"})

    about_a_word = state.view in WORD_VIEWS
    main = [
        view
        for view in VIEWS
        if view not in WORD_VIEWS[1:] and (view != "notebook" or page.visitor.may_write)
    ]
    return (
        [tab(view.title(), view, view == ("word" if about_a_word else state.view)) for view in main],
        [tab(title, view, view == state.view) for view, title in _TABS.items() if about_a_word],
    )


def log_fault(error: BaseException) -> None:
    """Where it happened, without its message: that may quote the corpus."""
    frames = " < ".join(
        f"{frame.filename}:{frame.lineno}" for frame in traceback.extract_tb(error.__traceback__)[:-5:-1]
    )
    logging.getLogger("semshift").error("%s at %s", type(error).__name__, frames)


def _draw(panel: Panel, page: Page) -> Any:
    try:
        return panel.draw(page)
    except UnknownWordError as error:
        links = widgets.word_links({word: page.state.word_url(word) for word in error.suggestions})
        return widgets.message(
            f"“{error.word}” does not occur in this corpus." + " Did you mean:" * bool(error.suggestions),
            links,
        )
    except SemshiftError as error:
        return widgets.message(str(error))


def as_json(content: Any) -> Any:
    """Dash would walk the components in Python, at ten times the cost."""

    def plain(value: Any) -> Any:
        return value.tolist() if hasattr(value, "tolist") else value.to_plotly_json()

    return orjson.loads(orjson.dumps(content, plain))


def redraw(page: Page, drawn: dict[str, str]) -> tuple[list[Any], dict[str, str]]:
    """Return each slot's content, if it is not what the browser has, and a mark of each."""
    panels, contents, marks = {panel.slot: panel for panel in VIEWS[page.state.view]}, [], {}
    for slot in SLOTS:
        panel = panels.get(slot) or Panel(slot, lambda page: None)
        try:
            inputs = (
                [getattr(page.state, name) for name in panel.reads],
                panel.progress and panel.progress(page),
            )
            marks[slot] = fingerprint(page.study.build_id, page.state.view, inputs)
            contents.append(no_update if drawn.get(slot) == marks[slot] else as_json(_draw(panel, page)))
        except Exception as error:  # one panel's fault must not take the others with it
            log_fault(error)
            marks[slot] = ""
            contents.append(
                widgets.message(
                    "This part could not be drawn. The server's log says where.",
                    widgets.button("Try again", "redraw"),
                )
            )
    return contents, marks
