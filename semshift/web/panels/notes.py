"""Beside a word: its verdict and its notes."""

from typing import Any

from dash import html

from semshift.notebook import LONGEST_NOTE, VERDICTS
from semshift.web import widgets
from semshift.web.page import Page
from semshift.web.panels.choosing import open_word

_INVITATION = "A note for the team"


def notebook_revision(page: Page) -> tuple[int, str] | None:
    """The `progress` of a panel that shows the notebook."""
    if not page.visitor.may_write:
        return None
    return page.study.notebook.revision(), page.visitor.name


def _verdict_button(word: str, verdict: str, standing: str) -> html.Button:
    is_pressed = verdict == standing
    about = {
        "data-action": "judge",
        "data-word": word,
        "data-text": "" if is_pressed else verdict,  # a second click takes it back
        "aria-pressed": "true" if is_pressed else "false",
    }
    return html.Button(verdict, **about)


def _verdicts(page: Page, word: str) -> list[Any]:
    history = page.study.notebook.verdict_history(word).to_dict("records")
    standing = history[-1]["verdict"] if history else ""
    buttons = [_verdict_button(word, verdict, standing) for verdict in VERDICTS]
    by_author = {row["author"]: row["verdict"] for row in history}
    opinions = "; ".join(f"{author}: {verdict}" for author, verdict in by_author.items() if verdict)
    label = {"aria-label": "Verdict"}
    return [
        html.Div([html.H2("Verdict"), *buttons], className="verdicts", role="group", **label),
        widgets.note(opinions),
    ]


def _note(page: Page, note: Any) -> html.Div:
    signature: list[Any] = [f"{note.author} · {note.saved} UTC "]
    if note.author == page.visitor.name:
        signature.append(widgets.button("Remove", "unnote", note.key, "quiet"))
    return html.Div([html.P(note.note), html.Cite(signature)], className="entry")


def _draft(word: str) -> html.Div:
    about = {"data-draft": word, "aria-label": _INVITATION}
    field = html.Textarea(rows=2, maxLength=LONGEST_NOTE, placeholder=_INVITATION, **about)
    save = html.Button("Save", **{"data-action": "note", "data-word": word})
    return widgets.row(field, save, kind="draft")


def word_notes(page: Page) -> Any:
    if not page.visitor.may_write:
        return None
    word = open_word(page)
    notes = [_note(page, note) for note in page.study.notebook.notes(word).itertuples()]
    return [*_verdicts(page, word), *notes, _draft(word)]
