"""The clusters of words, at any cut. A cut is picked by its number of clusters, or is the build's choice."""

from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from semshift.errors import SemshiftError
from semshift.methods.arrays import Array, bounds_of
from semshift.methods.clustering.ward import ward_tree
from semshift.methods.geometry import squared_distances
from semshift.store.build import Build
from semshift.store.records import Clusters, Features, Lexicon

_MOST_UNLIKE_BLANKS = 0.25


class Clustering:
    def __init__(self, build: Build) -> None:
        self._build = build
        self._part = build.part(Clusters)
        self.members = lru_cache(maxsize=64)(self._members)

    @cached_property
    def cuts(self) -> pd.DataFrame:
        return self._part.cuts.to_pandas()

    @property
    def _points(self) -> Array:
        return self._build.part(Features).points

    def _cut(self, count: int | None) -> int:
        chosen = self.cuts["chosen"] if count is None else self.cuts["clusters"] == count
        if not chosen.any():
            raise SemshiftError(
                f"This study has no cut into {count} clusters. Build again with --clusters {count}."
            )
        return int(chosen.argmax())

    def count(self, count: int | None) -> int:
        return int(self.cuts["clusters"][self._cut(count)])

    def labels(self, count: int | None) -> Array:
        return self._part.labels[self._cut(count)]

    def means(self, count: int | None) -> Array:
        """Each cluster's mean matrix."""
        cut = self._cut(count)
        edges = bounds_of(self._part.labels.max(axis=1))
        return self._part.means[edges[cut] : edges[cut + 1]]

    def _members(self, count: int | None) -> dict[int, Array]:
        """Each cluster's rows, the nearest to its centre first."""
        labels = self.labels(count)
        members = {}
        for cluster in np.unique(labels).tolist():
            rows = np.flatnonzero(labels == cluster)
            points = self._points[rows]
            offsets = points - points.mean(axis=0)
            members[cluster] = rows[np.argsort(np.einsum("ij,ij->i", offsets, offsets))]
        return members

    def alike(self, row: int, count: int, among: Array | None = None) -> tuple[Array, Array]:
        """The rows with the nearest features, and their distances.

        Those that are blank in much the same periods come first: the features fill blanks in,
        but the eye does not.
        """
        known = self._build.part(Lexicon).known
        [squared] = squared_distances(self._points[[row]], self._points)
        distances = np.sqrt(squared)
        blank_elsewhere = (known != known[row]).mean(axis=1) > _MOST_UNLIKE_BLANKS
        order = np.lexsort((distances, blank_elsewhere))
        order = order[order != row]
        if among is not None:
            order = order[among[order]]
        rows = order[:count]
        return rows, distances[rows]

    def mates(self, row: int, count: int | None, size: int) -> tuple[Array, Array]:
        """The word and its nearest cluster-mates, and Ward's tree of them (empty if it is alone)."""
        labels = self.labels(count)
        others, _ = self.alike(row, size - 1, among=labels == labels[row])
        rows = np.append(row, others)
        return rows, ward_tree(self._points[rows])
