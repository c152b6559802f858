"""Stage: the clusters of words at many cuts, and each cluster's mean matrix."""

import numpy as np
import pyarrow as pa
from scipy import sparse

from semshift.methods.arrays import Array, bounds_of, matrix_blocks
from semshift.methods.clustering import clusters
from semshift.methods.clustering.ward import ward_tree
from semshift.pipeline.executors.run import Run
from semshift.rankings import RankingMethod
from semshift.store.records import Clusters, Features, Tree

_FEWEST_IN_MEAN = 0.05
"""The share of a cluster's words that must have a cell, for its mean matrix to show it."""


def _membership(labels: Array) -> sparse.csc_array:
    """(clusters of all cuts, words): 1 where the word is in the cluster."""
    cuts, words = labels.shape
    first_of_cut = bounds_of(labels.max(axis=1))[:-1]
    rows = (first_of_cut[:, None] + labels - 1).ravel()
    columns = np.tile(np.arange(words), cuts)
    return sparse.csc_array((np.ones(labels.size, np.float32), (rows, columns)))


def _mean_matrices(labels: Array, method: RankingMethod) -> Array:
    """Each cell is the mean over the cluster's words that have it."""
    words, periods = method.known().shape
    membership = _membership(labels)
    sums = np.zeros((membership.shape[0], periods**2), np.float32)
    known = np.zeros_like(sums)
    for block in matrix_blocks(words, periods):
        cells = method.similarities(block).reshape(-1, periods**2)
        members = membership[:, block].tocsr()
        # With many periods, the clusters that have no word in this block would be most of the cost.
        touched = np.flatnonzero(np.diff(members.indptr))
        sums[touched] += members[touched] @ np.nan_to_num(cells)
        known[touched] += members[touched] @ np.isfinite(cells)
    enough = known > _FEWEST_IN_MEAN * membership.sum(axis=1)[:, None]
    means = np.divide(sums, known, out=np.full_like(sums, np.nan), where=enough)
    return means.reshape(-1, periods, periods)


def _make_tree(run: Run, features: Features) -> Tree:
    def compute() -> Tree:
        return Tree(ward_tree(features.points[: clusters.MOST_FITTED]))

    return run.folder.stage(Tree, features.name, compute)


def make_clusters(run: Run, features: Features, method: RankingMethod) -> tuple[Tree | None, Clusters]:
    """The means are of the `method`'s matrices. k-means has no tree."""
    settings = run.settings
    tree = _make_tree(run, features) if settings.clustering == "ward" else None

    def compute() -> Clusters:
        cuts = clusters.cluster(
            features.points,
            tree.linkage.copy() if tree else None,
            count=settings.clusters,
            threshold=settings.threshold,
            seed=settings.seed,
        )
        columns = {
            "clusters": cuts.counts,
            "silhouette": cuts.silhouettes,
            "height": cuts.heights,
            "chosen": np.arange(len(cuts.counts)) == cuts.chosen,
        }
        return Clusters(pa.table(columns), cuts.labels, _mean_matrices(cuts.labels, method))

    parts = [part.name for part in (features, tree, method.part) if part]
    inputs = [parts, settings.pick("clustering", "clusters", "threshold", "seed")]
    return tree, run.folder.stage(Clusters, inputs, compute)
