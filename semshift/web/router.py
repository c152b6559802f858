"""From the URL to the page."""

import logging
import traceback
from typing import Any, NamedTuple

import orjson
from dash import no_update

from semshift.errors import SemshiftError, UnknownWordError
from semshift.store.hashing import fingerprint
from semshift.web import widgets
from semshift.web.page import SLOTS, Download, Page, Panel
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
DOWNLOADS: dict[str, Download] = {
    name: make for module in _MODULES.values() for name, make in module.DOWNLOADS.items()
}
_LOGGED_FRAMES = 4


class Redrawn(NamedTuple):
    contents: list[Any]
    """Of each slot, or `no_update` where the browser has it."""
    marks: dict[str, str]
    """By slot. A mark changes with what the slot shows."""


def log_fault(error: BaseException) -> None:
    """Where it happened, without its message: that may quote the corpus."""
    innermost = reversed(traceback.extract_tb(error.__traceback__)[-_LOGGED_FRAMES:])
    frames = " < ".join(f"{frame.filename}:{frame.lineno}" for frame in innermost)
    logging.getLogger("semshift").error("%s at %s", type(error).__name__, frames)


def _unknown_word(page: Page, error: UnknownWordError) -> Any:
    text = f"“{error.word}” does not occur in this corpus."
    if error.suggestions:
        text += " Did you mean:"
    links = widgets.word_links({word: page.state.word_url(word) for word in error.suggestions})
    return widgets.message(text, links)


def _draw(panel: Panel, page: Page) -> Any:
    try:
        return panel.draw(page)
    except UnknownWordError as error:
        return _unknown_word(page, error)
    except SemshiftError as error:
        return widgets.message(str(error))


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value.to_plotly_json()


def as_json(content: Any) -> Any:
    """Dash would walk the components in Python, at ten times the cost."""
    return orjson.loads(orjson.dumps(content, _plain))


def _mark(panel: Panel, page: Page) -> str:
    fields = [getattr(page.state, name) for name in panel.reads]
    progress = panel.progress(page) if panel.progress else None
    return fingerprint(page.study.build_key, page.state.view, fields, progress)


def redraw(page: Page, drawn: dict[str, str]) -> Redrawn:
    """`drawn` holds the marks of what the browser has."""
    panels = {panel.slot: panel for panel in VIEWS[page.state.view]}
    redrawn = Redrawn([], {})
    for slot in SLOTS:
        panel = panels.get(slot) or Panel(slot, lambda page: None)
        try:
            mark = _mark(panel, page)
            content = no_update if drawn.get(slot) == mark else as_json(_draw(panel, page))
        except Exception as error:  # one panel's fault must not take the others with it
            log_fault(error)
            mark = ""
            retry = widgets.button("Try again", "redraw")
            content = widgets.message("This part could not be drawn. The server's log says where.", retry)
        redrawn.contents.append(content)
        redrawn.marks[slot] = mark
    return redrawn
