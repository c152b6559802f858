"""Word vectors in word2vec's format, as text or binary."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO

import numpy as np

from semshift.corpus.files.sources import Source
from semshift.errors import SemshiftError
from semshift.methods.arrays import Array

MOST_READ = 100_000
"""From each file. The commonest words come first in this format."""
_MOST_DIMENSIONS = 10_000
_LONGEST_FIRST_LINE = 1 << 20
_BINARY_FLOAT = np.dtype("<f4")


def _read_binary_word(file: IO[bytes]) -> bytes:
    word = bytearray()
    while (byte := file.read(1)) not in (b" ", b""):
        word += byte
    return bytes(word).strip()


def _binary_rows(file: IO[bytes], count: int, dimensions: int) -> Iterator[tuple[bytes, Array]]:
    for _ in range(count):
        word = _read_binary_word(file)
        numbers = file.read(dimensions * _BINARY_FLOAT.itemsize)
        yield word, np.frombuffer(numbers, _BINARY_FLOAT, dimensions)


def _text_rows(lines: Iterable[bytes], dimensions: int) -> Iterator[tuple[bytes, Array]]:
    for line in lines:
        if line.strip():
            word, *numbers = line.rsplit(maxsplit=dimensions)
            yield word.strip(), np.array(numbers, np.float32).reshape(dimensions)


def _rows(file: IO[bytes], *, is_binary: bool) -> Iterator[tuple[bytes, Array]]:
    """Each word and its vector. The header, "COUNT DIMENSIONS", is optional: GloVe writes none."""
    first_line = file.readline(_LONGEST_FIRST_LINE)
    fields = first_line.removeprefix(codecs.BOM_UTF8).split()
    lines: Iterable[bytes]
    if len(fields) == 2:
        count = int(fields[0])
        dimensions = int(fields[1])
        lines = file
    else:
        count = MOST_READ
        dimensions = len(fields) - 1
        lines = chain([first_line], file)
    if not 1 < dimensions <= _MOST_DIMENSIONS:
        raise ValueError(f"{dimensions} dimensions")
    if is_binary:
        return _binary_rows(file, count, dimensions)
    return _text_rows(lines, dimensions)


def read_vectors(source: Source, encoding: str | None) -> dict[str, Array]:
    """Each word's vector; the first, if the file has a word twice."""
    vectors: dict[str, Array] = {}
    with source.open() as file:
        try:
            rows = _rows(file, is_binary=source.suffix == ".bin")
            for word, vector in islice(rows, MOST_READ):
                if not np.isfinite(vector).all():
                    raise ValueError("a number is not finite")
                vectors.setdefault(word.decode(encoding or "utf-8"), vector)
        except ValueError as error:
            raise SemshiftError(
                f"{source.name}, vector {len(vectors) + 1}: this is not word2vec's format ({error}). "
                "Each line needs a word and then its numbers; a binary file's name must end in .bin."
            ) from error
    return vectors
