"""Who carries a word's change: is it the language, or a few documents, one genre or one author?"""

import math
from functools import lru_cache
from typing import Any

from dash import html

from semshift.export.tables import file_stem
from semshift.study.carriers import Carriers
from semshift.study.citing import build_command
from semshift.study.fields import ID
from semshift.study.study import Study
from semshift.web import widgets
from semshift.web.panel import Page, Panel
from semshift.web.state import State
from semshift.web.views.common import if_analysed, if_found, word_title

_cached = lru_cache(maxsize=2)(Study.carriers)


def _carriers(page: Page) -> Carriers:
    return _cached(page.study, page.study.find(page.state.word))


def _score(value: float, whole: float) -> Any:
    if math.isnan(value):
        return "too few documents"
    return html.Span(
        [
            html.Meter(value=f"{max(value / whole, 0) if whole > 0 else 0:.2f}", **{"aria-hidden": "true"}),
            f"{value:.3f}",
        ],
        className="gauge",
    )


def _documents(page: Page) -> list[Any]:
    carriers, word = _carriers(page), page.state.word
    table, result = carriers.documents(), page.study.result(word)
    facts = [
        ("Score", f"{carriers.score:.3f}"),
        ("95% interval", f"{result['low']:.3f} to {result['high']:.3f}"),
    ]
    facts += [
        (
            "Without the top three documents",
            f"{table['without'][:3].iloc[-1]:.3f}".replace("nan", "too few uses"),
        )
    ]
    rows = [
        [
            row.source[:120],
            row.date,
            widgets.link(f"{row.uses:,}", State.lines_url(word, field=ID, value=row.document)),
            f"{row.adds:+.4f}",
            _score(row.without, carriers.score),
        ]
        for row in table.itertuples()
    ]
    return [
        widgets.facts([*facts, ("Typical word", f"{result['typical']:.3f}")]),
        widgets.heading(
            "The documents that add most", widgets.download("CSV", "carrying-documents.csv", page.state)
        ),
        widgets.plain_table(["Document", "Date", "Uses", "Adds", "Score without it and those above"], rows),
        widgets.note(
            "If the score holds up as documents are taken out, the change is broad. If it falls quickly, "
            "read those documents."
        ),
    ]


def _field(page: Page) -> str:
    fields = page.study.texts.fields.grouping
    return page.state.field if page.state.field in fields else next(iter(fields), "")


def _values(page: Page) -> Any:
    study, state, field = page.study, page.state, _field(page)
    if math.isnan(study.result(state.word)["low"]):
        return None
    if not field:
        return widgets.message(
            "This corpus has no field that puts its documents in groups. Add a column such as genre or "
            "author to see which carries the change."
        )
    carriers = _carriers(page)
    table = carriers.values(field)
    rows = [
        [
            row.value[:120] or "(empty)",
            f"{row.documents:,}",
            widgets.link(f"{row.uses:,}", State.lines_url(state.word, field=field, value=row.value))
            if row.value
            else f"{row.uses:,}",
            f"{row.adds:+.4f}",
            _score(row.without, carriers.score),
            _score(row.within, carriers.score),
        ]
        for row in table.itertuples()
    ]
    choice = widgets.select("Field", "field", {name: name for name in study.texts.fields.grouping}, field)
    top = next(filter(None, table["value"].tolist()), "")
    command = build_command(study, file_stem(top), where=(*study.settings.where, f"{field}={top}"))
    return [
        widgets.heading(
            "The groups that add most", choice, widgets.download("CSV", "carrying-groups.csv", state)
        ),
        widgets.plain_table(
            [field, "Documents", "Uses", "Adds", "Score without it", "Score within it"], rows
        ),
        widgets.note(
            "A change of meaning shows within each group. If the score is low within all of them, only "
            "their mix changed."
        ),
        widgets.note("To build again on one group alone:"),
        html.Code(command),
    ]


PANELS = [
    Panel("head", lambda page: word_title(page, "Who carries the change"), ("word",)),
    Panel("main", if_found(_documents), ("word",)),
    Panel("side", if_analysed(_values), ("word", "field")),
]
DOWNLOADS = {
    "carrying-documents.csv": lambda page: _carriers(page).documents(100),
    "carrying-groups.csv": lambda page: _carriers(page).values(_field(page), 100),
}
