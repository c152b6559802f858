"""Words that are near one another, period by period."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from semshift.index.index import Index
from semshift.methods.arrays import Array, unit_length
from semshift.methods.geometry import principal_components
from semshift.store.records import Vectors

_LANDMARKS = 18
_NEVER = -2
"""Below any cosine."""


class _Nearest(NamedTuple):
    """A word's neighbours, by period, and the nearest first within each."""

    periods: Array
    rows: Array
    similarities: Array

    @property
    def ranks(self) -> Array:
        """Within the period, from 1."""
        return np.arange(len(self.periods)) - np.searchsorted(self.periods, self.periods) + 1


def _is_first(values: Array) -> Array:
    """Whether each value stands there for the first time."""
    return ~pd.Index(values).duplicated()


class Neighbourhood:
    def __init__(self, index: Index) -> None:
        self._words = index.vocabulary.contexts
        self._labels = np.array(index.calendar.labels, object)
        self._vectors = index.build.part(Vectors).vectors
        self._nearest = lru_cache(maxsize=64)(self._find_nearest)

    @cached_property
    def _lengths(self) -> Array:
        """(periods, words); NaN where a word is unknown."""
        lengths = np.sqrt(np.einsum("wpd,wpd->pw", self._vectors, self._vectors))
        return np.ascontiguousarray(np.where(lengths > 0, lengths, np.nan))

    def _find_nearest(self, rows: tuple[int, ...], count: int) -> list[_Nearest]:
        """For all these words in one pass over the vectors, which is most of the cost."""
        asked = unit_length(self._vectors[list(rows)]).swapaxes(0, 1)  # (periods, rows, dim)
        products = asked @ self._vectors.transpose(1, 2, 0)  # (periods, rows, words)
        return [self._top(row, products[:, place] / self._lengths, count) for place, row in enumerate(rows)]

    def _top(self, row: int, cosines: Array, count: int) -> _Nearest:
        """`cosines` is (periods, words)."""
        np.fmax(cosines, _NEVER, out=cosines)  # in place of NaN
        cosines[:, row] = _NEVER
        cosines[np.isnan(self._lengths[:, row])] = _NEVER
        count = min(count, cosines.shape[1])
        rows = np.argpartition(cosines, -count, axis=1)[:, -count:].ravel()
        periods = np.repeat(np.arange(len(cosines)), count)
        similarities = cosines[periods, rows]
        order = np.lexsort((rows, -similarities, periods))
        order = order[similarities[order] > _NEVER]
        return _Nearest(periods[order], rows[order], similarities[order].astype(float))

    def _table(self, nearest: _Nearest) -> pd.DataFrame:
        periods, rows, similarities = nearest
        first_seen = _is_first(rows)
        last_seen = _is_first(rows[::-1])[::-1]
        return pd.DataFrame(
            {
                "period": self._labels[periods],
                "rank": nearest.ranks,
                "word": self._words[rows],
                "similarity": similarities,
                "arrives": first_seen & (periods > periods[:1]),
                "leaves": last_seen & (periods < periods[-1:]),
            }
        )

    def over_time(self, rows: Sequence[int], count: int) -> list[pd.DataFrame]:
        return [self._table(nearest) for nearest in self._nearest(tuple(rows), count)]

    def path(self, row: int, count: int) -> pd.DataFrame:
        """The periods' best neighbours are the landmarks, each where it stood when it was nearest."""
        [nearest] = self._nearest((row,), count)
        best_first = np.lexsort((-nearest.similarities, nearest.ranks))
        landmarks = best_first[_is_first(nearest.rows[best_first])][:_LANDMARKS]
        known = np.flatnonzero(np.isfinite(self._lengths[:, row]))
        rows = np.append(np.full(len(known), row), nearest.rows[landmarks])
        periods = np.append(known, nearest.periods[landmarks])
        points = unit_length(self._vectors[rows, periods]).astype(float)
        x, y = principal_components(points, 2).T
        return pd.DataFrame(
            {"word": self._words[rows], "period": self._labels[periods], "x": x, "y": y, "own": rows == row}
        )

    def between(self, rows: Sequence[int]) -> pd.DataFrame:
        directions = {row: self._vectors[row] / self._lengths[:, row, None] for row in rows}
        table = []
        for row, other in combinations(rows, 2):
            cosines = np.sum(directions[row] * directions[other], axis=1)
            for label, cosine in zip(self._labels, cosines.tolist(), strict=True):
                table.append((self._words[row], self._words[other], label, cosine))
        return pd.DataFrame(table, columns=["word", "other", "period", "similarity"])
