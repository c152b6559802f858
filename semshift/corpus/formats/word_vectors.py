"""Word vectors in word2vec's format, as text or binary."""

from collections.abc import Iterator
from itertools import chain, islice, takewhile
from typing import IO

import numpy as np

from semshift.corpus.files.sources import Source
from semshift.errors import SemshiftError
from semshift.methods.arrays import Array

MOST_READ = 100_000
"""From each file. The commonest words come first in this format."""
_MOST_DIMENSIONS = 10_000


def _binary_rows(file: IO[bytes], count: int, dim: int) -> Iterator[tuple[bytes, Array]]:
    for _ in range(count):
        word = b"".join(takewhile(lambda byte: byte not in (b" ", b""), iter(lambda: file.read(1), None)))
        yield word.strip(), np.frombuffer(file.read(4 * dim), "<f4", dim)


def _text_rows(lines: Iterator[bytes], dim: int) -> Iterator[tuple[bytes, Array]]:
    for line in filter(bytes.strip, lines):
        word, *numbers = line.rsplit(maxsplit=dim)
        yield word.strip(), np.array(numbers, np.float32).reshape(dim)


def read_vectors(source: Source, encoding: str | None) -> dict[str, Array]:
    vectors: dict[str, Array] = {}
    with source.open() as file:
        try:
            first = file.readline(1 << 20)
            header = first.removeprefix(b"\xef\xbb\xbf").split()
            count, dim = map(int, header) if len(header) == 2 else (MOST_READ, len(header) - 1)
            if not 1 < dim <= _MOST_DIMENSIONS:
                raise ValueError(f"{dim} dimensions")
            lines = chain([first] * (len(header) != 2), file)
            for word, vector in islice(
                _binary_rows(file, count, dim) if source.suffix == ".bin" else _text_rows(lines, dim),
                MOST_READ,
            ):
                if not np.isfinite(vector).all():
                    raise ValueError("a number is not finite")
                vectors.setdefault(word.decode(encoding or "utf-8"), vector)
        except ValueError as error:
            raise SemshiftError(
                f"{source.name}, vector {len(vectors) + 1}: this is not word2vec's format ({error}). "
                "Each line needs a word and then its numbers; a binary file's name must end in .bin."
            ) from error
    return vectors
