"""The team's verdicts, notes and saved sentences."""

from typing import Any

from dash import html

from semshift.errors import SemshiftError
from semshift.notebook import Notebook
from semshift.reports.exports import citations_text, judged_words, with_citations
from semshift.web import widgets
from semshift.web.page import Page, Panel
from semshift.web.panels.notes import notebook_revision
from semshift.web.state import State
from semshift.wording import counted

_PAGE_ROWS = 30
_LONGEST_NOTES = 400


def _notebook(page: Page) -> Notebook:
    if not page.visitor.may_write:
        raise SemshiftError("This server is read-only, and shows no notebook.")
    return page.study.notebook


def _head(page: Page) -> list[Any]:
    _notebook(page)  # raises if there is none to show
    if page.visitor.may_rename:
        name = widgets.sent("Your name, for your notes", "rename", page.visitor.name)
    else:
        name = widgets.note(f"You sign as {page.visitor.name}.")
    return [
        widgets.row(html.H1("Notebook"), name, kind="title spread"),
        widgets.note("Everyone who opens this study shares it, and a rebuild keeps it."),
    ]


def _judged(page: Page) -> Any:
    notebook = _notebook(page)
    return judged_words(notebook.verdict_history(), notebook.notes())


def _verdicts(page: Page) -> Any:
    if not page.visitor.may_write:
        return None
    table = _judged(page)
    title = "Verdicts and notes"
    if table.empty:
        advice = "None yet. Give a verdict on a word's Overview, or in the last column of Changes."
        return [widgets.heading(title), widgets.message(advice)]
    rows = []
    for row in table[:_PAGE_ROWS].itertuples():
        word = widgets.link(row.word, State.url_of(view="word", word=row.word))
        rows.append([word, row.verdict, row.by, row.notes[:_LONGEST_NOTES]])
    content = [
        widgets.heading(title, widgets.download("CSV", "verdicts.csv", State())),
        widgets.plain_table(["Word", "Verdict", "By", "Notes"], rows, "lists"),
    ]
    if len(table) > _PAGE_ROWS:
        rest = f"The latest {_PAGE_ROWS} of {len(table):,}. Filter Changes by verdict to see them all."
        content.append(widgets.note(rest))
    return content


def _kept_sentence(line: Any) -> html.Blockquote:
    about = f"{line.source} · {line.date} · kept by {line.author} "
    return widgets.quoted(line, [about, widgets.button("Remove", "drop", line.key, "quiet")])


def _basket(page: Page) -> Any:
    if not page.visitor.may_write:
        return None
    latest_first = page.study.notebook.basket()[::-1]
    if latest_first.empty:
        return [
            html.H2("Basket"),
            widgets.message("Empty. Tick the box beside any sentence to keep it here."),
        ]
    paging = widgets.Paging(page.state, len(latest_first), _PAGE_ROWS)
    pager = widgets.pager(
        paging,
        counted(len(latest_first), "sentence"),
        widgets.download("CSV", "basket.csv", State()),
        widgets.download("Text with citations", "basket.txt", State()),
    )
    return [html.H2("Basket"), pager, *map(_kept_sentence, latest_first[paging.items].itertuples())]


PANELS = [
    Panel("head", _head, (), lambda page: page.visitor.name),
    Panel("main", _basket, ("page",), notebook_revision),
    Panel("side", _verdicts, (), notebook_revision),
]
DOWNLOADS = {
    "verdicts.csv": _judged,
    "basket.csv": lambda page: with_citations(_notebook(page).basket(), page.study.manifest.corpus),
    "basket.txt": lambda page: citations_text(_notebook(page).basket(), page.study.manifest.corpus),
}
