"""Options that several commands share. Settings become flags from their one definition."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from semshift.settings import LISTS, Settings

Command = TypeVar("Command", bound=Callable[..., None])

CorpusPaths = Annotated[
    list[Path],
    typer.Argument(
        metavar="CORPUS...",
        help="Files, folders or archives of dated texts.",
        show_default=False,
    ),
]
StudyPath = Annotated[
    Path,
    typer.Argument(metavar="STUDY", help="A folder made by semshift build.", show_default=False),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Between = Annotated[
    tuple[str, str] | None,
    typer.Option(metavar="A B", help="Two periods, by label or by a date in them."),
]

UNITS = ("keep_case", "lemmas", "by_pos", "spelling_map", "phrases", "stop_words")
"""The settings that decide what counts as a word."""
MEASURING = ("min_count", "window", "dim", "subsample", "seed", "workers")
"""The settings for building word vectors."""

_REPEATABLE = (*LISTS, "where")


def _flag(name: str, kind: Any, description: str | None) -> inspect.Parameter:
    """It defaults to None, so that a flag that was left out overrides nothing."""
    option = typer.Option(help=description, show_default=False)
    annotation = Annotated[kind | None, option]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def _setting_flag(name: str) -> inspect.Parameter:
    field = Settings.model_fields[name]
    if name in _REPEATABLE:
        return _flag(name, list[str], field.description)
    if name == "spelling_map":
        return _flag(name, Path, field.description)
    return _flag(name, field.annotation, field.description)


def with_settings(*names: str) -> Callable[[Command], Command]:
    """Give a command's **settings a flag for each of these settings, and --config."""

    def decorate(command: Command) -> Command:
        declared = inspect.signature(command).parameters.values()
        parameters = [parameter for parameter in declared if parameter.kind is not parameter.VAR_KEYWORD]
        parameters.append(_flag("config", Path, "A TOML file of settings. Flags override it."))
        for name in dict.fromkeys(names):  # once each, in order
            parameters.append(_setting_flag(name))
        # Typer reads a command's options from its signature.
        command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        return command

    return decorate
