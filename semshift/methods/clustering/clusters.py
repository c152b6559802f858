"""Clusters of words at many cuts, with the silhouette of each."""

import warnings
from typing import NamedTuple

import numpy as np
from scipy.cluster import hierarchy

from semshift.methods.arrays import Array, nearest_rows, squared_distances

MOST_FITTED = 10_000
"""Ward's method is quadratic. Further words join the cluster of their nearest fitted word."""
MOST_CUTS = 40
_SILHOUETTE_SAMPLE = 3000
_USEFUL_COUNTS = (6, 20)


class Cuts(NamedTuple):
    counts: Array
    labels: Array  # (cuts, points) from 1, the largest cluster first
    silhouettes: Array
    heights: Array  # where Ward's tree is cut; NaN for k-means
    chosen: int  # an index into the above


def silhouette(distances: Array, labels: Array) -> float:
    labels = np.unique(labels, return_inverse=True)[1]
    members = np.eye(labels.max() + 1, dtype=distances.dtype)[labels]
    sizes, own = members.sum(axis=0), (np.arange(len(labels)), labels)
    if len(sizes) < 2:
        return 0.0
    sums = distances @ members
    inside = sums[own] / np.maximum(sizes[labels] - 1, 1)
    sums[own] = np.inf
    outside = (sums / sizes).min(axis=1)
    return float(
        np.mean((sizes[labels] > 1) * (outside - inside) / np.maximum(np.maximum(inside, outside), 1e-12))
    )


def kmeans_labels(points: Array, count: int, seed: int, starts: int = 10) -> Array:
    from sklearn.cluster import KMeans

    with warnings.catch_warnings(action="ignore"):  # fewer distinct points than clusters
        return KMeans(count, n_init=starts, random_state=seed).fit_predict(points)


def cut_tree(tree: Array, count: int) -> Array:
    return hierarchy.fcluster(tree, count, "maxclust")


def by_size(labels: Array) -> Array:
    return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels] + 1


def cluster(
    points: Array,
    tree: Array | None,
    *,
    count: int | None = None,
    threshold: float | None = None,
    seed: int = 0,
) -> Cuts:
    """Cut Ward's tree of the fitted points, or without one run k-means, at every count up to
    MOST_CUTS, and at the count or threshold that is asked for.

    Otherwise the best silhouette from 6 to 20 clusters is chosen. Over all counts it is nearly
    always 2, as the paper found, which says nothing.
    """
    fitted = points[:MOST_FITTED]
    size = len(fitted)
    if tree is not None and threshold:
        count = int(np.sum(tree[:, 2] > threshold)) + 1
    count = count and min(count, size)
    counts = np.array(sorted({*range(2, max(min(MOST_CUTS, size - 1), 2) + 1), count or 2}))
    if tree is None:
        labels = np.array([kmeans_labels(fitted, k, seed, 10 if k == count else 1) for k in counts])
        heights = np.full(len(counts), np.nan)
    else:
        labels = np.array([cut_tree(tree, k) for k in counts])
        merges = np.concatenate([[0], tree[:, 2], tree[-1:, 2]])
        heights = (merges[size - counts] + merges[size - counts + 1]) / 2
    if len(points) > size:
        labels = np.hstack([labels, labels[:, nearest_rows(points[size:], fitted, 1)[0][:, 0]]])

    sample = np.random.default_rng(seed).permutation(len(points))[:_SILHOUETTE_SAMPLE]
    distances = np.sqrt(squared_distances(points[sample], points[sample]))
    np.fill_diagonal(distances, 0)
    silhouettes = np.array([silhouette(distances, row[sample]) for row in labels])
    fewest, most = (
        min(bound, max(size // share, 2)) for bound, share in zip(_USEFUL_COUNTS, (20, 4), strict=True)
    )
    allowed = counts == count if count else (counts >= fewest) & (counts <= most)
    chosen = int(np.argmax(np.where(allowed, silhouettes, -np.inf)))
    return Cuts(counts, np.array([by_size(row) for row in labels], np.int16), silhouettes, heights, chosen)
