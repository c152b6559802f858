"""The sentences of two periods, and which kinds of them faded or rose."""

from typing import Any

import pandas as pd
from dash import html

from semshift import figures
from semshift.errors import SemshiftError
from semshift.reports.exports import dwug_archive
from semshift.reports.labels import USAGE_SCORES, closed, opened
from semshift.study import Comparison
from semshift.web import widgets
from semshift.web.page import Page, Panel
from semshift.web.panels.choosing import (
    choose_a_word,
    if_found,
    open_pair,
    open_word,
    period_selectors,
    word_title,
)
from semshift.web.panels.chosen_usage import chosen_usage, search_progress
from semshift.web.panels.comparing import open_comparison, pair_progress, pair_work
from semshift.web.panels.senses import senses_panel
from semshift.web.panels.waiting import waiting_for, whole_progress

_BALANCED = {"": "hide", True: "show beside"}


def _score(score: Any) -> list[Any]:
    """`score` is a row of `Study.ranked_scores`."""
    text = f"{score.value:.0f}" if abs(score.value) > 100 else f"{score.value:.3f}"
    if score.score == "g_sus":
        text += " broader" if score.value > 0 else " narrower"
    rank = f" rank {score.rank} of {score.of}" if score.of > 1 else ""
    return [text, html.Small(rank)]


def _transport_controls(page: Page, comparison: Comparison) -> list[Any]:
    state = page.state
    reg_m = f"{comparison.reg_m:.3g}" if comparison.reg_m < 1000 else f"{comparison.reg_m:.0f}"
    scores = page.study.ranked_scores(open_word(page), comparison).itertuples()
    return [
        widgets.slider(f"reg_m: {reg_m}", "reg", state.reg, low=-4, high=4, step=0.5),
        widgets.select("Balanced transport", "balanced", _BALANCED, state.balanced or ""),
        widgets.facts((USAGE_SCORES[score.score].title, _score(score)) for score in scores),
    ]


def _head(page: Page) -> Any:
    if not page.state.word:
        return [html.H1("Usages"), choose_a_word(page, first=page.study.words_with_usages())]
    title = word_title(page, f"Usages as read by {page.study.encoder_title}")
    controls = period_selectors(page)
    if comparison := open_comparison(page):
        controls += _transport_controls(page, comparison)
    return [title, widgets.row(*controls)]


def _scatter(page: Page) -> Any:
    comparison = open_comparison(page)
    if not comparison:
        earlier, later = open_pair(page)
        doing = f"Reading the usages of “{open_word(page)}” in {earlier} and {later}."
        return waiting_for(page, pair_work(page), doing)
    chosen = None
    row = comparison.row_of(page.state.usage)
    if row is not None:
        chosen = comparison.usages.loc[[row, *comparison.partners(row).index]]
    figure = figures.usage_map(comparison.usages, comparison.chance, chosen)
    return widgets.captioned("usages", figure, "Click one.", sets="usage")


def _sentence_table(rows: pd.DataFrame, period: str, trend: str) -> html.Div:
    columns = [
        widgets.column("sus", "SUS", 74, show="Sus"),
        widgets.column("match", "Sentence", show="Sentence", wrapText=True, autoHeight=True),
    ]
    title = html.H3(f"{period}: most {trend} first", className=trend)
    return html.Div([title, widgets.table(trend, columns, rows, height=520, rowBuffer=3)])


def _sentences(page: Page, comparison: Comparison) -> html.Div:
    word = open_word(page)
    earlier, later = open_pair(page)
    usages = comparison.usages
    rows = usages[["sus", "match", "source", "date", "key"]].assign(
        left=usages["left"].map(opened),
        right=usages["right"].map(closed),
        word=word,
        url=[widgets.paragraph_url(word, usage) for usage in usages[["period", "key"]].itertuples()],
        beyond=comparison.beyond_chance(),
    )
    is_old = usages["period"] == earlier
    return widgets.row(
        _sentence_table(rows[is_old].sort_values("sus"), earlier, "fading"),
        _sentence_table(rows[~is_old].sort_values("sus")[::-1], later, "rising"),
        kind="columns",
    )


def _charts(page: Page, comparison: Comparison) -> html.Div:
    usages = comparison.usages
    plan = widgets.graph(
        "plan",
        figures.transport_matrix(comparison.plan, usages),
        "Each mark sends mass from an old usage to a like new one. "
        "Faint or empty rows and columns found no match.",
        sets="usage",
        title="Unbalanced transport",
    )
    balanced = None
    if page.state.balanced:
        balanced = widgets.graph(
            "balanced",
            figures.transport_matrix(comparison.balanced_plan(), usages),
            "Here all mass must move, so even a sense that vanished is paired with something.",
            sets="usage",
            title="Balanced transport",
        )
    histogram = widgets.graph(
        "histogram",
        figures.sus_histogram(usages, comparison.chance),
        "Old usages score below zero and new ones above, even without change. "
        "With the periods shuffled, only one in twenty would pass the grey band on its side.",
        title="Sense Usage Shift",
    )
    return widgets.row(plan, balanced, histogram, kind="columns")


def _details(page: Page) -> Any:
    comparison = open_comparison(page)
    if not comparison:
        return None
    heading = widgets.heading(
        "Sentences",
        widgets.download("CSV", "usages.csv", page.state),
        widgets.download("DWUG layout, for annotation", "dwug.zip", page.state),
    )
    return [_charts(page, comparison), heading, _sentences(page, comparison)]


def _senses(page: Page) -> Any:
    return senses_panel(page) if open_comparison(page) else None


def _download(page: Page) -> pd.DataFrame:
    comparison = open_comparison(page)
    if not comparison:
        raise SemshiftError("These usages have not been analysed yet. Open them in the dashboard first.")
    return comparison.usages.drop(columns=["position", "key"])


def _for_annotation(page: Page) -> bytes:
    word = open_word(page)
    return dwug_archive(word, page.study.usage_sample(word, *open_pair(page)))


_PAIR = ("word", "a", "b", "reg")
PANELS = [
    Panel("head", _head, (*_PAIR, "balanced"), pair_progress),
    Panel("main", if_found(_scatter), (*_PAIR, "usage"), pair_progress),
    Panel("side", chosen_usage, (*_PAIR, "balanced", "usage", "earliest"), search_progress),
    Panel("below", _details, (*_PAIR, "balanced"), pair_progress),
    Panel(
        "foot", _senses, ("word", "whole", "a", "b"), lambda page: (pair_progress(page), whole_progress(page))
    ),
]
DOWNLOADS = {"usages.csv": _download, "dwug.zip": _for_annotation}
