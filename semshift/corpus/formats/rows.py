"""The rows of a table, from each format that holds one."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import IO, Any, NamedTuple
from zipfile import ZipExtFile

import pyarrow.parquet as pq

from semshift.corpus.document import LONGEST_DOCUMENT
from semshift.corpus.files.sources import Source, open_text
from semshift.errors import SemshiftError

HEADER_WITHIN = 30
"""Rows in which to look for the header, below any title."""
_SEPARATORS = ",;\t|"
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')

_JSON_CHUNK = 1 << 22
_RECORD_A_LINE = re.compile(r"\{.*\}\s*\n\s*\{")
_BETWEEN_ITEMS = re.compile(r"[\s,]*")

IsHeader = Callable[[Sequence[str]], Any]


class Row(NamedTuple):
    place: str
    cells: dict[str, Any]
    fault: str = ""


def _named(grid: Iterator[Sequence[Any]], is_header: IsHeader, prefix: str = "") -> Iterator[Row]:
    """Find the header, and name the cells of each row below it."""
    head = []
    numbered = enumerate(grid, 1)
    for _, cells in islice(numbered, HEADER_WITHIN):
        head.append([str(cell).strip() for cell in cells])
        if is_header(head[-1]):
            break
    else:
        # No usable header: show the likeliest one, so that the message can list its columns.
        names = max(head[:5], key=lambda cells: sum(0 < len(cell) < 40 for cell in cells), default=[])
        yield Row(f"{prefix}row 1", dict.fromkeys(names, "?"))
        return
    names = [
        name if name not in head[-1][:at] else name and f"{name} ({at + 1})"
        for at, name in enumerate(head[-1])
    ]
    for number, cells in numbered:
        if list(cells) != head[-1]:  # files joined end to end repeat their header
            row = {
                name: cell for name, cell in zip(names, chain(cells, [""] * len(names)), strict=False) if name
            }
            spilt = any(str(cell).strip() for cell in cells[len(names) :])
            fault = "it has more cells than the header. Put quotation marks round its text." if spilt else ""
            yield Row(f"{prefix}row {number}", row, fault)


def _one_row_a_line(lines: list[str]) -> bool:
    """Tab-separated files are often unquoted, and there a stray quote must not merge rows."""
    tabs = [line.count("\t") for line in lines if line.strip()]
    return len(set(tabs[tabs.index(max(tabs)) :])) == 1


def _split_tabs(line: str) -> list[str]:
    cells = line.rstrip("\r\n").split("\t")
    return [match[1].replace('""', '"') if (match := _QUOTED.fullmatch(cell)) else cell for cell in cells]


def delimited_rows(source: Source, encoding: str | None, is_header: IsHeader) -> Iterator[Row]:
    csv.field_size_limit(2**31 - 1)
    with open_text(source, encoding) as file:
        head = list(islice(file, 1000))

        def fit(separator: str) -> tuple[bool, int]:
            rows = [next(csv.reader([line], delimiter=separator), []) for line in head[:HEADER_WITHIN]]
            return any(is_header(row) for row in rows), len(rows[0]) if rows else 0

        separator = max(_SEPARATORS, key=fit)
        if separator == "\t" and _one_row_a_line(head):
            yield from _named(map(_split_tabs, chain(head, file)), is_header)
            return
        reader = csv.reader(
            chain(head, file), delimiter=separator, skipinitialspace=separator != "\t", strict=True
        )
        try:
            yield from _named(reader, is_header)
        except csv.Error as error:
            raise SemshiftError(
                f"{source.name}, line {reader.line_num} or above: a quotation mark opens a cell and does not "
                'close it. Put such a text in quotation marks and double the ones inside ("").'
            ) from error


def sheet_rows(source: Source, encoding: str | None, is_header: IsHeader) -> Iterator[Row]:
    """Read every sheet that has the header; a cover sheet or a sheet of notes does not."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with source.open() as file:
            book = CalamineWorkbook.from_filelike(io.BytesIO(file.read()))
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            for name in book.sheet_names
        }
    except CalamineError as error:
        raise SemshiftError(
            f"{source.name} is not a workbook that can be read ({error}). Save it again."
        ) from error
    usable = [
        name
        for name, grid in sheets.items()
        if any(is_header(list(map(str, row))) for row in grid[:HEADER_WITHIN])
    ]
    for name in usable or list(sheets)[:1]:
        yield from _named(iter(sheets[name]), is_header, f"sheet {name}, " if len(sheets) > 1 else "")


def _record(place: str, record: Any) -> Row:
    if not isinstance(record, dict):
        return Row(place, {}, 'it is not a record. Write {"date": "1943", "text": "..."}.')
    nested = [inner for inner in record.values() if isinstance(inner, dict)]
    flat = {name: value for inner in nested for name, value in inner.items()}
    return Row(place, flat | {name: value for name, value in record.items() if not isinstance(value, dict)})


def _json_lines(source: Source, encoding: str | None) -> Iterator[Row]:
    with open_text(source, encoding) as file:
        for number, line in enumerate(file, 1):
            try:
                if line.strip():
                    yield _record(f"line {number}", json.loads(line, strict=False))
            except (ValueError, RecursionError) as error:
                yield Row(f"line {number}", {}, f"it is not JSON ({error}). Write one record on each line.")


def _array_items(text: str, file: IO[str]) -> Iterator[Any]:
    """The items of a JSON array whose opening bracket is read, one in memory at a time."""
    decoder, at, count = json.JSONDecoder(strict=False), 0, 0
    while True:
        at = _BETWEEN_ITEMS.match(text, at).end()  # type: ignore[union-attr]
        if text.startswith("]", at):
            return
        try:
            item, at = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            if len(text) - at > 2 * LONGEST_DOCUMENT or not (
                more := file.read(max(_JSON_CHUNK, len(text) - at))
            ):
                raise ValueError(f"record {count + 1}: {error.msg}") from None
            text, at = text[at:] + more, 0
        else:
            count += 1
            yield item


def json_rows(source: Source, encoding: str | None, is_header: IsHeader) -> Iterator[Row]:
    """Read records one to a line or in a list, bare or under a key; or columns as pandas writes them."""
    try:
        with open_text(source, encoding) as file:
            text = file.read(_JSON_CHUNK).lstrip()
            if text.startswith("["):
                yield from (
                    _record(f"record {at}", record)
                    for at, record in enumerate(_array_items(text[1:], file), 1)
                )
                return
            if source.suffix != ".json" or _RECORD_A_LINE.match(text):
                yield from _json_lines(source, encoding)
                return
            content = json.loads(text + file.read(), strict=False)
    except (ValueError, RecursionError) as error:
        if "Extra data" not in str(error):
            raise SemshiftError(f"{source.name} is not valid JSON ({error}). Mend it there.") from error
        yield from _json_lines(source, encoding)
        return
    if isinstance(content, dict):
        if not is_header(list(content)):
            lists = [value for value in content.values() if isinstance(value, list)]
            content = max(lists, key=len, default=[content])
        elif all(isinstance(column, list | dict) for column in content.values()):
            columns = [column.values() if isinstance(column, dict) else column for column in content.values()]
            content = [dict(zip(content, cells, strict=True)) for cells in zip(*columns, strict=False)]
    for number, record in enumerate(content if isinstance(content, list) else [content], 1):
        yield _record(f"record {number}", record)


def parquet_rows(source: Source, encoding: str | None, is_header: IsHeader) -> Iterator[Row]:
    try:
        with source.open() as file:
            seekable = (
                file if file.seekable() and not isinstance(file, ZipExtFile) else io.BytesIO(file.read())
            )
            batches = pq.ParquetFile(seekable, buffer_size=1 << 20, pre_buffer=False).iter_batches(
                256, use_threads=False
            )
            for number, cells in enumerate(chain.from_iterable(batch.to_pylist() for batch in batches), 1):
                yield Row(f"row {number}", cells)
    except (ValueError, OSError) as error:
        raise SemshiftError(
            f"{source.name} is not a whole Parquet file ({error}). Copy or export it again."
        ) from error


ROW_READERS = {
    **dict.fromkeys([".csv", ".tsv", ".tab", ".txt"], delimited_rows),
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], sheet_rows),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], json_rows),
    ".parquet": parquet_rows,
}
