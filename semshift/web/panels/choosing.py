"""Choosing the word and the two periods that a view is about."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from dash import html

from semshift.web import widgets
from semshift.web.page import Page

_SUGGESTED = 12
Draw = Callable[[Page], Any]


def choose_a_word(
    page: Page, invitation: str = "Search for a word, or start with one of these.", first: Sequence[str] = ()
) -> html.Div:
    words = list(dict.fromkeys([*first, *page.study.starters]))[:_SUGGESTED]
    links = widgets.word_links({word: page.state.word_url(word) for word in words})
    return widgets.message(invitation, links)


def open_word(page: Page) -> str:
    """As the study spells it."""
    return page.study.find(page.state.word)


def open_pair(page: Page) -> tuple[str, str]:
    return page.study.pair_of(open_word(page), page.state.a, page.state.b)


def word_title(page: Page, about: str) -> Any:
    if not page.state.word:
        return [html.H1(about), choose_a_word(page)]
    return widgets.row(html.H1(open_word(page), className="word"), widgets.note(about), kind="title")


def if_found(draw: Draw) -> Draw:
    """For panels below the one that says when there is no such word."""
    return lambda page: draw(page) if page.study.occurs(page.state.word) else None


def if_analysed(draw: Draw) -> Draw:
    return if_found(lambda page: draw(page) if page.study.has(open_word(page)) else None)


def period_options(page: Page) -> dict[str, str]:
    options = {}
    for row in page.study.frequency(open_word(page)).to_dict("records"):
        extent = "no texts" if math.isnan(row["per_million"]) else f"{row['count']:,} uses"
        options[row["period"]] = f"{row['period']} ({extent})"
    return options


def period_selectors(page: Page) -> list[html.Label]:
    options = period_options(page)
    earlier, later = open_pair(page)
    return [
        widgets.select("From", "a", options, earlier, clears="usage earliest"),
        widgets.select("To", "b", options, later, clears="usage earliest"),
    ]
