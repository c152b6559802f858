"""The rows of CSV files, with commas, semicolons, tabs or bars between the cells."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice

from semshift.corpus.files.sources import Source
from semshift.corpus.files.text import open_text
from semshift.corpus.formats.rows import HEADER_WITHIN, IsHeader, Row, rows_below_header
from semshift.errors import SemshiftError

_SEPARATORS = ",;\t|"
_HEAD_LINES = 1000
_LONGEST_CELL = 2**31 - 1
"""The most that `csv` allows on every platform. Its default is shorter than a book."""
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


def _choose_separator(head: list[str], is_header: IsHeader) -> str:
    """One that gives a header; among equals, the one that cuts the first line into most cells."""

    def fit(separator: str) -> tuple[bool, int]:
        rows = [next(csv.reader([line], delimiter=separator), []) for line in head[:HEADER_WITHIN]]
        gives_header = any(is_header(row) for row in rows)
        width = len(rows[0]) if rows else 0
        return gives_header, width

    return max(_SEPARATORS, key=fit)


def _has_one_row_a_line(lines: list[str]) -> bool:
    """Whether the lines below any title all have as many tabs."""
    tab_counts = [line.count("\t") for line in lines if line.strip()]
    most = max(tab_counts)
    below_title = tab_counts[tab_counts.index(most) :]
    return all(count == most for count in below_title)


def _split_at_tabs(line: str) -> list[str]:
    cells = []
    for cell in line.rstrip("\r\n").split("\t"):
        quoted = _QUOTED.fullmatch(cell)
        cells.append(quoted[1].replace('""', '"') if quoted else cell)
    return cells


def delimited_rows(source: Source, encoding: str | None, is_header: IsHeader) -> Iterator[Row]:
    csv.field_size_limit(_LONGEST_CELL)
    with open_text(source, encoding) as file:
        head = list(islice(file, _HEAD_LINES))
        lines = chain(head, file)
        separator = _choose_separator(head, is_header)
        # Tab-separated files are often unquoted, and there a stray quote must not merge rows.
        if separator == "\t" and _has_one_row_a_line(head):
            yield from rows_below_header(map(_split_at_tabs, lines), is_header)
            return
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t", strict=True)
        try:
            yield from rows_below_header(reader, is_header)
        except csv.Error as error:
            raise SemshiftError(
                f"{source.name}, line {reader.line_num} or above: "
                "a quotation mark opens a cell and does not close it. "
                'Put such a text in quotation marks and double the ones inside ("").'
            ) from error
