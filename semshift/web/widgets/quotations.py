"""Sentences from the corpus. A `line` is a row of `Lines.page`, or of a table like it."""

from typing import Any

from dash import html

from semshift.reports.labels import closed, opened
from semshift.web.state import State

_LONGEST_SOURCE = 200


def tick(word: str, line: Any) -> html.Button:
    """The browser sets it from the basket, so that a tick redraws nothing."""
    about = {
        "data-key": line.key,
        "data-word": word,
        "aria-checked": "false",
        "aria-label": "Keep in the basket",
    }
    return html.Button(className="tick", role="checkbox", title="Keep in the basket", **about)


def paragraph_url(word: str, line: Any) -> str:
    return State.lines_url(word, period=line.period, wide=line.key)


def quoted(line: Any, source: Any, *before: Any) -> html.Blockquote:
    text = html.P([opened(line.left), html.Mark(line.match), closed(line.right)])
    return html.Blockquote([*before, text, html.Cite(source)])


def quotation(word: str, line: Any, *remarks: str) -> html.Blockquote:
    """A sentence that can be ticked, and whose source opens its paragraph."""
    source = html.A(line.source[:_LONGEST_SOURCE], href=paragraph_url(word, line), title="Show the paragraph")
    about = "".join(f" · {part}" for part in (line.date, *remarks))
    return quoted(line, [source, about], tick(word, line))
