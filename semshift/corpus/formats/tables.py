"""Documents from a table with a column of texts and a column of dates."""

from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd

from semshift.corpus.document import Document
from semshift.corpus.files.sources import Source
from semshift.corpus.formats.columns import Columns, MissingColumnError, match_columns
from semshift.corpus.formats.rows import ROW_READERS, Row
from semshift.settings import Settings


def as_text(cell: Any) -> str:
    """A cell as its author saw it: 1850.0 is 1850, and a missing value is empty."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, list):
        return " ".join(map(as_text, cell))
    if cell is None or pd.isna(cell) is True:
        return ""
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _documents(
    name: str, rows: Iterable[Row], settings: Settings, read_as: dict[str, str]
) -> Iterator[Document]:
    found: dict[tuple[str, ...], Columns | None] = {}
    for count, row in enumerate(rows, 1):
        origin, cells = f"{name}, {row.place}", {key: as_text(cell) for key, cell in row.cells.items()}
        if not row.fault and not any(cell and not cell.isspace() for cell in cells.values()):
            continue
        names = tuple(cells)
        if names not in found:
            found[names] = match = match_columns(names, settings)
            read_as |= {"text column": match.text, "date column": match.date} if match else {}
        if columns := found[names]:
            text, date = cells.pop(columns.text), cells.pop(columns.date).strip()
            yield Document(text, date, origin, cells.pop(columns.id or "", "").strip(), cells, row.fault)
        elif count < 100 or any(found.values()):
            # Records need not all have the same keys: one without a text or a date is set aside.
            yield Document("", "", origin, fault=row.fault)
        else:
            break
    if any(found) and not any(found.values()):
        raise MissingColumnError(name, max(found, key=len), settings)


def read_table(source: Source, settings: Settings) -> Iterator[Document]:
    rows = ROW_READERS[source.suffix](source, settings.encoding, lambda names: match_columns(names, settings))
    return _documents(str(source.name), rows, settings, source.read_as)


def read_frame(frame: pd.DataFrame, settings: Settings) -> Iterator[Document]:
    frame = frame.reset_index(drop=not any(frame.index.names))
    names = [str(name) for name in frame.columns]
    cells = frame.itertuples(index=False, name=None)
    rows = (Row(f"row {number}", dict(zip(names, row, strict=True))) for number, row in enumerate(cells, 1))
    return _documents("The DataFrame", rows, settings, {})
