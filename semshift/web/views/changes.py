"""The front page: which words changed, when, and in what shape."""

from typing import Any

import numpy as np
import pandas as pd
from dash import dcc, html

from semshift.figures.thumbnails import thumbnail
from semshift.figures.word import change_timeline
from semshift.methods.change.shapes import SHAPES
from semshift.store.notebook import VERDICTS
from semshift.study.notices import counted
from semshift.study.ranking import flags_of
from semshift.study.summary import q_text
from semshift.web import widgets
from semshift.web.panel import Page, Panel
from semshift.web.state import State
from semshift.web.views import listing, notebook

PAGE_ROWS = 25
_MOST_NAMED = 40
_FILTERS = (
    "early",
    "early_to",
    "late",
    "late_to",
    "fewest",
    "shape",
    "names",
    "broad",
    "q",
    "at",
    "listed",
    "saved",
    "verdict",
)
_USAGE_COLUMNS = {
    "usage_change": "Usages",
    "f_sus": "f_SUS",
    "g_sus": "g_SUS",
    "apd": "APD",
    "balanced": "Balanced",
    "ldr": "LDR",
}
_FROM_A_TO_Z = ("word", "shape", "change_at", "q")


def _heading(page: Page) -> list[Any]:
    study = page.study
    sizes = study.texts.period_sizes()
    extent = (
        f"{sizes['documents'].sum():,} documents, {sizes['tokens'].sum():,} tokens, {len(sizes)} "
        f"periods, {len(study.words):,} words analysed"
    )
    notices = [widgets.note(notice, kind="notice") for notice in study.notices]
    starters = [widgets.link(word, State.url_of(view="word", word=word)) for word in study.starters]
    invitation = html.P([html.Small("New here? Start with"), *starters], className="words")
    return [
        widgets.row(html.H1("Which words changed?"), widgets.note(extent), invitation, kind="title"),
        *notices,
    ]


def _filters(page: Page) -> list[Any]:
    state, periods = page.state, {period: period for period in page.study.periods}

    def choice(label: str, name: str, options: dict[Any, str]) -> html.Label:
        return widgets.select(label, name, options, getattr(state, name) or "", clears="page")

    controls = [
        html.H2("Compare"),
        widgets.row(
            choice("Earlier", "early", {"": "all periods"} | periods),
            choice("through", "early_to", {"": "–"} | periods),
            kind="pair",
        ),
        widgets.row(
            choice("Later", "late", {"": "all periods"} | periods),
            choice("through", "late_to", {"": "–"} | periods),
            kind="pair",
        ),
        widgets.note("Choose both an earlier and a later period.")
        if bool(state.early) != bool(state.late)
        else None,
        html.H2("Filter"),
        widgets.row(
            choice(
                "Uses",
                "fewest",
                {"": "any number"} | {n: f"{n:,} or more" for n in (100, 300, 1000, 3000, 10_000)},
            ),
            choice("Names", "names", {"": "include", "without": "leave out", "only": "only names"}),
            kind="pair",
        ),
    ]
    if page.study.kind == "corrected":
        shapes, levels = (
            {"": "any"} | {shape: shape for shape in SHAPES},
            {"": "any"} | {q: f"below {q}" for q in (0.05, 0.01, 0.001)},
        )
        controls.append(widgets.row(choice("Shape", "shape", shapes), choice("q", "q", levels), kind="pair"))
        spread = choice("Few documents", "broad", {"": "include", True: "leave out"})
        controls.append(
            widgets.row(choice("Changed in", "at", {"": "any period"} | periods), spread, kind="pair")
        )
    if page.visitor.may_write:
        verdicts = {"": "any", "none": "none yet", "noted": "has a note"} | {own: own for own in VERDICTS}
        controls.append(choice("Verdict", "verdict", verdicts))
    listed = dcc.Textarea(
        value=listing.pasted_list(page), placeholder="Paste headwords, then click outside", rows=4
    )
    controls.append(widgets.control("Word list", "listed", listed, clears="page saved"))
    return [
        *controls,
        widgets.link("Clear all", State().url())
        if state.url(sort="", page=1, word="") != State().url()
        else None,
    ]


def _timeline(page: Page) -> Any:
    if page.study.kind == "paper":
        return widgets.note(
            "These are the published method's distances, which mostly measure rarity. A default build "
            "from texts adds corrected scores, dates and shapes.",
            kind="notice",
        )
    figure = change_timeline(listing.filtered(page, ""), page.study.periods, page.state.at)
    return widgets.graph(
        "timeline",
        figure,
        "How many of these words had their main change in each period. Click a bar to list them.",
        sets="at",
    )


def _columns(page: Page, with_usages: bool) -> list[dict[str, Any]]:
    state = page.state

    def sortable(
        field: str, title: str, width: int = 0, *, shown: str = "", tip: str = "", **more: Any
    ) -> dict[str, Any]:
        first = field if field in _FROM_A_TO_Z else f"-{field}"
        then = {field: f"-{field}", f"-{field}": field}.get(state.sort, first)
        header = {
            "url": state.url(sort=then, page=1),
            "arrow": {field: "↑", f"-{field}": "↓"}.get(state.sort, ""),
            "tip": tip,
        }
        return widgets.column(
            shown or field, title, width, headerComponent="SortLink", headerComponentParams=header, **more
        )

    number = {"cellClass": "number", "headerClass": "number"}
    columns = [
        widgets.column(
            "rank",
            "#",
            50,
            headerComponent="SortLink",
            headerComponentParams={"url": state.url(sort="", page=1)},
            **number,
        ),
        sortable("word", "Word", show="Word", minWidth=130),
        widgets.column("heatmap", "Periods", 60, show="Heatmap"),
        widgets.column("sparkline", "Frequency", 90, show="Sparkline"),
        sortable("count", "Uses", 76, show="Count", **number),
        sortable(
            "score",
            "Score",
            168,
            show="Interval",
            tip="How far its contexts moved, with a 95% interval. The tick is the typical word.",
        ),
    ]
    if page.study.kind == "corrected":
        columns.append(
            sortable(
                "q",
                "q",
                64,
                shown="q_text",
                tip="The share of false finds to expect among words at least this sure.",
                **number,
            )
        )
        columns += [sortable("change_at", "Changed in", 94), sortable("shape", "Shape", 76)]
    usage = [
        sortable(
            name,
            title,
            76,
            show="Ranked",
            tip="From usages: first period against last, with its rank",
            **number,
        )
        for name, title in _USAGE_COLUMNS.items()
    ]
    verdict = widgets.column(
        "verdict", "Verdict", 102, show="Verdict", cellRendererParams={"verdicts": VERDICTS}
    )
    return columns + [verdict] * page.visitor.may_write + usage * with_usages


def _rows(page: Page, shown: pd.DataFrame) -> pd.DataFrame:
    study, words, between = page.study, shown["word"].tolist(), listing.sides(page.state)
    verdicts = listing.team_verdicts(page)
    periods = {"a": between[0][0], "b": between[1][1]} if between else {}
    return shown.assign(
        url=[State.url_of(view="word", word=word, **periods) for word in words],
        flags=list(map(flags_of, shown.to_dict("records"))),
        heatmap=list(map(thumbnail, study.matrices(words, study.kind))),
        sparkline=study.frequencies(words).round(2).tolist(),
        lines=[State.lines_url(word, period=",".join(map(":".join, between or ()))) for word in words],
        verdict=[verdicts.get(word, "") for word in words],
        q_text=shown["q"].map(q_text),
        change_at=shown["change_at"].where(shown["shape"] != "stable"),
        reach=float(np.nanmax(shown[["score", "high"]].to_numpy(), initial=0.01)),
    )


def _lacking(page: Page) -> list[html.P]:
    screened = listing.screened_words(page) or {}
    reasons = {"too rare": "Too few uses to analyse", "absent": "Not in the corpus"}
    return [
        widgets.note(
            f"{why} ({len(words):,}): {', '.join(words[:_MOST_NAMED])}{'…' * (len(words) > _MOST_NAMED)} ",
            widgets.download("CSV", "word-list.csv", page.state),
            kind="notice",
        )
        for kind, why in reasons.items()
        if (words := screened.get(kind))
    ]


def _table(page: Page) -> list[Any]:
    state, table = page.state, listing.in_order(page)
    if table.empty:
        return [
            *_lacking(page),
            widgets.message("No word passes these filters.", widgets.link("Clear all", State().url())),
        ]
    last = -(-len(table) // PAGE_ROWS)
    number = min(state.page, last)
    rows = _rows(page, table[(number - 1) * PAGE_ROWS : number * PAGE_ROWS])
    pager = widgets.pager(
        state, counted(len(table), "word"), number, last, widgets.download("CSV", "changes.csv", state)
    )
    caption = (
        "Words are ordered by how surely they moved more than the typical word; names and minor words "
        "follow the rest. A change of contexts may be one of topic or genre, not of meaning: read the "
        "sentences."
    )
    return [
        *_lacking(page),
        pager,
        widgets.table("changes", _columns(page, "apd" in table), rows, rowHeight=42),
        widgets.note(caption),
    ]


PANELS = [
    Panel("head", _heading),
    Panel("side", _filters, _FILTERS),
    Panel("main", _timeline, _FILTERS, lambda page: page.state.verdict and notebook.revision(page)),
    Panel(
        "below",
        _table,
        (*_FILTERS, "sort", "page"),
        lambda page: (len(page.study.analyst.scores()), notebook.revision(page)),
    ),
]
DOWNLOADS = {"changes.csv": listing.with_verdicts, "word-list.csv": listing.screening_table}
