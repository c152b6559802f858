"""A word's concordance lines: chosen, counted, sorted, and quoted a page at a time."""

from collections.abc import Collection, Mapping
from typing import Literal, get_args

import numpy as np
import pandas as pd

from semshift.errors import SemshiftError
from semshift.index.index import Index
from semshift.methods.arrays import Array, bounds_of, run_holding
from semshift.methods.positions import pairs_within
from semshift.methods.vectors.cooccurrence import BREAK

Order = Literal["date", "left", "right"]
_SORTED_WORDS = 3


class Lines:
    """With a second word there is a line for each pair, as the context counts have it."""

    def __init__(self, index: Index, positions: Array, seconds: Array | None = None) -> None:
        """The `positions` ascend, and `seconds` holds that of the second word in each line."""
        self._index = index
        self._positions = positions
        self._seconds = seconds
        self._holders = index.occurrences.holders(positions)
        self.documents = len(self._holders.documents)

    def __len__(self) -> int:
        return len(self._positions)

    def _by_date(self, wanted: range) -> Array:
        """Only the documents are sorted: each brings its lines along."""
        documents, uses = self._holders
        order = np.argsort(self._index.documents.part.first_day[documents], kind="stable")
        first_ranks = bounds_of(uses[order])
        ranks = np.arange(wanted.start, wanted.stop)
        turn = run_holding(ranks, first_ranks)
        first_lines = bounds_of(uses)[order[turn]]
        return first_lines + ranks - first_ranks[turn]

    def _document_edges(self, direction: int) -> Array:
        """For each line, the last position of its document in this direction."""
        offsets = self._index.occurrences.stream.offsets
        documents, uses = self._holders
        edges = offsets[documents + 1] - 1 if direction > 0 else offsets[documents]
        return np.repeat(edges, uses)

    def _words_at(self, positions: Array, edges: Array, step: int) -> Array:
        """The word `step` places from each position, or a break where its document has ended."""
        places = positions + step
        words = self._index.occurrences.stream.tokens.take(places, mode="clip")
        words[places > edges if step > 0 else places < edges] = BREAK
        return words

    def _by_words(self, wanted: range, direction: int) -> Array:
        """Word numbers are in alphabetical order.

        Each word further out narrows the lines to those that may still fall on the page, so two
        million are never sorted.
        """
        edges = self._document_edges(direction)
        keys = self._words_at(self._positions, edges, direction)
        ends = np.array([wanted.start, wanted.stop - 1])  # the page's first and last rank
        lowest, highest = np.searchsorted(np.cumsum(np.bincount(keys)), ends, side="right").tolist()
        lines = np.flatnonzero((lowest <= keys) & (keys <= highest))
        ends -= np.count_nonzero(keys < lowest)
        keys = keys[lines]

        for distance in range(2, _SORTED_WORDS + 1):
            words = self._words_at(self._positions[lines], edges[lines], direction * distance)
            _, ranks = np.unique(keys, return_inverse=True)
            keys = ranks * len(self._index.words) + words
            lowest, highest = np.sort(keys)[ends]
            kept = (lowest <= keys) & (keys <= highest)
            ends -= np.count_nonzero(keys < lowest)
            lines = lines[kept]
            keys = keys[kept]

        first, last = ends
        return lines[np.argsort(keys, kind="stable")[first : last + 1]]

    def page(
        self, offset: int = 0, limit: int | None = None, order: Order = "date", *, in_line: bool = False
    ) -> pd.DataFrame:
        """The concordance's columns, source, position and key. `in_line` adds each match's `Line`."""
        if order not in get_args(Order):
            raise SemshiftError(f'Lines cannot be sorted by "{order}". Choose "date", "left" or "right".')
        wanted = range(len(self))[offset:][:limit]
        if order == "date" or not wanted:
            chosen = self._by_date(wanted)
        else:
            chosen = self._by_words(wanted, 1 if order == "right" else -1)
        positions = self._positions[chosen]
        lines = self._index.quoter.sentences(positions)
        if in_line:
            seconds = None if self._seconds is None else self._seconds[chosen]
            lines["in_line"] = pd.Series(self._index.quoter.in_line(positions, seconds), dtype=object)
        return lines


def _positions_in(index: Index, number: int, periods: Collection[int], where: Mapping[str, str]) -> Array:
    positions = index.occurrences.positions(number)
    documents, uses = index.occurrences.holders(positions)
    kept = np.isin(index.documents.part.period[documents], list(periods))
    for field, value in where.items():
        kept &= index.fields.matching(field, value, documents)
    if kept.all():
        return positions
    return positions[np.repeat(kept, uses)]


def find_lines(
    index: Index,
    number: int,
    periods: Collection[int],
    *,
    where: Mapping[str, str],
    near: int | None,
    reach: int,
) -> Lines:
    """The word's lines in these periods and documents, with the word `near` within `reach` if it is given."""
    if near is None:
        return Lines(index, _positions_in(index, number, periods, where))
    stream = index.occurrences.stream

    def pairs(first: int, second: int) -> tuple[Array, Array]:
        firsts = _positions_in(index, first, periods, where)
        return pairs_within(stream.tokens, stream.offsets, firsts, second, reach)

    if index.words.count(near) < index.words.count(number):  # look from the rarer word
        seconds, positions = pairs(near, number)
    else:
        positions, seconds = pairs(number, near)
    order = np.argsort(positions, kind="stable")
    return Lines(index, positions[order], seconds[order])
