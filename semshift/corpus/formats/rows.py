"""The rows of a table, whichever format holds it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, repeat
from typing import Any, NamedTuple, TypeAlias

HEADER_WITHIN = 30
"""Rows in which to look for the header, below any title."""

_ROWS_GUESSED_FROM = 5
_PROSE_CHARACTERS = 40
"""A cell this long is no column's name."""
_SPILT = "it has more cells than the header. Put quotation marks round its text."

IsHeader: TypeAlias = Callable[[Sequence[str]], Any]
"""Gives something true for the names of a usable header."""


class Row(NamedTuple):
    place: str
    """Where it is in its file: "row 212"."""
    cells: dict[str, Any]
    fault: str = ""


def _likeliest_header(head: list[list[str]]) -> list[str]:
    def count_names(cells: list[str]) -> int:
        return sum(0 < len(cell) < _PROSE_CHARACTERS for cell in cells)

    return max(head[:_ROWS_GUESSED_FROM], key=count_names, default=[])


def _distinct_names(header: list[str]) -> list[str]:
    """A repeated name gets its column's number: "text (3)"."""
    names = []
    for at, name in enumerate(header):
        if name and name in header[:at]:
            names.append(f"{name} ({at + 1})")
        else:
            names.append(name)
    return names


def rows_below_header(grid: Iterator[Sequence[Any]], is_header: IsHeader, prefix: str = "") -> Iterator[Row]:
    """Find the header, and name the cells of each row below it. `prefix` begins each row's place."""
    head = []
    for cells in islice(grid, HEADER_WITHIN):
        header = [str(cell).strip() for cell in cells]
        head.append(header)
        if is_header(header):
            break
    else:
        # No usable header: show the likeliest one, so that the message can list its columns.
        yield Row(f"{prefix}row 1", dict.fromkeys(_likeliest_header(head), "?"))
        return

    names = _distinct_names(header)
    for number, cells in enumerate(grid, len(head) + 1):
        if list(cells) == header:  # files joined end to end repeat their header
            continue
        padded = chain(cells, repeat(""))
        named = {name: cell for name, cell in zip(names, padded, strict=False) if name}
        has_spilt = any(str(cell).strip() for cell in cells[len(names) :])
        yield Row(f"{prefix}row {number}", named, _SPILT if has_spilt else "")
