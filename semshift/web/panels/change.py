"""What the Overview and the map both show of a word: its numbers, its heatmap and its context words."""

from typing import Any

import pandas as pd
from dash import html

from semshift import figures
from semshift.errors import SemshiftError
from semshift.reports.labels import flags_of, q_text
from semshift.web import widgets
from semshift.web.page import Page
from semshift.web.panels.choosing import open_pair, open_word, period_selectors
from semshift.web.state import State
from semshift.wording import counted

_ORDERS = {False: "by support", True: "by raw PPMI difference"}


def _facts(page: Page, result: dict[str, Any]) -> html.Dl:
    study = page.study
    word = result["word"]
    facts = [
        ("Rank", f"{result['rank']:,} of {len(study.words):,}"),
        ("Uses", widgets.link(f"{result['count']:,}", State.lines_url(word))),
    ]
    if pd.notna(result["low"]):
        facts += [("Score", f"{result['score']:.3f}"), ("q", q_text(result["q"])), ("Shape", result["shape"])]
        if result["shape"] != "stable":
            facts.append(("Changed in", result["change_at"]))
    cluster = study.cluster_of(word, page.state.k)
    url = State.url_of(view="clusters", word=word, k=page.state.k, cluster=cluster)
    facts.append(("Cluster", widgets.link(str(cluster), url)))
    return widgets.facts(facts)


def word_heading(page: Page) -> list[Any]:
    word = open_word(page)
    title = html.H1(word, className="word")
    if not page.study.has(word):
        return [title, widgets.link("Read its lines →", State.lines_url(word), "button")]
    result = page.study.result(word)
    flagged = widgets.row(title, html.Span(flags_of(result), className="flags"), kind="title")
    return [widgets.row(flagged, _facts(page, result), kind="title spread")]


def heatmap(page: Page, kind: str, height: int = 470) -> html.Figure:
    study = page.study
    word = open_word(page)
    matrix = study.similarity(word, kind)
    advice = ""
    if kind == study.ranking_method.name:  # the first heatmap speaks for all
        advice = "Click a cell to compare its periods, or a bar for its lines."
        if matrix.isna().any(axis=None):
            advice += " Grey periods have too few uses, and show their count; a dash means no texts."
    return widgets.captioned(
        kind,
        figures.similarity_heatmap(matrix, study.frequency(word), open_pair(page), height=height),
        advice,
        sets="period",
        opens=State.lines_url(word),
        cells="a b",
        table=(f"{kind}.csv", State(word=word)),
    )


def _pair_count(word: str, context: str, period: str, count: int) -> Any:
    if not count:
        return "0"
    return widgets.link(f"{count:,}", State.lines_url(word, period=period, near=context))


def _context_table(word: str, pair: tuple[str, str], contexts: pd.DataFrame) -> Any:
    if contexts.empty:
        return widgets.note("None is met often enough. The raw order shows the rest.")
    earlier, later = pair
    rows = [
        [
            widgets.link(row.context, State.lines_url(word, period=",".join(pair), near=row.context), "word"),
            f"{row.delta:+.2f}",
            _pair_count(word, row.context, earlier, row.count_a),
            _pair_count(word, row.context, later, row.count_b),
        ]
        for row in contexts.itertuples()
    ]
    return widgets.plain_table(["Context", "Δ PPMI", *pair], rows)


def contexts(page: Page, count: int = 12) -> list[Any]:
    word = open_word(page)
    pair = open_pair(page)
    earlier, later = pair
    raw = page.study.orders_contexts_raw(page.state.raw)
    controls = widgets.row(*period_selectors(page), widgets.select("Order contexts", "raw", _ORDERS, raw))
    if earlier == later:
        return [controls, widgets.message("Choose two different periods.")]
    try:
        fading, rising = page.study.leading_contexts(word, earlier, later, count=count, raw=raw)
    except SemshiftError as error:
        return [controls, widgets.message(str(error))]
    tables = widgets.row(
        html.Div([html.H3(f"More in {earlier}", className="fading"), _context_table(word, pair, fading)]),
        html.Div([html.H3(f"More in {later}", className="rising"), _context_table(word, pair, rising)]),
        kind="columns",
    )
    caption = (
        f"The words whose tie to “{word}” differs most, and how often each stood near it. "
        "Click one, or a count, for the lines. "
    )
    return [controls, tables, widgets.note(caption, widgets.download("CSV", "contexts.csv", page.state))]


def pair_links(page: Page) -> dict[str, html.A]:
    """To the lines of each of the two periods."""
    word = open_word(page)
    counts = page.study.frequency(word)["count"]
    links = {}
    for period in open_pair(page):
        lines = counted(counts[page.study.periods.index(period)], "line")
        links[period] = widgets.link(f"{lines} of {period} →", State.lines_url(word, period=period))
    return links
