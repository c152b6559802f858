"""Searching the whole corpus for the first usages that are like a given one."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from semshift.methods.arrays import Array
from semshift.progress import Advance, ignore
from semshift.usages.analyst import Analyst

_MOST_SEARCHED = 3000
_TRIED_AT_ONCE = 60
_MOST_FOUND = 5
_NEAREST_SHARE = 0.1


class Found(NamedTuple):
    positions: list[int]
    similarity: list[float]


class EarliestSearch:
    """A usage is like this one if it is as near it as the nearest tenth of its own period."""

    def __init__(self, analyst: Analyst, position: int) -> None:
        self._analyst = analyst
        self._position = position
        self._occurrences = analyst.index.occurrences
        self._number = self._occurrences.number_at(position)
        self._cache_key = f"earliest/{position}"

    @property
    def is_done(self) -> bool:
        return self._cache_key in self._analyst.cache

    @cached_property
    def earlier(self) -> Array:
        """The word's usages before this one, earliest first."""
        uses = self._occurrences.by_date(self._number)
        return uses[: np.flatnonzero(uses == self._position)[0]]

    @property
    def candidates(self) -> Array:
        """Those that are tried: all, or an even spread of them."""
        count = min(len(self.earlier), _MOST_SEARCHED)
        return self.earlier[np.linspace(0, len(self.earlier) - 1, count).astype(int)]

    def _search(self, advance: Advance) -> Found:
        peers = self._analyst.sample(self._number, self._occurrences.period_at(self._position))
        [target] = self._analyst.vectors(np.array([self._position])).astype(np.float32)
        peer_likeness = peers.vectors[peers.positions != self._position] @ target
        least = np.quantile(peer_likeness, 1 - _NEAREST_SHARE)
        candidates = self.candidates
        for start in range(0, len(candidates), _TRIED_AT_ONCE):
            tried = candidates[start : start + _TRIED_AT_ONCE]
            likeness = self._analyst.vectors(tried, advance) @ target
            hits = np.flatnonzero(likeness >= least)[:_MOST_FOUND]
            if len(hits):
                return Found(tried[hits].tolist(), likeness[hits].tolist())
        return Found([], [])

    def run(self, advance: Advance = ignore) -> Found:
        """The stored result, or else a new one, which is kept."""
        if stored := self._analyst.cache.json(self._cache_key):
            return Found(**stored)
        found = self._search(advance)
        self._analyst.cache.set_json(self._cache_key, found._asdict())
        return found
