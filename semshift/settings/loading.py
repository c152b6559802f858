"""From a TOML file, flags or keywords to settings, with the files that they name read in."""

import difflib
import re
import tomllib
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from semshift.errors import SemshiftError
from semshift.settings.settings import LISTS, Settings

_LIST_SUFFIXES = (".txt", ".csv", ".tsv")
_SEPARATOR = re.compile(r"\s*[\t,;=]\s*")


def _read_lines(path: Path) -> list[str]:
    """Without empty lines and comments."""
    import chardet

    try:
        content = path.read_bytes()
        encoding = chardet.detect(content, max_bytes=len(content) + 1)["encoding"]
        text = content.decode(encoding or "utf-8")
    except (OSError, ValueError) as error:
        raise SemshiftError(f"Cannot read {path}: {error}. Check the path.") from error
    return [line.strip() for line in text.splitlines() if line.strip(" ,;\t") and not line.startswith("#")]


def _read_spelling_map(path: Path) -> dict[str, str]:
    standard_of = {}
    for line in _read_lines(path):
        separator = _SEPARATOR if _SEPARATOR.search(line) else r"\s+"
        spellings = re.split(separator, line.replace('"', "").rstrip(",;"))
        if len(spellings) != 2:
            raise SemshiftError(
                f'{path}: cannot read "{line[:60]}". '
                "Write a variant and its standard spelling, as in: vpon, upon"
            )
        variant, standard = spellings
        standard_of[variant] = standard
    return standard_of


def _read_list(given: Any, folder: Path) -> list[Any]:
    """Each entry is a word, or a file of them."""
    entries = given if isinstance(given, list | tuple | set) else [given]
    words: list[Any] = []
    for entry in entries:
        if isinstance(entry, Path) or str(entry).lower().endswith(_LIST_SUFFIXES):
            words += _read_lines(folder / entry)
        else:
            words.append(entry)
    return words


def _with_files_read(given: dict[str, Any], folder: Path) -> dict[str, Any]:
    """A study keeps the lists themselves, so that it never depends on a file outside it."""
    values = {name.replace("-", "_"): value for name, value in given.items() if value is not None}
    for name in values.keys() & LISTS:
        values[name] = _read_list(values[name], folder)
    if isinstance(values.get("spelling_map"), str | Path):
        values["spelling_map"] = _read_spelling_map(folder / values["spelling_map"])
    return values


def _read_config(path: Path) -> dict[str, Any]:
    try:
        given = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise SemshiftError(f"Cannot read the settings in {path}: {error}. Check --config.") from error
    return _with_files_read(given, path.parent)


def _explain(error: ValidationError) -> str:
    fault = error.errors()[0]
    name = str(fault["loc"][0])
    if name in Settings.model_fields:
        cause = fault["msg"].removeprefix("Value error, ")
        return f"The setting {name} cannot be {fault['input']!r}. {cause}."
    [nearest] = difflib.get_close_matches(name, Settings.model_fields, n=1, cutoff=0)
    return f"There is no setting called {name}. Did you mean {nearest}?"


def make_settings(config: str | Path | None = None, **given: Any) -> Settings:
    """Combine a TOML file with keywords, which win. `None` means not given."""
    values = _read_config(Path(config)) if config else {}
    values |= _with_files_read(given, Path())
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        raise SemshiftError(_explain(error)) from None
