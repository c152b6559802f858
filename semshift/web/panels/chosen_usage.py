"""Beside the map of usages: the chosen one, where its mass went, and the earliest like it."""

from typing import Any

import pandas as pd
from dash import html

from semshift.errors import SemshiftError
from semshift.jobs import FindEarliest
from semshift.study import Comparison
from semshift.web import widgets
from semshift.web.page import Page
from semshift.web.panels.choosing import open_word
from semshift.web.panels.comparing import open_comparison, pair_progress
from semshift.web.panels.waiting import job_progress, waiting_for

_EXTREMES = 2
_PARTNERS = 5


def search_progress(page: Page) -> tuple[str, str]:
    """Of the comparison, and of the search for the earliest like usage."""
    usage = page.state.earliest
    if not usage:
        return pair_progress(page), "none"
    try:
        word = open_word(page)
        is_done = page.study.has_earliest(usage, word)
    except SemshiftError:
        return pair_progress(page), "impossible"
    search = "done" if is_done else job_progress(page, FindEarliest(word=word, usage=usage))
    return pair_progress(page), search


def _earliest(page: Page, word: str, key: str) -> list[Any]:
    study = page.study
    if page.state.earliest != key:
        return [widgets.link("Earliest usage like this one", page.state.url(earliest=key), "button")]
    if not study.has_earliest(key, word):
        search = FindEarliest(word=word, usage=key)
        return [waiting_for(page, search, "Searching the whole corpus, from its start.")]
    quotations = [
        widgets.quotation(word, usage, f"similarity {usage.similarity:.2f}")
        for usage in study.earliest_like(key, word=word).itertuples()
    ]
    tried, earlier = study.earliest_extent(key, word)
    extent = f"{tried:,} spread evenly over the {earlier:,}" if tried < earlier else f"all {earlier:,}"
    which = "The first" if quotations else "None"
    caption = f"{which} of {extent} earlier usages to be as like it as the nearest tenth of its own period."
    return [html.H3("Earliest usages like it"), widgets.note(caption), *quotations]


def _with_sus(word: str, usages: pd.DataFrame) -> list[html.Blockquote]:
    return [widgets.quotation(word, usage, f"SUS {usage.sus:+.2f}") for usage in usages.itertuples()]


def _extremes(word: str, comparison: Comparison) -> list[html.Div]:
    ranked = comparison.usages.sort_values("sus")
    return [
        html.Div([html.H3("Lowest SUS", className="fading"), *_with_sus(word, ranked[:_EXTREMES])]),
        html.Div([html.H3("Highest SUS", className="rising"), *_with_sus(word, ranked[::-1][:_EXTREMES])]),
    ]


def _partners(word: str, comparison: Comparison, row: int) -> list[Any]:
    title = "Where its mass went" if comparison.is_old(row) else "Where its mass came from"
    unmatched = comparison.unmatched(row)
    rest = f"{unmatched:.0%} of its mass found no match." if unmatched else "All its mass found a match."
    quotations = [
        widgets.quotation(word, partner, f"{partner.share:.0%} of its mass")
        for partner in comparison.partners(row)[:_PARTNERS].itertuples()
    ]
    return [html.H3(title), widgets.note(rest), *quotations]


def chosen_usage(page: Page) -> Any:
    comparison = open_comparison(page)
    if not comparison:
        return None
    word = open_word(page)
    row = comparison.row_of(page.state.usage)
    if row is None:
        return _extremes(word, comparison)
    return [
        html.H3("This usage"),
        *_with_sus(word, comparison.usages.iloc[[row]]),
        *_earliest(page, word, comparison.usages["key"][row]),
        *_partners(word, comparison, row),
    ]
