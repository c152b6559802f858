"""The clusters of words, at any cut, and their map."""

from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from semshift.errors import SemshiftError
from semshift.methods.arrays import Array, bounds_of, squared_distances
from semshift.methods.clustering.ward import ward_tree
from semshift.store.published import Published
from semshift.store.records import Clusters, Features, Lexicon


class Grouping:
    def __init__(self, published: Published) -> None:
        self._published = published
        self.members = lru_cache(maxsize=64)(self._members)

    @cached_property
    def cuts(self) -> pd.DataFrame:
        return self._published.part(Clusters).cuts.to_pandas()

    def _cut(self, count: int | None) -> int:
        chosen = self.cuts["chosen"] if count is None else self.cuts["clusters"] == count
        if not chosen.any():
            raise SemshiftError(
                f"This study has no cut into {count} clusters. Build again with --clusters {count}."
            )
        return int(chosen.argmax())

    def count(self, asked: int | None) -> int:
        """The number of clusters at a cut; by default, at the one that the build chose."""
        return int(self.cuts["clusters"][self._cut(asked)])

    def labels(self, count: int | None) -> Array:
        return self._published.part(Clusters).labels[self._cut(count)]

    def means(self, count: int | None) -> Array:
        """Each cluster's mean matrix."""
        clusters, cut = self._published.part(Clusters), self._cut(count)
        firsts = bounds_of(clusters.labels.max(axis=1))
        return clusters.means[firsts[cut] : firsts[cut + 1]]

    def _members(self, count: int | None) -> dict[int, Array]:
        """Each cluster's rows, the nearest to its centre first."""
        points, labels = self._published.part(Features).points, self.labels(count)
        rows = {int(label): np.flatnonzero(labels == label) for label in np.unique(labels)}
        spreads = {label: points[own] - points[own].mean(axis=0) for label, own in rows.items()}
        return {
            label: own[np.argsort(np.einsum("ij,ij->i", spreads[label], spreads[label]))]
            for label, own in rows.items()
        }

    def alike(self, row: int, count: int, among: Array | None = None) -> tuple[Array, Array]:
        """The rows with the nearest features, and their distances. Those that are blank in much
        the same periods come first: the features fill blanks in, but the eye does not."""
        points, known = self._published.part(Features).points, self._published.part(Lexicon).known
        distances = np.sqrt(squared_distances(points[[row]], points)[0])
        order = np.lexsort((distances, (known != known[row]).mean(axis=1) > 0.25))
        rows = order[(order != row) & (True if among is None else among[order])][:count]
        return rows, distances[rows]

    def mates(self, row: int, count: int | None, size: int) -> tuple[Array, Array]:
        """The word and its nearest cluster-mates, and Ward's tree of them (empty if it is alone)."""
        labels = self.labels(count)
        rows = np.r_[row, self.alike(row, size - 1, labels == labels[row])[0]]
        return rows, ward_tree(self._published.part(Features).points[rows]).reshape(-1, 4)
