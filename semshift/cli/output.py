"""Printing results, for people and as JSON."""

import json
import math
from collections.abc import Iterable, Sequence
from typing import Any

from semshift.progress import printable

_WIDTH_WITHOUT_TERMINAL = 160


def say(text: str = "") -> None:
    print(printable(text), flush=True)


def _plain(value: Any) -> Any:
    """The value in the types that JSON has. NaN and the infinities become None."""
    # DataFrames and arrays are known by their attributes, so that --help need not import pandas.
    if hasattr(value, "columns"):
        return _plain(value.to_dict("records"))
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value


def print_json(result: Any) -> None:
    print(json.dumps(_plain(result), indent=1, allow_nan=False))


def _cell(value: Any) -> str:
    value = _plain(value)
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.3f}"
    if type(value) is int:  # not isinstance, which would print True as 1
        return f"{value:,}"
    words = printable(str(value)).split()
    return " ".join(words)


def _is_number(value: Any) -> bool:
    return isinstance(_plain(value), int | float)


def print_table(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> None:
    """A column that holds any number is aligned to the right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    body = [list(row) for row in rows]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, name in enumerate(header):
        has_numbers = any(_is_number(row[column]) for row in body)
        table.add_column(name, justify="right" if has_numbers else "left", overflow="fold")
    for row in body:
        cells = [_cell(value) for value in row]
        table.add_row(*cells)

    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = _WIDTH_WITHOUT_TERMINAL
    console.print(table)
    say()
