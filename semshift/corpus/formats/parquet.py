"""The rows of Parquet files."""

import io
from collections.abc import Iterator
from itertools import chain
from typing import IO
from zipfile import ZipExtFile

import pyarrow.parquet as pq

from semshift.corpus.files.sources import Source
from semshift.corpus.formats.rows import IsHeader, Row
from semshift.errors import SemshiftError

_BUFFER_BYTES = 1 << 20
_ROWS_A_BATCH = 256


def _seekable(file: IO[bytes]) -> IO[bytes]:
    # A member of a zip can seek, but only by unpacking itself again from the start.
    if file.seekable() and not isinstance(file, ZipExtFile):
        return file
    return io.BytesIO(file.read())


def parquet_rows(source: Source, encoding: str | None, is_header: IsHeader) -> Iterator[Row]:
    try:
        with source.open() as file:
            table = pq.ParquetFile(_seekable(file), buffer_size=_BUFFER_BYTES, pre_buffer=False)
            batches = table.iter_batches(_ROWS_A_BATCH, use_threads=False)
            records = chain.from_iterable(batch.to_pylist() for batch in batches)
            for number, cells in enumerate(records, 1):
                yield Row(f"row {number}", cells)
    except (ValueError, OSError) as error:
        raise SemshiftError(
            f"{source.name} is not a whole Parquet file ({error}). Copy or export it again."
        ) from error
