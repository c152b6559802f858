"""The published method (Kiyama et al., 2025): a distance, with no interval, test or shape."""

from typing import Any

import numpy as np

from semshift.methods.arrays import Array, matrix_blocks, present
from semshift.methods.change.typical import median_word, typical_rows
from semshift.methods.vectors.similarity import cosine_matrices
from semshift.rankings.method import Columns, RankingMethod, Scored
from semshift.store.records import Vectors


class Paper(RankingMethod[Vectors]):
    name = "paper"
    basis = Vectors
    columns = ("score",)
    matrices = ("paper",)
    default_features = "triangle"
    caveat = (
        "These are the published method's distances, which mostly measure rarity. "
        "A default build from texts adds corrected scores, dates and shapes."
    )

    def known(self) -> Array:
        return present(self.part.vectors)

    def similarities(self, rows: Any) -> Array:
        return cosine_matrices(self.part.vectors[rows])

    def distances(self, rows: Any) -> Array:
        return 1 - self.similarities(rows)

    def _mean_distances(self, periods: list[int], pairs: Array) -> Array:
        """score = 1 - the mean of cos(v_s, v_t), over the pairs of periods (s, t) where the word is known.

        `pairs` (periods, periods) marks those to compare.
        """
        scores = []
        for block in matrix_blocks(len(self.part.vectors), len(periods)):
            cosines = cosine_matrices(self.part.vectors[block, periods])[:, pairs]
            known = np.isfinite(cosines).sum(axis=1)
            total = np.nansum(cosines, axis=1, dtype=float)
            scores.append(1 - total / np.where(known > 0, known, np.nan))
        return np.concatenate(scores)

    def score(self, labels: list[str]) -> Scored:
        periods = list(range(len(labels)))
        every_pair = np.less.outer(periods, periods)
        sample = typical_rows(len(self.part.vectors), len(periods))
        typical = 1 - median_word(self.similarities(sample))
        return Scored({"score": self._mean_distances(periods, every_pair)}, [], typical)

    def score_between(self, earlier: range, later: range) -> Columns:
        periods = [*earlier, *later]
        across = np.outer(np.isin(periods, earlier), np.isin(periods, later))
        return {"score": self._mean_distances(periods, across)}
