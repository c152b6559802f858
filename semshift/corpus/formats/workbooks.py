"""The rows of Excel and OpenDocument workbooks."""

import io
from collections.abc import Iterator
from typing import Any, TypeAlias

from semshift.corpus.files.sources import Source
from semshift.corpus.formats.rows import HEADER_WITHIN, IsHeader, Row, rows_below_header
from semshift.errors import SemshiftError

_Grid: TypeAlias = list[list[Any]]


def _load_sheets(source: Source) -> dict[str, _Grid]:
    from python_calamine import CalamineError, CalamineWorkbook

    grids = {}
    try:
        with source.open() as file:
            workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.read()))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            grids[name] = sheet.to_python(skip_empty_area=False)  # so that rows keep their numbers
    except CalamineError as error:
        raise SemshiftError(
            f"{source.name} is not a workbook that can be read ({error}). Save it again."
        ) from error
    return grids


def _has_header(grid: _Grid, is_header: IsHeader) -> bool:
    return any(is_header([str(cell) for cell in cells]) for cells in grid[:HEADER_WITHIN])


def workbook_rows(source: Source, encoding: str | None, is_header: IsHeader) -> Iterator[Row]:
    """Read every sheet that has the header; a cover sheet or a sheet of notes does not."""
    grids = _load_sheets(source)
    names = [name for name, grid in grids.items() if _has_header(grid, is_header)]
    if not names:
        names = list(grids)[:1]  # so that the message can list its columns
    for name in names:
        prefix = f"sheet {name}, " if len(grids) > 1 else ""
        yield from rows_below_header(iter(grids[name]), is_header, prefix)
