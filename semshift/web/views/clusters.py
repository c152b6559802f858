"""Words whose heatmaps share a pattern."""

import math
from typing import Any

import numpy as np
from dash import html

from semshift import figures
from semshift.figures.style import category_colour
from semshift.figures.thumbnails import thumbnail
from semshift.web import widgets
from semshift.web.page import Page, Panel
from semshift.web.panels.choosing import choose_a_word, open_word
from semshift.web.state import State
from semshift.wording import counted

_TYPICAL_WORDS = 8
_OPENED_WORDS = 200
_HIGHEST_FLOOR = 0.95


def _cut(page: Page) -> list[Any]:
    cuts = page.study.cuts()
    count = page.study.cluster_count(page.state.k)
    counts = cuts["clusters"]
    label = f"Cut: {counted(count, 'cluster')}"
    [height] = cuts["height"][counts == count]
    if math.isfinite(height):
        label += f", at height {height:.2f}"
    # A cut that the build asked for may lie far beyond the others, where the slider cannot step.
    consecutive = counts[counts == counts[0] + cuts.index]
    caption = "The higher the silhouette, the cleaner the cut. Click a point, or move the slider."
    curve = figures.silhouette_curve(cuts, count)
    return [
        widgets.slider(label, "k", count, int(consecutive.min()), int(consecutive.max())),
        widgets.graph("silhouette", curve, caption, sets="k", table=("cuts.csv", State())),
    ]


def _mates(page: Page) -> Any:
    study = page.study
    cut = page.state.k
    if not page.state.word:
        return choose_a_word(page, "Choose a word to see its nearest cluster-mates.")
    word = open_word(page)
    words, tree = study.cluster_mates(word, cut)
    chart = widgets.graph(
        "dendrogram",
        figures.dendrogram(words, tree, study.leading_matrices(words)),
        "Words that join low in the tree have the most alike heatmaps. Click a word to follow it.",
        sets="word",
        title=f"“{word}” and its nearest mates in cluster {study.cluster_of(word, cut)}",
    )
    return [chart, widgets.link(f"Open “{word}” →", State.url_of(view="word", word=word, k=cut))]


def _card(state: State, cluster: Any, floor: float) -> html.Div:
    """`cluster` is a row of `Study.clusters`."""
    if state.cluster == cluster.cluster:
        words = cluster.words[:_OPENED_WORDS]
        urls = {word: State.url_of(view="word", word=word, k=state.k) for word in words}
        toggle = widgets.link("fewer", state.url(cluster=None), "more")
        kind = "card opened"
    else:
        urls = {word: state.word_url(word) for word in cluster.words[:_TYPICAL_WORDS]}
        toggle = widgets.link("more…", state.url(cluster=cluster.cluster), "more")
        kind = "card"
    swatch = html.I(style={"background": category_colour(cluster.cluster)})
    title = html.H3([swatch, f"Cluster {cluster.cluster} ", html.Small(counted(cluster.size, "word"))])
    text = [title, widgets.word_links(urls)]
    if cluster.size > _TYPICAL_WORDS:
        text.append(toggle)
    picture = widgets.small_heatmap(thumbnail(cluster.matrix, floor), f"cluster {cluster.cluster}")
    return widgets.row(picture, html.Div(text), kind=kind)


def _cards(page: Page) -> list[Any]:
    periods = page.study.periods
    clusters = page.study.clusters(page.state.k)
    floor = float(np.nanmin(np.stack(clusters["matrix"]), initial=_HIGHEST_FLOOR))
    cards = [_card(page.state, cluster, floor) for cluster in clusters.itertuples()]
    caption = (
        f"Each cluster's mean heatmap, from {periods[0]} (top left) to {periods[-1]}, and its most typical "
        f"words. All share one scale, from similarity 1 (pale) to {floor:.2f} (dark). "
        "To be placed, a word with a blank period borrows its nearest known one."
    )
    file = widgets.download("CSV", "map.csv", State(k=page.state.k))
    return [widgets.row(*cards, kind="cards"), widgets.note(caption, " ", file)]


PANELS = [
    Panel("head", lambda page: html.H1("Clusters of words that changed alike")),
    Panel("side", _cut, ("k",)),
    Panel("main", _mates, ("k", "word")),
    Panel("below", _cards, ("k", "cluster", "word")),
]
DOWNLOADS = {"cuts.csv": lambda page: page.study.cuts()}
