"""What was read, what was set aside, and how the corpus is made up over time."""

from typing import Any

import pandas as pd
from dash import html

from semshift import figures
from semshift.errors import SemshiftError
from semshift.reports.corpus import MOST_LISTED
from semshift.web import widgets
from semshift.web.page import Page, Panel
from semshift.web.state import State

_WRAPPED: dict[str, Any] = {"wrapText": True, "autoHeight": True, "cellClass": "wrapped"}


def _head(page: Page) -> list[Any]:
    report = page.study.report
    facts = [(name.capitalize(), value) for name, value in report.reading.items()]
    facts.append(("Words analysed", f"{report.words:,}"))
    facts.append(("Duplicates", f"{report.periods['duplicates'].sum():,}"))
    if report.suggested_periods:
        facts.append(("Suggested periods", report.suggested_periods))
    return [
        widgets.row(html.H1(page.study.manifest.corpus), kind="title"),
        widgets.facts(facts),
        *(widgets.note(notice, kind="notice") for notice in report.notices),
    ]


def _sizes(page: Page) -> html.Div:
    def chart(column: str, title: str, caption: str) -> html.Figure:
        bars = figures.period_bars(page.study.report.periods, column, title)
        return widgets.graph(column, bars, caption, table=("periods.csv", State()))

    return widgets.row(
        chart("tokens", "Tokens", "A thin period makes every word's heatmap noisier there."),
        chart("documents", "Documents", "The test for change counts documents, not tokens."),
        chart("words", "Words with enough uses", "The other analysed words are blank in that period."),
        kind="columns",
    )


def _mix(page: Page) -> list[Any]:
    fields = page.study.fields
    if not fields:
        return [html.H2("Metadata"), widgets.note("This corpus has no fields besides its texts and dates.")]
    field = page.state.field if page.state.field in fields else fields[0]
    choice = widgets.select("Field", "field", {name: name for name in fields}, field)
    chart = widgets.graph(
        "mix",
        figures.stacked_shares(page.study.metadata_mix(field), "Share of tokens"),
        "Where the mix shifts, words may seem to change only because other people wrote about other things.",
        table=("mix.csv", State(field=field)),
    )
    return [widgets.row(html.H2("Metadata over time"), choice, kind="title spread"), chart]


def _set_aside(page: Page) -> list[Any]:
    rows = page.study.report.set_aside
    if rows.empty:
        return [html.H2("Set aside"), widgets.note("Every document is in a period.")]
    columns = [
        widgets.column("origin", "Where", **_WRAPPED),
        widgets.column("date", "Date", 100),
        widgets.column("reason", "Why", **_WRAPPED),
    ]
    content = [
        widgets.heading("Set aside", widgets.download("CSV", "set-aside.csv", State())),
        widgets.table("set-aside", columns, rows, height=380),
    ]
    if len(rows) == MOST_LISTED:
        content.append(widgets.note(f"The first {MOST_LISTED}. The download has them all."))
    return content


def _other_periods(page: Page) -> list[Any]:
    spec = page.state.spec
    label = "A width (10y, 6m), START:STOP:YEARS, or edges (1800,1850,1914)"
    opening = [html.H2("Try other periods"), widgets.row(widgets.typed(label, "spec", spec, kind="wide"))]
    if not spec:
        return [*opening, widgets.note("See how much text each would have, before you build again.")]
    try:
        bars = figures.period_bars(page.study.other_periods(spec), "tokens", "Tokens")
    except SemshiftError as error:
        return [*opening, widgets.message(str(error))]
    caption = (
        "Aim for 100,000 tokens in each. The build can be interrupted, and resumes when it is run again."
    )
    command = page.study.build_command("new", periods=spec)
    return [*opening, widgets.graph("other", bars, caption), html.Code(command)]


def _methods(page: Page) -> list[Any]:
    heading = widgets.heading("Methods paragraph", widgets.download("Text", "methods.txt", State()))
    return [heading, html.P(page.study.methods(), className="methods")]


def _mix_table(page: Page) -> pd.DataFrame:
    return page.study.metadata_mix(page.state.field).reset_index(names="period", allow_duplicates=True)


PANELS = [
    Panel("head", _head),
    Panel("main", _sizes),
    Panel("below", _mix, ("field",)),
    Panel("side", _set_aside),
    Panel("more", _other_periods, ("spec",)),
    Panel("foot", _methods),
]
DOWNLOADS = {
    "periods.csv": lambda page: page.study.report.periods,
    "mix.csv": _mix_table,
    "set-aside.csv": lambda page: page.study.set_aside(),
    "methods.txt": lambda page: page.study.methods(),
}
