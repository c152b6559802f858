"""Clusters of words at many cuts, with the silhouette of each."""

import warnings
from typing import NamedTuple

import numpy as np
from scipy.cluster import hierarchy

from semshift.methods.arrays import Array
from semshift.methods.geometry import nearest_rows, squared_distances

MOST_FITTED = 10_000
"""Ward's method is quadratic. Further words join the cluster of their nearest fitted word."""
MOST_CUTS = 40
_SILHOUETTE_SAMPLE = 3000
_LEAST_DISTANCE = 1e-12
_KMEANS_STARTS = 10

_FEWEST_USEFUL = 6
_MOST_USEFUL = 20
# A small vocabulary lowers both, so that a cluster has this many words on average.
_WORDS_A_CLUSTER_AT_FEWEST = 20
_WORDS_A_CLUSTER_AT_MOST = 4


class Cuts(NamedTuple):
    counts: Array  # (cuts,) of clusters
    labels: Array  # (cuts, points) from 1, the largest cluster first
    silhouettes: Array
    heights: Array  # where Ward's tree is cut; NaN for k-means
    chosen: int  # an index into the above


def silhouette(distances: Array, labels: Array) -> float:
    """The mean of (b - a) / max(a, b) over the points, from their distances (n, n) and labels (n,).

    a is a point's mean distance to the rest of its cluster, and b to the nearest other cluster.
    A point alone in its cluster counts 0, and so does a single cluster.

    It is 5 times as fast as scikit-learn's `silhouette_score` (benchmarks/routines.py).
    """
    distinct, labels = np.unique(labels, return_inverse=True)
    if len(distinct) < 2:
        return 0.0
    members = np.eye(len(distinct), dtype=distances.dtype)[labels]
    sizes = members.sum(axis=0)
    sums = distances @ members
    points = np.arange(len(labels))

    inside = sums[points, labels] / np.maximum(sizes[labels] - 1, 1)
    sums[points, labels] = np.inf
    outside = (sums / sizes).min(axis=1)

    larger = np.maximum(inside, outside)
    widths = (outside - inside) / np.maximum(larger, _LEAST_DISTANCE)
    widths[sizes[labels] == 1] = 0
    return float(widths.mean())


def kmeans_labels(points: Array, count: int, seed: int, starts: int = _KMEANS_STARTS) -> Array:
    from sklearn.cluster import KMeans  # slow to import

    with warnings.catch_warnings(action="ignore"):  # fewer distinct points than clusters
        return KMeans(count, n_init=starts, random_state=seed).fit_predict(points)


def cut_tree(tree: Array, count: int) -> Array:
    return hierarchy.fcluster(tree, count, "maxclust")


def by_size(labels: Array) -> Array:
    """Number the labels from 1, the commonest first."""
    largest_first = np.argsort(-np.bincount(labels), kind="stable")
    ranks = np.argsort(largest_first)
    return ranks[labels] + 1


def _merge_heights(tree: Array) -> Array:
    return tree[:, 2]


def _counts_to_try(size: int, asked: int | None) -> Array:
    counts = {2, *range(2, min(MOST_CUTS, size - 1) + 1)}
    if asked:
        counts.add(asked)
    return np.array(sorted(counts))


def _cut_heights(tree: Array, counts: Array) -> Array:
    """For each count of clusters, halfway between the last merge that is made and the next."""
    heights = _merge_heights(tree)
    height_after = np.concatenate([[0], heights, heights[-1:]])  # by the number of merges
    merges = len(tree) + 1 - counts
    return (height_after[merges] + height_after[merges + 1]) / 2


def _kmeans_cuts(points: Array, counts: Array, asked: int | None, seed: int) -> Array:
    """Labels (cuts, points). Only the count that was asked for is worth several starts."""
    labels = []
    for count in counts:
        starts = _KMEANS_STARTS if count == asked else 1
        labels.append(kmeans_labels(points, count, seed, starts))
    return np.array(labels)


def _silhouettes(points: Array, labels: Array, seed: int) -> Array:
    """The silhouette of each cut's labels (cuts, points), on one sample of the points."""
    sample = np.random.default_rng(seed).permutation(len(points))[:_SILHOUETTE_SAMPLE]
    distances = np.sqrt(squared_distances(points[sample], points[sample]))
    np.fill_diagonal(distances, 0)
    return np.array([silhouette(distances, cut[sample]) for cut in labels])


def _useful(counts: Array, size: int) -> Array:
    """Which counts of clusters may be chosen for so many words."""
    fewest = np.clip(size // _WORDS_A_CLUSTER_AT_FEWEST, 2, _FEWEST_USEFUL)
    most = np.clip(size // _WORDS_A_CLUSTER_AT_MOST, 2, _MOST_USEFUL)
    return (fewest <= counts) & (counts <= most)


def cluster(
    points: Array,
    tree: Array | None,
    *,
    count: int | None = None,
    threshold: float | None = None,
    seed: int = 0,
) -> Cuts:
    """Cluster points (words, features) at every count up to MOST_CUTS, and at the one asked for.

    With Ward's `tree` of the fitted points, cut it; without, run k-means. If neither a `count` nor
    a `threshold` is given, the best silhouette from 6 to 20 clusters is chosen. Over all counts it
    is nearly always 2, as the paper found, which says nothing.
    """
    fitted = points[:MOST_FITTED]
    rest = points[MOST_FITTED:]
    if tree is not None and threshold:
        count = int(np.sum(_merge_heights(tree) > threshold)) + 1
    if count:
        count = min(count, len(fitted))
    counts = _counts_to_try(len(fitted), count)

    if tree is None:
        labels = _kmeans_cuts(fitted, counts, count, seed)
        heights = np.full(len(counts), np.nan)
    else:
        labels = np.array([cut_tree(tree, clusters) for clusters in counts])
        heights = _cut_heights(tree, counts)
    if len(rest):
        nearest, _ = nearest_rows(rest, fitted, 1)
        labels = np.hstack([labels, labels[:, nearest.ravel()]])

    silhouettes = _silhouettes(points, labels, seed)
    allowed = (counts == count) if count else _useful(counts, len(fitted))
    chosen = int(np.argmax(np.where(allowed, silhouettes, -np.inf)))
    labels = np.array([by_size(cut) for cut in labels], np.int16)
    return Cuts(counts, labels, silhouettes, heights, chosen)
