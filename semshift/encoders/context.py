"""The study's own context vectors as an encoder: instant and offline, but rougher."""

from collections.abc import Sequence

import numpy as np

from semshift.encoders.encoder import Passage
from semshift.methods.arrays import Array, unit_length
from semshift.progress import Advance, ignore

REACH = 8
"""The words on each side that a passage's `around` holds."""


class ContextEncoder:
    revision: str | None = None

    def __init__(self, words: Sequence[str], vectors: Array) -> None:
        self._row_of = {word: row for row, word in enumerate(words)}
        self._vectors = vectors

    def _sum(self, words: Sequence[str]) -> Array:
        rows = [self._row_of[word] for word in words if word in self._row_of]
        return self._vectors[rows].sum(axis=0)

    def encode(self, passages: Sequence[Passage], advance: Advance = ignore) -> Array:
        sums = np.array([self._sum(passage.around) for passage in passages])
        advance(len(passages))
        return unit_length(sums)
