"""Ward's tree, by SciPy."""

import numpy as np
from scipy.cluster import hierarchy

from semshift.methods.arrays import Array
from semshift.methods.geometry import ROWS_A_BLOCK, squared_distances


def condensed_distances(points: Array) -> Array:
    """The distances between points (n, d), laid out as by SciPy's `pdist`; shape (n (n - 1) / 2,).

    By matrix products it is 7 times as fast as `pdist` (benchmarks/routines.py).
    """
    # Centred, so that float32 spends its digits on the differences.
    points = (points - points.mean(axis=0)).astype(np.float32)
    condensed = np.empty(len(points) * (len(points) - 1) // 2)
    filled = 0
    for start in range(0, len(points), ROWS_A_BLOCK):
        block = squared_distances(points[start : start + ROWS_A_BLOCK], points[start:])
        for row, squared in enumerate(block):
            to_later_points = squared[row + 1 :]
            condensed[filled : filled + len(to_later_points)] = to_later_points
            filled += len(to_later_points)
    return np.sqrt(condensed, out=condensed)


def ward_tree(points: Array) -> Array:
    """SciPy's linkage matrix (n - 1, 4) of points (n, d). For one point it is empty."""
    if len(points) < 2:
        return np.empty((0, 4))
    return hierarchy.linkage(condensed_distances(points), "ward")
