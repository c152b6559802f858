"""t-SNE, with a good start and few steps."""

import numpy as np

from semshift.methods.arrays import Array, nearest_rows, principal_components

MOST_FITTED = 10_000
"""Further points are set down among their nearest fitted ones."""
_DIMENSIONS = 50
_PERPLEXITY = 15


def _fit(points: Array, seed: int, threads: int) -> Array:
    from openTSNE import TSNEEmbedding, affinity, nearest_neighbors

    perplexity = min(_PERPLEXITY, (len(points) - 1) / 3)
    neighbours, distances = nearest_rows(points, points, int(3 * perplexity) + 1)
    # Equal points tie with the point itself, so it is not always first.
    others = np.argsort(neighbours == np.arange(len(points))[:, None], axis=1, kind="stable")[:, :-1]
    index = nearest_neighbors.PrecomputedNeighbors(
        np.take_along_axis(neighbours, others, axis=1),
        np.take_along_axis(distances, others, axis=1).astype(float),
    )
    affinities = affinity.PerplexityBasedNN(perplexity=perplexity, knn_index=index, n_jobs=threads)
    start = np.random.default_rng(seed).normal(0, 1e-4, (len(points), 2))
    start[:, : points.shape[1]] += points[:, :2] / max(points[:, 0].std(), 1e-12) * 1e-2
    layout = TSNEEmbedding(start, affinities, negative_gradient_method="bh", theta=0.8, n_jobs=threads)
    layout.optimize(25, exaggeration=6, inplace=True)
    layout.optimize(100, inplace=True)
    return np.array(layout)


def tsne(points: Array, *, seed: int = 0, threads: int = 1) -> Array:
    """Lay points (n, d) out in two dimensions; shape (n, 2)."""
    points = np.ascontiguousarray(principal_components(points, _DIMENSIONS))
    if len(points) < 8:
        return np.pad(points, ((0, 0), (0, 1)))[:, :2].astype(np.float32)
    fitted, rest = points[:MOST_FITTED], points[MOST_FITTED:]
    layout = _fit(fitted, seed, threads)
    if len(rest):
        near = layout[nearest_rows(rest, fitted, 5)[0]]
        placed = 0.8 * np.median(near, axis=1) + 0.2 * near[:, 0]
        layout = np.vstack([layout, placed + np.random.default_rng(seed).normal(0, 0.1, placed.shape)])
    return layout.astype(np.float32)
