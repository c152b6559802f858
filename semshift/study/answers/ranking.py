"""One method's ranking, over all periods or between two, and what is picked from it."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from semshift.errors import SemshiftError
from semshift.methods.arrays import Array
from semshift.rankings import RankingMethod
from semshift.rankings.order import best_first
from semshift.store.build import Build
from semshift.store.records import Lexicon, Ranking

COLUMNS = [
    *("word", "score", "low", "high", "p", "q", "change_at", "shape"),
    *("count", "cluster", "typical", "name", "minor", "few_documents"),
]
_STARTERS = 6
_NEARLY_WHOLE = 0.75
_STEM_LETTERS = 3


class WordRanking:
    """Its tables are indexed by the words' rows."""

    def __init__(self, build: Build, method: RankingMethod, clusters: Array) -> None:
        part = build.read(Ranking, build.manifest.rankings[method.name])
        self._build = build
        self._method = method
        self.typical: Array = part.typical
        self.by_row: pd.DataFrame = part.table.to_pandas().assign(cluster=clusters.astype(int))[COLUMNS]
        self.between = lru_cache(maxsize=16)(self._between)

    @cached_property
    def overall(self) -> pd.DataFrame:
        return best_first(self.by_row)

    def _between(self, earlier: range, later: range) -> pd.DataFrame:
        """Shape and date still describe all the periods."""
        if set(earlier) & set(later):
            raise SemshiftError("The two sides share a period. Choose two that do not overlap.")
        counts = self._build.part(Lexicon).counts[: len(self.by_row), [*earlier, *later]]
        rescored = self._method.score_between(earlier, later)
        return best_first(self.by_row.assign(count=counts.sum(axis=1), **rescored))


@dataclass(frozen=True)
class RankingFilter:
    """By default, every word passes."""

    fewest: int = 0
    """Uses."""
    shape: str = ""
    names: str = ""
    """Either "without" or "only"."""
    q: float | None = None
    at: str = ""
    """The period of the change."""
    words: Collection[str] | None = None
    broad: bool = False
    """Leave out the changes that a few documents carry."""

    def apply(self, ranking: pd.DataFrame) -> pd.DataFrame:
        kept = ranking["count"] >= self.fewest
        if self.shape:
            kept &= ranking["shape"] == self.shape
        if self.names:
            kept &= ranking["name"] == (self.names == "only")
        if self.q:
            kept &= ranking["q"] < self.q
        if self.at:
            kept &= (ranking["change_at"] == self.at) & (ranking["shape"] != "stable")
        if self.words is not None:
            kept &= ranking["word"].isin(self.words)
        if self.broad:
            kept &= ~ranking["few_documents"]
        return ranking[kept]


def choose_starters(ranking: pd.DataFrame, periods_known: Array) -> list[str]:
    """High-ranked, ordinary words with a nearly whole heatmap, that changed at different times."""
    flagged = ranking["name"] | ranking["minor"] | ranking["few_documents"]
    suitable = ~flagged & (periods_known >= _NEARLY_WHOLE * periods_known.max())
    if suitable.any():
        ranking = ranking[suitable]
    top = ranking[: 2 * _STARTERS]
    top = top[~top["word"].str[:_STEM_LETTERS].duplicated()]  # not both "ending" and "ended"
    turns = top.groupby(top["change_at"].fillna("")).cumcount()
    by_turn = np.argsort(turns.to_numpy(), kind="stable")
    return top["word"].iloc[by_turn][:_STARTERS].tolist()
