"""A word's neighbours as links, period by period."""

from collections.abc import Sequence

import pandas as pd
from dash import html

from semshift.web import widgets
from semshift.web.state import State

_MOST_PERIODS = 40


def listed_periods(periods: Sequence[str]) -> Sequence[str]:
    """An even spread of them. Hundreds would be thousands of links; the download has them all."""
    return periods[:: len(periods) // (_MOST_PERIODS + 1) + 1]


def _colour(*, arrives: bool, leaves: bool) -> str:
    if arrives:
        return "rising"
    return "fading" if leaves else ""


def neighbour_lists(neighbours: pd.DataFrame, view: str) -> dict[str, html.Span]:
    """By period, with those that arrive and those that are last seen in their colours."""
    links: dict[str, list[html.A]] = {}
    columns = (neighbours[name].tolist() for name in ("period", "word", "arrives", "leaves"))
    for period, word, arrives, leaves in zip(*columns, strict=True):
        link = widgets.link(word, State.url_of(view=view, word=word), _colour(arrives=arrives, leaves=leaves))
        links.setdefault(period, []).append(link)
    return {period: html.Span(words, className="words") for period, words in links.items()}
