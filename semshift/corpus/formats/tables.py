"""Documents from a table with a column of texts and a column of dates."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import pandas as pd

from semshift.corpus.document import Document
from semshift.corpus.files.sources import Source
from semshift.corpus.formats.columns import Columns, MissingColumnError, match_columns
from semshift.corpus.formats.delimited import delimited_rows
from semshift.corpus.formats.json_records import json_rows
from semshift.corpus.formats.parquet import parquet_rows
from semshift.corpus.formats.rows import IsHeader, Row
from semshift.corpus.formats.workbooks import workbook_rows
from semshift.settings import Settings

ROW_READERS = {
    **dict.fromkeys([".csv", ".tsv", ".tab", ".txt"], delimited_rows),
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], workbook_rows),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], json_rows),
    ".parquet": parquet_rows,
}
_ROWS_TRIED = 100
"""If none of so many rows has a text and a date, the table is given up."""


def read_rows(source: Source, encoding: str | None, is_header: IsHeader) -> Iterator[Row]:
    return ROW_READERS[source.suffix](source, encoding, is_header)


def as_text(cell: Any) -> str:
    """A cell as its author saw it: 1850.0 is 1850, and a missing value is empty."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, list):
        return " ".join(map(as_text, cell))
    if cell is None or pd.isna(cell) is True:  # for an array, `isna` gives an array
        return ""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell)


def _is_blank(cells: dict[str, str]) -> bool:
    return not any(cell and not cell.isspace() for cell in cells.values())


def _document_of(cells: dict[str, str], columns: Columns, origin: str, fault: str) -> Document:
    """The cells that are left after the text, the date and the id are the metadata."""
    text = cells.pop(columns.text)
    date = cells.pop(columns.date).strip()
    document_id = cells.pop(columns.id or "", "").strip()
    return Document(text, date, origin, document_id, cells, fault)


def _documents(
    table_name: str, rows: Iterable[Row], settings: Settings, read_as: dict[str, str]
) -> Iterator[Document]:
    # Records need not all have the same keys, so the columns are matched for each set of names.
    columns_by_names: dict[tuple[str, ...], Columns | None] = {}
    any_matched = False
    for count, row in enumerate(rows, 1):
        cells = {name: as_text(cell) for name, cell in row.cells.items()}
        if not row.fault and _is_blank(cells):
            continue
        names = tuple(cells)
        if names in columns_by_names:
            columns = columns_by_names[names]
        else:
            columns = match_columns(names, settings)
            columns_by_names[names] = columns
            if columns:
                any_matched = True
                read_as["text column"] = columns.text
                read_as["date column"] = columns.date

        origin = f"{table_name}, {row.place}"
        if columns:
            yield _document_of(cells, columns, origin, row.fault)
        elif any_matched or count < _ROWS_TRIED:
            yield Document(text="", date="", origin=origin, fault=row.fault)  # listed, and set aside
        else:
            break

    most_names = max(columns_by_names, key=len, default=())
    if most_names and not any_matched:
        raise MissingColumnError(table_name, most_names, settings)


def read_table(source: Source, settings: Settings) -> Iterator[Document]:
    rows = read_rows(source, settings.encoding, partial(match_columns, settings=settings))
    return _documents(str(source.name), rows, settings, source.read_as)


def _frame_rows(frame: pd.DataFrame) -> Iterator[Row]:
    has_named_index = any(frame.index.names)  # it may hold the ids or the dates
    frame = frame.reset_index(drop=not has_named_index)
    names = [str(name) for name in frame.columns]
    for number, cells in enumerate(frame.itertuples(index=False, name=None), 1):
        yield Row(f"row {number}", dict(zip(names, cells, strict=True)))


def read_frame(frame: pd.DataFrame, settings: Settings) -> Iterator[Document]:
    return _documents("The DataFrame", _frame_rows(frame), settings, read_as={})
