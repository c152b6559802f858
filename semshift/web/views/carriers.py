"""Who carries a word's change: is it the language, or a few documents, one genre or one author?"""

import math
from functools import lru_cache
from typing import Any

from dash import html

from semshift.reports.exports import file_stem
from semshift.study import ID, Carriers, Study
from semshift.web import widgets
from semshift.web.page import Page, Panel
from semshift.web.panels.choosing import if_analysed, if_found, open_word, word_title
from semshift.web.state import State

_LONGEST_NAME = 120
_DOWNLOADED = 100
_remembered_carriers = lru_cache(maxsize=2)(Study.carriers)


def _carriers(page: Page) -> Carriers:
    return _remembered_carriers(page.study, open_word(page))


def _gauge(score: float, whole: float) -> Any:
    if math.isnan(score):
        return "too few documents"
    share = max(score / whole, 0) if whole > 0 else 0
    meter = html.Meter(value=f"{share:.2f}", **{"aria-hidden": "true"})
    return html.Span([meter, f"{score:.3f}"], className="gauge")


def _uses(page: Page, uses: int, field: str, value: str) -> Any:
    if not value:
        return f"{uses:,}"
    return widgets.link(f"{uses:,}", State.lines_url(page.state.word, field=field, value=value))


def _documents(page: Page) -> list[Any]:
    carriers = _carriers(page)
    table = carriers.documents()
    result = page.study.result(page.state.word)
    without_top = table["without"][:3].iloc[-1]
    facts = [
        ("Score", f"{carriers.score:.3f}"),
        ("95% interval", f"{result['low']:.3f} to {result['high']:.3f}"),
        (
            "Without the top three documents",
            "too few uses" if math.isnan(without_top) else f"{without_top:.3f}",
        ),
        ("Typical word", f"{result['typical']:.3f}"),
    ]
    rows = [
        [
            row.source[:_LONGEST_NAME],
            row.date,
            _uses(page, row.uses, ID, row.document),
            f"{row.adds:+.4f}",
            _gauge(row.without, carriers.score),
        ]
        for row in table.itertuples()
    ]
    file = widgets.download("CSV", "carrying-documents.csv", page.state)
    return [
        widgets.facts(facts),
        widgets.heading("The documents that add most", file),
        widgets.plain_table(["Document", "Date", "Uses", "Adds", "Score without it and those above"], rows),
        widgets.note(
            "If the score holds up as documents are taken out, the change is broad. "
            "If it falls quickly, read those documents."
        ),
    ]


def _field(page: Page) -> str:
    fields = page.study.group_fields
    if page.state.field in fields:
        return page.state.field
    return fields[0] if fields else ""


def _groups(page: Page) -> Any:
    study = page.study
    field = _field(page)
    if math.isnan(study.result(page.state.word)["low"]):
        return None
    if not field:
        return widgets.message(
            "This corpus has no field that puts its documents in groups. "
            "Add a column such as genre or author to see which carries the change."
        )
    carriers = _carriers(page)
    table = carriers.values(field)
    rows = [
        [
            row.value[:_LONGEST_NAME] or "(empty)",
            f"{row.documents:,}",
            _uses(page, row.uses, field, row.value),
            f"{row.adds:+.4f}",
            _gauge(row.without, carriers.score),
            _gauge(row.within, carriers.score),
        ]
        for row in table.itertuples()
    ]
    choice = widgets.select("Field", "field", {name: name for name in study.group_fields}, field)
    file = widgets.download("CSV", "carrying-groups.csv", page.state)
    top = next(filter(None, table["value"].tolist()), "")
    command = study.build_command(file_stem(top), where=(*study.settings.where, f"{field}={top}"))
    return [
        widgets.heading("The groups that add most", choice, file),
        widgets.plain_table(
            [field, "Documents", "Uses", "Adds", "Score without it", "Score within it"], rows
        ),
        widgets.note(
            "A change of meaning shows within each group. "
            "If the score is low within all of them, only their mix changed."
        ),
        widgets.note("To build again on one group alone:"),
        html.Code(command),
    ]


PANELS = [
    Panel("head", lambda page: word_title(page, "Who carries the change"), ("word",)),
    Panel("main", if_found(_documents), ("word",)),
    Panel("side", if_analysed(_groups), ("word", "field")),
]
DOWNLOADS = {
    "carrying-documents.csv": lambda page: _carriers(page).documents(_DOWNLOADED),
    "carrying-groups.csv": lambda page: _carriers(page).values(_field(page), _DOWNLOADED),
}
