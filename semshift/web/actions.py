"""What a visitor can change: the notebook, and the queue of jobs."""

from collections.abc import Callable
from typing import Any

import flask
from pydantic import BaseModel, ConfigDict, Field

from semshift.web.page import Page
from semshift.web.state import check_list

_LONGEST_NAME = 60


class Command(BaseModel):
    model_config = ConfigDict(str_max_length=1000)

    action: str
    word: str = ""
    key: str = ""
    text: str = Field("", max_length=500_000)


def _keep(page: Page, command: Command) -> None:
    word = page.study.find(command.word)
    page.study.notebook.keep(word, page.study.line(command.key, word), page.visitor.name)


def _drop(page: Page, command: Command) -> None:
    page.study.notebook.drop(command.key, page.visitor.name)


def _judge(page: Page, command: Command) -> None:
    page.study.notebook.judge(page.study.find(command.word), command.text, page.visitor.name)


def _add_note(page: Page, command: Command) -> None:
    page.study.notebook.add_note(page.study.find(command.word), command.text, page.visitor.name, command.key)


def _remove_note(page: Page, command: Command) -> None:
    page.study.notebook.remove_note(command.key, page.visitor.name)


def _save_list(page: Page, command: Command) -> str:
    check_list(command.text)
    return page.study.notebook.save_list(command.text)


def _rename(page: Page, command: Command) -> None:
    flask.session["name"] = " ".join(command.text.split())[:_LONGEST_NAME]
    flask.session.permanent = True


def _cancel(page: Page, command: Command) -> None:
    page.jobs.cancel(command.key)


def _forget(page: Page, command: Command) -> None:
    page.jobs.forget(command.key)


_ACTIONS: dict[str, Callable[[Page, Command], Any]] = {
    "keep": _keep,
    "drop": _drop,
    "judge": _judge,
    "note": _add_note,
    "unnote": _remove_note,
    "list": _save_list,
    "rename": _rename,
    "cancel": _cancel,
    "forget": _forget,
}


def act(page: Page, command: Command) -> Any:
    """Doing the same thing twice does no harm, so the browser may retry."""
    if not page.visitor.may_write:
        flask.abort(403, "This server is read-only: it keeps no notes or long lists.")
    if command.action not in _ACTIONS:
        flask.abort(400)
    return _ACTIONS[command.action](page, command)
