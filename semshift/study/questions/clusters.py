"""Questions about the words whose matrices share a pattern. `clusters` picks a cut by their number."""

import numpy as np
import pandas as pd

from semshift.methods.arrays import Array
from semshift.store.records import Map
from semshift.study.questions.change import ChangeQuestions


class ClusterQuestions(ChangeQuestions):
    def cuts(self) -> pd.DataFrame:
        """clusters, silhouette, height, and whether the build has `chosen` that cut."""
        return self._clustering.cuts.copy(deep=False)

    def cluster_count(self, clusters: int | None = None) -> int:
        """By default, the number that the build chose."""
        return self._clustering.count(clusters)

    def cluster_of(self, word: str, clusters: int | None = None) -> int:
        return int(self._clustering.labels(clusters)[self._vocabulary.row(word)])

    def clusters(self, count: int | None = None) -> pd.DataFrame:
        """cluster, size, words (the most typical first, minor words last) and matrix (their mean)."""
        is_minor = self._ranking.by_row["minor"].to_numpy()
        means = self._clustering.means(count)
        table = []
        for (cluster, rows), mean in zip(self._clustering.members(count).items(), means, strict=True):
            minor_last = rows[np.argsort(is_minor[rows], kind="stable")]
            table.append((cluster, len(rows), self._vocabulary.contexts[minor_last].tolist(), mean))
        return pd.DataFrame(table, columns=["cluster", "size", "words", "matrix"])

    def cluster_mates(
        self, word: str, clusters: int | None = None, size: int = 12
    ) -> tuple[list[str], Array]:
        """The word and its nearest cluster-mates, and a SciPy linkage over them."""
        rows, tree = self._clustering.mates(self._vocabulary.row(word), clusters, size)
        return self._vocabulary.contexts[rows].tolist(), tree

    def alike(self, word: str, count: int = 12) -> pd.DataFrame:
        """word, distance: those whose matrices look most like this one's."""
        rows, distances = self._clustering.alike(self._vocabulary.row(word), count)
        return pd.DataFrame({"word": self._vocabulary.contexts[rows], "distance": distances})

    def map(self, clusters: int | None = None) -> pd.DataFrame:
        """The ranking, with each word's x and y, and its cluster at this cut."""
        rows = self._ranking.overall.index
        x, y = self._build.part(Map).layout[rows].T
        return self.ranking().assign(x=x, y=y, cluster=self._clustering.labels(clusters)[rows])

    def place(self, word: str) -> list[float]:
        """Where the word is on the map."""
        return self._build.part(Map).layout[self._vocabulary.row(word)].tolist()
