"""Opening a source as text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice

import chardet

from semshift.corpus.files.sources import Source
from semshift.errors import SemshiftError

_PIECE_BYTES = 4096
_PIECES_SAMPLED = 40


def _detect_encoding(source: Source) -> str:
    with source.open() as file:
        pieces = iter(partial(file.read, _PIECE_BYTES), b"")
        # ASCII reads the same in most encodings, so it tells nothing.
        telling = (piece for piece in pieces if not piece.isascii())
        sample = b"".join(islice(telling, _PIECES_SAMPLED))
    return chardet.detect(sample, prefer_superset=True)["encoding"] or "utf-8"


@contextmanager
def open_text(source: Source, encoding: str | None) -> Iterator[io.TextIOWrapper]:
    """Open with line ends as they are, so that offsets count the file's characters."""
    encoding = encoding or source.read_as.get("encoding") or _detect_encoding(source)
    source.read_as["encoding"] = encoding
    try:
        with io.TextIOWrapper(source.open(), encoding, newline="") as text:
            yield text
    except UnicodeError as error:
        raise SemshiftError(
            f"Cannot read {source.name} as {encoding} text. "
            "Save it as UTF-8, or name its encoding with --encoding."
        ) from error
