"""A word's concordance lines: chosen, counted, sorted, and quoted a page at a time."""

from collections.abc import Collection, Mapping
from typing import Literal

import numpy as np
import pandas as pd

from semshift.errors import SemshiftError
from semshift.methods.arrays import Array, bounds_of
from semshift.methods.positions import pairs_within, uses_by_document
from semshift.study.quoting import Quoter
from semshift.study.texts import Texts

Order = Literal["date", "left", "right"]
_SORTED_WORDS = 3


def _kept(texts: Texts, number: int, periods: Collection[int], where: Mapping[str, str]) -> Array:
    positions = texts.positions(number)
    documents, uses = uses_by_document(positions, texts.stream.offsets)
    kept = np.isin(texts.documents.period[documents], list(periods))
    for field, value in where.items():
        kept &= texts.fields.matching(field, value, documents)
    return positions if kept.all() else positions[np.repeat(kept, uses)]


def find_lines(
    texts: Texts,
    number: int,
    periods: Collection[int],
    where: Mapping[str, str],
    near: int | None,
    reach: int,
) -> tuple[Array, Array | None]:
    """The lines' positions, ascending, and that of the second word in each."""
    if near is None:
        return _kept(texts, number, periods, where), None
    counts = texts.stream.vocabulary["count"]
    swapped = counts[near].as_py() < counts[number].as_py()  # look from the rarer word
    own, other = (near, number) if swapped else (number, near)
    pairs = pairs_within(
        texts.stream.tokens, texts.stream.offsets, _kept(texts, own, periods, where), other, reach
    )
    positions, seconds = pairs[::-1] if swapped else pairs
    order = np.argsort(positions, kind="stable")
    return positions[order], seconds[order]


class Lines:
    """With a second word there is a line for each pair, as the context counts have it."""

    def __init__(self, texts: Texts, quoter: Quoter, positions: Array, seconds: Array | None = None) -> None:
        self._texts, self._quoter, self._positions, self._seconds = texts, quoter, positions, seconds
        self._documents, self._uses = uses_by_document(positions, texts.stream.offsets)
        self.documents = len(self._documents)

    def __len__(self) -> int:
        return len(self._positions)

    def _by_date(self, first: int, stop: int) -> Array:
        order = np.argsort(self._texts.documents.days[self._documents, 0], kind="stable")
        edges, wanted = bounds_of(self._uses[order]), np.arange(first, stop)
        own = np.searchsorted(edges, wanted, side="right") - 1
        return bounds_of(self._uses)[order[own]] + wanted - edges[own]

    def _by_words(self, first: int, stop: int, direction: int) -> Array:
        """Word numbers are in alphabetical order. Each word further out narrows the lines to those
        that may still fall on the page, so two million are never sorted."""
        stream, positions, lines = self._texts.stream, self._positions, None
        ends = np.repeat(stream.offsets[self._documents + (direction > 0)], self._uses)
        for step in range(direction, direction * (_SORTED_WORDS + 1), direction):
            places = positions + step
            words = stream.tokens.take(places, mode="clip")
            words[places >= ends if direction > 0 else places < ends] = 0
            if lines is None:
                keys = words
                low, high = np.searchsorted(np.cumsum(np.bincount(keys)), [first, stop - 1], side="right")
            else:
                keys = np.unique(keys, return_inverse=True)[1] * len(stream.vocabulary) + words
                low, high = np.sort(keys)[[first, stop - 1]]
            early = keys < int(low)
            kept, before = np.flatnonzero(~early & (keys <= int(high))), int(np.count_nonzero(early))
            lines = kept if lines is None else lines[kept]
            positions, ends, keys, first, stop = (
                positions[kept],
                ends[kept],
                keys[kept],
                first - before,
                stop - before,
            )
        assert lines is not None
        return lines[np.argsort(keys, kind="stable")[first:stop]]

    def page(
        self, offset: int = 0, limit: int | None = None, order: Order = "date", *, in_line: bool = False
    ) -> pd.DataFrame:
        """The concordance's columns, source, position and key. `in_line` adds `Quoter.in_line`."""
        if order not in ("date", "left", "right"):
            raise SemshiftError(f'Lines cannot be sorted by "{order}". Choose "date", "left" or "right".')
        wanted = range(len(self))[offset:][:limit]
        if order == "date" or not wanted:
            chosen = self._by_date(wanted.start, wanted.stop)
        else:
            chosen = self._by_words(wanted.start, wanted.stop, 1 if order == "right" else -1)
        lines = self._quoter.sentences(self._positions[chosen])
        if in_line:
            seconds = None if self._seconds is None else self._seconds[chosen]
            lines["in_line"] = self._quoter.in_line(self._positions[chosen], seconds)
        return lines
