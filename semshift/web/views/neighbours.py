"""A word's nearest words in each period, and the words that changed like it."""

from typing import Any

from dash import html

from semshift import figures
from semshift.figures.thumbnails import thumbnail
from semshift.web import widgets
from semshift.web.page import Page, Panel
from semshift.web.panels.choosing import if_analysed, if_found, word_title
from semshift.web.panels.neighbour_lists import listed_periods, neighbour_lists
from semshift.web.state import State


def _charts(page: Page) -> Any:
    study = page.study
    word = page.state.word
    drawn = {
        "neighbours": figures.neighbour_timeline(study.neighbours_over_time(word), study.periods),
        "path": figures.word_path(study.word_path(word)),
    }
    advice = "Click a point for its lines."
    charts = [
        widgets.captioned(name, figure, advice, sets="word period", opens=State.lines_url(word))
        for name, figure in drawn.items()
    ]
    return widgets.row(*charts, kind="columns")


def _table(page: Page) -> list[Any]:
    lists = neighbour_lists(page.study.neighbours_over_time(page.state.word), "neighbours")
    rows = [[period, lists[period]] for period in listed_periods(list(lists))]
    return [
        widgets.heading("The ten nearest, by period", widgets.download("CSV", "neighbours.csv", page.state)),
        widgets.plain_table(["Period", "Nearest first"], rows, "lists"),
    ]


def _alike(page: Page) -> list[Any]:
    words = page.study.alike(page.state.word)["word"].tolist()
    cards = []
    for word, matrix in zip(words, page.study.leading_matrices(words), strict=True):
        picture = widgets.small_heatmap(thumbnail(matrix), word)
        cards.append(html.A([picture, word], href=State.url_of(view="word", word=word)))
    caption = "Their heatmaps have the most alike pattern: they changed at the same time, whatever they mean."
    return [
        widgets.heading("Words that changed alike", widgets.download("CSV", "alike.csv", page.state)),
        widgets.row(*cards, kind="gallery"),
        widgets.note(caption),
    ]


PANELS = [
    Panel("head", lambda page: word_title(page, "Neighbours over time"), ("word",)),
    Panel("main", if_found(_charts), ("word",)),
    Panel("below", if_analysed(_table), ("word",)),
    Panel("side", if_analysed(_alike), ("word",)),
]
DOWNLOADS = {
    "neighbours.csv": lambda page: page.study.neighbours_over_time(page.state.word),
    "alike.csv": lambda page: page.study.alike(page.state.word),
}
