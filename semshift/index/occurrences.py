"""Where each word stands in the stream of tokens. Every count and every line comes from here."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from semshift.index.documents import DocumentIndex
from semshift.index.words import Words
from semshift.methods.arrays import Array, bounds_of, run_holding, runs_of
from semshift.methods.positions import positions_of, uses_by_document
from semshift.methods.vectors.cooccurrence import BREAK
from semshift.store.build import Build
from semshift.store.records import Positions, Stream


class Holders(NamedTuple):
    documents: Array
    """Those that hold a word, ascending."""
    uses: Array
    """How many of its uses each holds."""


class _PeriodCounts(NamedTuple):
    uses: Array
    documents: Array


class Occurrences:
    def __init__(self, build: Build, words: Words, documents: DocumentIndex) -> None:
        self._build = build
        self._words = words
        self._documents = documents
        self.stream = build.part(Stream)
        self._period_counts = lru_cache(maxsize=256)(self._count_by_period)

    def positions(self, number: int) -> Array:
        """Every position of the word, ascending, also in documents that were set aside."""
        part = self._build.part(Positions)
        return positions_of(number, part.starts, part.positions, part.edges)

    def number_at(self, position: int) -> int:
        return int(self.stream.tokens[position])

    def document_of(self, positions: Array) -> Array:
        return run_holding(positions, self.stream.offsets)

    def period_at(self, position: int) -> int:
        [document] = self.document_of(np.array([position]))
        return int(self._documents.part.period[document])

    def holders(self, positions: Array) -> Holders:
        """Of ascending positions."""
        return Holders(*uses_by_document(positions, self.stream.offsets))

    def by_date(self, number: int, period: int | None = None, *, duplicates: bool = True) -> Array:
        """The word's positions in one period or in all, in order of date."""
        part = self._documents.part
        positions = self.positions(number)
        documents, uses = self.holders(positions)
        periods = part.period[documents]
        wanted = periods >= 0 if period is None else periods == period
        if not duplicates:
            wanted &= part.original[documents] < 0
        kept = np.flatnonzero(wanted)
        kept = kept[np.argsort(part.first_day[documents[kept]], kind="stable")]
        return positions[runs_of(bounds_of(uses)[kept], uses[kept])]

    def _count_by_period(self, number: int) -> _PeriodCounts:
        documents, uses = self.holders(self.positions(number))
        return _PeriodCounts(self._documents.by_period(documents, uses), self._documents.by_period(documents))

    def frequency(self, number: int) -> pd.DataFrame:
        counts = self._period_counts(number)
        tokens = self._documents.period_tokens
        return pd.DataFrame(
            {
                "period": self._build.manifest.labels,
                "count": counts.uses,
                "documents": counts.documents,
                "per_million": 1e6 * counts.uses / np.where(tokens > 0, tokens, np.nan),
            }
        )

    def around(self, positions: Array, reach: int) -> list[tuple[str, ...]]:
        """The words within `reach` of each position, in its document."""
        documents = self.document_of(positions)
        starts = self.stream.offsets[documents, None]
        stops = self.stream.offsets[documents + 1, None]
        places = positions[:, None] + np.r_[-reach:0, 1 : reach + 1]
        inside = (starts <= places) & (places < stops)
        numbers = np.where(inside, self.stream.tokens.take(places, mode="clip"), BREAK)
        words = self._words.spell(numbers.ravel())
        width = 2 * reach
        return [tuple(filter(None, words[first : first + width])) for first in range(0, len(words), width)]
