"""The rows of JSON and JSON Lines files."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any

from semshift.corpus.document import LONGEST_DOCUMENT
from semshift.corpus.files.sources import Source
from semshift.corpus.files.text import open_text
from semshift.corpus.formats.rows import IsHeader, Row
from semshift.errors import SemshiftError

_CHUNK_CHARACTERS = 1 << 22
_LONGEST_RECORD = 2 * LONGEST_DOCUMENT
_WHITESPACE = " \t\n\r"
_RECORD_A_LINE = re.compile(r"\{.*\}\s*\n\s*\{")
_BETWEEN_ITEMS = re.compile(r"[\s,]*")
_DECODER = json.JSONDecoder(strict=False)  # people leave raw tabs and line ends in their texts


def _row_of(place: str, record: Any) -> Row:
    """The fields of an inner record count as the record's, unless it has one of that name."""
    if not isinstance(record, dict):
        return Row(place, {}, 'it is not a record. Write {"date": "1943", "text": "..."}.')
    inner = {}
    outer = {}
    for name, value in record.items():
        if isinstance(value, dict):
            inner.update(value)
        else:
            outer[name] = value
    return Row(place, inner | outer)


def _numbered_rows(records: Iterable[Any]) -> Iterator[Row]:
    for number, record in enumerate(records, 1):
        yield _row_of(f"record {number}", record)


def _rows_of_lines(source: Source, encoding: str | None) -> Iterator[Row]:
    with open_text(source, encoding) as file:
        for number, line in enumerate(file, 1):
            if line.isspace():
                continue
            place = f"line {number}"
            try:
                record = json.loads(line, strict=False)
            except (ValueError, RecursionError) as error:
                yield Row(place, {}, f"it is not JSON ({error}). Write one record on each line.")
            else:
                yield _row_of(place, record)


def _array_items(text: str, file: IO[str]) -> Iterator[Any]:
    """The items of an array, one in memory at a time. `text` is what was read after its opening bracket."""
    at = 0
    count = 0
    while True:
        at = _BETWEEN_ITEMS.match(text, at).end()  # type: ignore[union-attr]
        if text.startswith("]", at):
            if text[at + 1 :].strip() or file.read(_CHUNK_CHARACTERS).strip():
                raise ValueError(f"the list ends after record {count}, but the file goes on")
            return
        try:
            item, at = _DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            # The item may only be cut off. Doubling what is held keeps the retries few.
            held = len(text) - at
            more = file.read(max(_CHUNK_CHARACTERS, held)) if held <= _LONGEST_RECORD else ""
            if not more:
                raise ValueError(f"record {count + 1}: {error.msg}") from None
            text = text[at:] + more
            at = 0
        else:
            count += 1
            yield item


def _records_from_columns(columns: dict[str, Any]) -> list[dict[str, Any]]:
    """pandas writes a column as a list of cells, or as cells by their row's label."""
    cell_lists = [column.values() if isinstance(column, dict) else column for column in columns.values()]
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*cell_lists, strict=False)]


def _records_in(content: Any, is_header: IsHeader) -> list[Any]:
    """The records of a file that is one value: a list of them, bare or under a key; columns; or just one."""
    if isinstance(content, list):
        return content
    if not isinstance(content, dict):
        return [content]
    if not is_header(list(content)):
        lists = [value for value in content.values() if isinstance(value, list)]
        return max(lists, key=len, default=[content])
    if all(isinstance(value, list | dict) for value in content.values()):
        return _records_from_columns(content)
    return [content]


def _goes_on_after_first_value(text: str) -> bool:
    text = text.strip(_WHITESPACE)
    try:
        _, end = _DECODER.raw_decode(text)
    except json.JSONDecodeError:
        return False
    return end < len(text)


def _whole_file_records(text: str, is_header: IsHeader) -> list[Any] | None:
    """None if the file holds several values, and so is JSON Lines under another name."""
    try:
        content = json.loads(text, strict=False)
    except json.JSONDecodeError:
        if _goes_on_after_first_value(text):
            return None
        raise
    return _records_in(content, is_header)


def json_rows(source: Source, encoding: str | None, is_header: IsHeader) -> Iterator[Row]:
    """Read records one to a line or in a list, bare or under a key; or columns as pandas writes them."""
    records = None
    try:
        with open_text(source, encoding) as file:
            head = file.read(_CHUNK_CHARACTERS).lstrip()
            if head.startswith("["):
                yield from _numbered_rows(_array_items(head[1:], file))
                return
            if source.suffix == ".json" and not _RECORD_A_LINE.match(head):
                records = _whole_file_records(head + file.read(), is_header)
    except (ValueError, RecursionError) as error:
        raise SemshiftError(f"{source.name} is not valid JSON ({error}). Mend it there.") from error
    if records is None:
        yield from _rows_of_lines(source, encoding)
    else:
        yield from _numbered_rows(records)
