"""Stages: the features of each word's matrices, their clusters, and their map."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
from scipy import sparse

from semshift.methods.arrays import Array, bounds_of, coarsened, matrix_blocks, present
from semshift.methods.change.evidence import Totals
from semshift.methods.clustering import clusters, features
from semshift.methods.clustering.layout import tsne
from semshift.methods.clustering.ward import ward_tree
from semshift.methods.vectors.similarity import cosine_matrices, euclidean_matrices
from semshift.pipeline.run import Run
from semshift.settings import Settings
from semshift.store.records import Change, Clusters, Features, Map, Tree, Vectors
from semshift.study.matrices import matrices_of

_FEWEST_IN_MEAN = 0.05
"""The share of a cluster's words that must have a cell, for its mean matrix to show it."""


def _filled(matrices: Callable[[slice], Array], known: Array, *, distances: bool = False) -> Array:
    used = np.flatnonzero(known.any(axis=0))
    blocks = (
        features.fill_blanks(matrices(block), used, distances=distances)
        for block in matrix_blocks(*known.shape)
    )
    return np.concatenate([coarsened(block, features.MOST_PERIODS) for block in blocks])


def feature_points(settings: Settings, vectors: Vectors, change: Change | None) -> Array:
    euclidean = settings.metric == "euclidean" and settings.features != "profile"
    measure = euclidean_matrices if euclidean else cosine_matrices
    published = _filled(
        lambda block: measure(vectors.vectors[block]), present(vectors.vectors), distances=euclidean
    )
    few_periods = published.shape[1] < 4
    corrected = None
    if change and settings.features == "profile" and np.isfinite(change.summary).any():
        corrected = _filled(lambda block: matrices_of(change, block), Totals.of(change.totals).units > 0)
    if few_periods:
        cells = [
            features.paper_cells(m, settings.features, standardise=False)
            for m in (published, corrected)
            if m is not None
        ]
        return features.with_movement(np.hstack(cells), vectors.vectors)
    if corrected is None:
        return features.paper_cells(published, settings.features, standardise=settings.standardise)
    return features.profile(published, corrected)


def make_features(run: Run, vectors: Vectors, change: Change | None) -> Features:
    key = [vectors.name, change and change.name, run.settings.pick("features", "metric", "standardise")]
    return run.folder.stage(
        Features, key, lambda: Features(feature_points(run.settings, vectors, change).astype(np.float32))
    )


@np.errstate(divide="ignore", invalid="ignore")
def _mean_matrices(labels: Array, basis: Change | Vectors, periods: int) -> Array:
    firsts, words = bounds_of(labels.max(axis=1)), np.broadcast_to(np.arange(labels.shape[1]), labels.shape)
    members = sparse.csc_array(
        (np.ones(labels.size, np.float32), ((labels + firsts[:-1, None] - 1).ravel(), words.ravel()))
    )
    sums, known = np.zeros((2, firsts[-1], periods**2), np.float32)
    for block in matrix_blocks(labels.shape[1], periods):
        cells, rows = matrices_of(basis, block).reshape(-1, periods**2), members[:, block].tocsr()
        own = np.flatnonzero(np.diff(rows.indptr))
        sums[own] += rows[own] @ np.nan_to_num(cells)
        known[own] += rows[own] @ np.isfinite(cells)
    means = np.where(known > _FEWEST_IN_MEAN * members.sum(axis=1)[:, None], sums / known, np.float32("nan"))
    return means.reshape(-1, periods, periods)


def make_clusters(
    run: Run, points: Features, basis: Change | Vectors, periods: int
) -> list[Tree | Clusters | None]:
    settings, tree = run.settings, None
    if settings.clustering == "ward":
        tree = run.folder.stage(
            Tree, points.name, lambda: Tree(ward_tree(points.points[: clusters.MOST_FITTED]))
        )

    def compute() -> Clusters:
        cuts = clusters.cluster(
            points.points,
            tree.linkage.copy() if tree else None,
            count=settings.clusters,
            threshold=settings.threshold,
            seed=settings.seed,
        )
        columns = {"clusters": cuts.counts, "silhouette": cuts.silhouettes, "height": cuts.heights}
        table = pa.table(columns | {"chosen": np.arange(len(cuts.counts)) == cuts.chosen})
        return Clusters(table, cuts.labels, _mean_matrices(cuts.labels, basis, periods))

    key = [points.name, settings.pick("clustering", "clusters", "threshold", "seed")]
    return [tree, run.folder.stage(Clusters, key, compute)]


def make_map(run: Run, points: Features) -> Map:
    seed = run.settings.seed
    return run.folder.stage(
        Map,
        [points.name, seed],
        lambda: Map(tsne(points.points, seed=seed, threads=max(run.here.width() - 1, 1))),
    )
