"""The sentences of two periods, and which kinds of them faded or rose."""

from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from dash import html

from semshift import figures
from semshift.errors import SemshiftError
from semshift.export.tables import dwug_archive
from semshift.methods.usage.sus import SCORES, default_reg_m, word_scores
from semshift.study.analyst import MOST_SEARCHED
from semshift.study.jobs import job_id
from semshift.study.study import Study
from semshift.study.usages import Comparison
from semshift.web import widgets
from semshift.web.panel import Page, Panel
from semshift.web.views.common import choose_a_word, period_selectors, word_and_pair
from semshift.web.views.senses import groups_panel
from semshift.web.views.waiting import job_progress, waiting_for, whole_progress

_SCORE_NAMES = {
    "usage_change": "Usage change",
    "f_sus": "f_SUS",
    "g_sus": "g_SUS",
    "apd": "APD",
    "balanced": "Balanced cost",
    "ldr": "LDR",
}
_PAIR = ("word", "a", "b", "reg")


def _request(page: Page) -> tuple[str, tuple[str, str], list[int]]:
    word, pair = word_and_pair(page)
    return word, pair, page.study.usage_pair(word, pair)


def _progress(page: Page) -> str:
    """ "whole" or "pair" once there is something to show."""
    try:
        word, _, periods = _request(page)
    except SemshiftError:
        return "impossible"
    analyst, number = page.study.analyst, page.study.texts.number(word)
    if analyst.is_stored(number, periods):
        return "whole" if analyst.is_stored(number) else "pair"
    return job_progress(page, job_id(number, periods))


def _reg_m(page: Page) -> float:
    word, _, periods = _request(page)
    sizes = page.study.analyst.sizes(page.study.texts.number(word))
    return default_reg_m(*(sizes[period] for period in periods)) * 2**page.state.reg


@lru_cache(maxsize=16)
def _compare(
    study: Study, word: str, pair: tuple[str, str], reg_m: float | None, progress: str
) -> Comparison:
    """Several panels show one comparison. `progress` tells a pair's layout from the whole's."""
    return study.compare_usages(word, *pair, reg_m=reg_m)


def _comparison(page: Page) -> Comparison | None:
    if (progress := _progress(page)) not in ("whole", "pair"):
        return None
    return _compare(page.study, *word_and_pair(page), _reg_m(page) if page.state.reg else None, progress)


def _scores(page: Page, comparison: Comparison) -> html.Dl:
    scores, word = word_scores(comparison.old, comparison.new), page.study.find(page.state.word)
    others = [
        dict(zip(SCORES, own, strict=True))
        for other, own in page.study.analyst.scores().items()
        if other != word
    ]

    def shown(name: str) -> list[Any]:
        breadth = (" broader" if scores[name] > 0 else " narrower") * (name == "g_sus")
        rank = f" rank {sum(own[name] > scores[name] for own in others) + 1} of {len(others) + 1}" * (
            len(others) > 0
        )
        return [f"{scores[name]:.{0 if abs(scores[name]) > 100 else 3}f}{breadth}", html.Small(rank)]

    return widgets.facts((title, shown(name)) for name, title in _SCORE_NAMES.items())


def _head(page: Page) -> Any:
    state, study = page.state, page.study
    if not state.word:
        return [html.H1("Usages"), choose_a_word(page, first=list(study.analyst.scores()))]
    word, pair = word_and_pair(page)
    model = (
        "the study's context vectors (rougher than a model)"
        if study.manifest.encoder == "context"
        else study.manifest.encoder
    )
    title = widgets.row(
        html.H1(word, className="word"), widgets.note(f"Usages as read by {model}"), kind="title"
    )
    controls = period_selectors(page, word, pair)
    if not (comparison := _comparison(page)):
        return [title, widgets.row(*controls)]
    controls.append(
        widgets.slider(
            f"reg_m: {comparison.reg_m:.3g}" if comparison.reg_m < 1000 else f"reg_m: {comparison.reg_m:.0f}",
            "reg",
            state.reg,
            -4,
            4,
            0.5,
        )
    )
    controls.append(
        widgets.select(
            "Balanced transport", "balanced", {"": "hide", True: "show beside"}, state.balanced or ""
        )
    )
    return [title, widgets.row(*controls, _scores(page, comparison))]


def _chosen(page: Page, comparison: Comparison) -> int | None:
    found = np.flatnonzero(comparison.usages["position"] == page.state.usage)
    return int(found[0]) if len(found) else None


def _scatter(page: Page) -> Any:
    if page.study.texts.lookup(page.state.word) is None:
        return None
    word, pair, periods = _request(page)
    if not (comparison := _comparison(page)):
        return waiting_for(page, word, f"Reading the usages of “{word}” in {pair[0]} and {pair[1]}.", periods)
    at = _chosen(page, comparison)
    chosen = None if at is None else comparison.usages.loc[[at, *comparison.partners(at).index]]
    return widgets.captioned(
        "usages", figures.usage_map(comparison.usages, comparison.chance, chosen), "Click one.", sets="usage"
    )


def _search_progress(page: Page) -> tuple[str, str, bool]:
    position = page.state.earliest
    return (
        _progress(page),
        job_progress(page, job_id(0, position=position)),
        page.study.analyst.is_searched(position),
    )


def _earliest(page: Page, word: str, position: int) -> list[Any]:
    if page.state.earliest != position:
        return [widgets.link("Earliest usage like this one", page.state.url(earliest=position), "button")]
    if not page.study.analyst.is_searched(position):
        return [waiting_for(page, word, "Searching the whole corpus, from its start.", position=position)]
    found, earlier = page.study.earliest_like(position), page.study.analyst.search_space(position)[1]
    quotations = [
        widgets.quotation(usage, f"similarity {usage.similarity:.2f}") for usage in found.itertuples()
    ]
    extent = (
        f"{MOST_SEARCHED:,} spread evenly over the {earlier:,}"
        if earlier > MOST_SEARCHED
        else f"all {earlier:,}"
    )
    caption = (
        f"{'The first' if quotations else 'None'} of {extent} earlier usages to be as like it as the "
        "nearest tenth of its own period."
    )
    return [html.H3("Earliest usages like it"), widgets.note(caption), *quotations]


def _selection(page: Page) -> Any:
    if not (comparison := _comparison(page)):
        return None
    ranked = comparison.usages.sort_values("sus")
    if (at := _chosen(page, comparison)) is None:
        ends = (("Lowest SUS", "fading", ranked[:2]), ("Highest SUS", "rising", ranked[::-1][:2]))
        return [
            html.Div(
                [
                    html.H3(title, className=kind),
                    *(widgets.quotation(u, f"SUS {u.sus:+.2f}") for u in own.itertuples()),
                ]
            )
            for title, kind, own in ends
        ]
    usage, partners = next(comparison.usages.iloc[[at]].itertuples()), comparison.partners(at)
    is_old = at < len(comparison.old)
    rest = (
        f"{max(abs(usage.sus), 0):.0%} of its mass found no match."
        if (usage.sus < 0) == is_old
        else "All its mass found a match."
    )
    return [
        html.H3("This usage"),
        widgets.quotation(usage, f"SUS {usage.sus:+.2f}"),
        *_earliest(page, page.study.find(page.state.word), usage.position),
        html.H3("Where its mass went" if is_old else "Where its mass came from"),
        widgets.note(rest),
        *(
            widgets.quotation(partner, f"{partner.share:.0%} of its mass")
            for partner in partners[:5].itertuples()
        ),
    ]


def _sentences(page: Page, comparison: Comparison) -> html.Div:
    usages = comparison.usages
    rows = usages[["sus", "left", "match", "right", "source", "date", "key", "position", "period"]].assign(
        left=usages["left"].map(widgets.opened),
        right=usages["right"].map(widgets.closed),
        beyond=comparison.beyond_chance(),
    )
    columns = [
        widgets.column("sus", "SUS", 74, show="Sus"),
        widgets.column("match", "Sentence", show="Sentence", wrapText=True, autoHeight=True),
    ]
    old = len(comparison.old)
    sides = (
        ("fading", rows[:old].sort_values("sus"), usages["period"].iloc[0]),
        ("rising", rows[old:].sort_values("sus")[::-1], usages["period"].iloc[-1]),
    )
    tables = [
        html.Div(
            [
                html.H3(f"{period}: most {kind} first", className=kind),
                widgets.table(kind, columns, own, height=520, rowBuffer=3),
            ]
        )
        for kind, own, period in sides
    ]
    return widgets.row(*tables, kind="columns")


def _details(page: Page) -> Any:
    if not (comparison := _comparison(page)):
        return None
    usages = comparison.usages
    plans = [
        (
            "plan",
            "Unbalanced transport",
            comparison.plan,
            "Each mark sends mass from an old usage to a like new one. Faint or empty rows and columns "
            "found no match.",
        )
    ]
    if page.state.balanced:
        plans.append(
            (
                "balanced",
                "Balanced transport",
                comparison.balanced_plan(),
                "Here all mass must move, so even a sense that vanished is paired with something.",
            )
        )
    charts = [
        widgets.graph(name, figures.transport_matrix(plan, usages), caption, sets="usage", title=title)
        for name, title, plan, caption in plans
    ]
    caption = (
        "Old usages score below zero and new ones above, even without change. With the periods "
        "shuffled, only one in twenty would pass the grey band on its side."
    )
    charts.append(
        widgets.graph(
            "histogram", figures.sus_histogram(usages, comparison.chance), caption, title="Sense Usage Shift"
        )
    )
    files = (
        widgets.download("CSV", "usages.csv", page.state),
        widgets.download("DWUG layout, for annotation", "dwug.zip", page.state),
    )
    return [
        widgets.row(*charts, kind="columns"),
        widgets.heading("Sentences", *files),
        _sentences(page, comparison),
    ]


def _download(page: Page) -> pd.DataFrame:
    if not (comparison := _comparison(page)):
        raise SemshiftError("These usages have not been analysed yet. Open them in the dashboard first.")
    return comparison.usages.drop(columns=["position", "key"])


def _for_annotation(page: Page) -> bytes:
    word, pair = word_and_pair(page)
    return dwug_archive(word, page.study.usage_sample(word, *pair))


DOWNLOADS = {"usages.csv": _download, "dwug.zip": _for_annotation}
PANELS = [
    Panel("head", _head, (*_PAIR, "balanced"), _progress),
    Panel("main", _scatter, (*_PAIR, "usage"), _progress),
    Panel("side", _selection, (*_PAIR, "balanced", "usage", "earliest"), _search_progress),
    Panel("below", _details, (*_PAIR, "balanced"), _progress),
    Panel(
        "foot",
        lambda page: groups_panel(page) if _comparison(page) else None,
        ("word", "whole", "a", "b"),
        lambda page: (_progress(page), whole_progress(page)),
    ),
]
