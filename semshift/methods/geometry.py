"""Distances between points, their nearest neighbours, and their principal components."""

import numpy as np

from semshift.methods.arrays import Array

ROWS_A_BLOCK = 512
"""Distances are worked out for this many points at a time, to bound their memory."""


def squared_distances(left: Array, right: Array) -> Array:
    """Return |l|^2 + |r|^2 - 2 l . r for the rows of `left` (m, d) and `right` (n, d); shape (m, n).

    It is 10 times as fast as SciPy's `cdist`, and 1.4 times as fast as scikit-learn's
    (benchmarks/routines.py). That one rounds differently, which moves the map, and would cost a click
    0.4 s to import.
    """
    distances = left @ (-2 * right.T)
    distances += np.square(left).sum(axis=1)[:, None]
    distances += np.square(right).sum(axis=1)
    return np.maximum(distances, 0, out=distances)


def nearest_rows(points: Array, among: Array, count: int) -> tuple[Array, Array]:
    """Return the indices and distances (points, count) of the nearest rows of `among`, nearest first.

    It is only 1.3 times as fast as scikit-learn's `NearestNeighbors` (benchmarks/routines.py). It stays
    because that rounds differently, and t-SNE magnifies the difference into another map.
    """
    indices = []
    distances = []
    for start in range(0, len(points), ROWS_A_BLOCK):
        squared = squared_distances(points[start : start + ROWS_A_BLOCK], among)
        nearest = np.argpartition(squared, count - 1, axis=1)[:, :count]
        squared = np.take_along_axis(squared, nearest, axis=1)
        order = np.argsort(squared, axis=1, kind="stable")
        indices.append(np.take_along_axis(nearest, order, axis=1))
        distances.append(np.sqrt(np.take_along_axis(squared, order, axis=1)))
    return np.concatenate(indices), np.concatenate(distances)


def principal_components(points: Array, count: int) -> Array:
    """Project points (n, d) onto their `count` directions of most variance; shape (n, <= count).

    With the centred points X = U S V', that is X V, or equally U S: it comes from the
    eigenvectors of X'X or of XX', whichever is smaller.

    It is only 1.1 times as fast as scikit-learn's `PCA` (benchmarks/routines.py). It stays because that
    gives the same study another map, and would cost a click 0.4 s to import.
    """
    centred = points - points.mean(axis=0)
    size, dim = centred.shape
    if dim > size:
        eigenvalues, left_vectors = np.linalg.eigh(centred @ centred.T)
        components = left_vectors * np.sqrt(np.maximum(eigenvalues, 0))
        return _last_columns_first(components, count)
    _, directions = np.linalg.eigh(centred.T @ centred)
    return centred @ _last_columns_first(directions, count)


def _last_columns_first(matrix: Array, count: int) -> Array:
    """`eigh` puts the largest eigenvalue last."""
    return np.fliplr(matrix)[:, :count]
