"""Every word on one map, with the chosen one beside it."""

from functools import lru_cache
from typing import Any

from dash import html

from semshift import figures
from semshift.figures.thumbnails import thumbnail
from semshift.study import Study
from semshift.web import widgets
from semshift.web.page import Page, Panel
from semshift.web.panels.change import contexts, heatmap, pair_links, word_heading
from semshift.web.panels.choosing import choose_a_word, if_analysed, open_word
from semshift.web.state import State

_COLOURS = {name: name for name in ("cluster", "change", "frequency")}
_CAPTION = (
    "Words that lie close together have heatmaps of a like pattern: they changed at the same time, not "
    "in the same way. Hover for a word's heatmap, click to open it, drag to zoom, double-click to zoom out."
)


def hover_card(study: Study, word: str) -> list[Any]:
    [matrix] = study.leading_matrices([word])
    return [html.Strong(word), widgets.small_heatmap(thumbnail(matrix), word)]


@lru_cache(maxsize=8)
def _chart(study: Study, clusters: int | None, colour: str) -> html.Figure:
    figure = figures.word_map(study.map(clusters), colour)
    return widgets.graph("map", figure, _CAPTION, sets="word", table=("map.csv", State(k=clusters)))


def _map(page: Page) -> list[Any]:
    state = page.state
    colour = widgets.select("Colour by", "colour", _COLOURS, state.colour)
    title = widgets.row(html.H1("Map of all words"), colour, kind="title spread")
    return [title, _chart(page.study, state.k, state.colour)]


def _beside(page: Page) -> Any:
    if not page.state.word:
        return choose_a_word(page, "Click a point or search for a word, or start with one of these.")
    story = widgets.link("Its whole story →", page.state.url(view="word"))
    return [
        *word_heading(page),
        widgets.row(story, *pair_links(page).values(), kind="onward"),
        heatmap(page, page.study.ranking_method.name, height=400),
        *contexts(page, count=8),
    ]


def _marker(page: Page) -> html.Span:
    """Where the word is. The browser marks it, so that the map itself is not drawn again."""
    word = open_word(page)
    x, y = page.study.place(word)
    return html.Span(word, id="marker", **{"data-x": x, "data-y": y})


PANELS = [
    Panel("main", _map, ("colour", "k")),
    Panel("side", _beside, ("word", "a", "b", "raw", "colour", "k")),
    Panel("foot", if_analysed(_marker), ("word", "colour", "k")),
]
DOWNLOADS = {"map.csv": lambda page: page.study.map(page.state.k)}
