"""t-SNE, with a good start and few steps."""

import numpy as np

from semshift.methods.arrays import Array
from semshift.methods.geometry import nearest_rows, principal_components

MOST_FITTED = 10_000
"""Further points are set down among their nearest fitted ones."""
_FEWEST_FITTED = 8
"""Fewer points are laid out by their first two principal components."""
_DIMENSIONS = 50
_PERPLEXITY = 15
_NEIGHBOURS_A_PERPLEXITY = 3

_START_SPREAD = 1e-2
_START_JITTER = 1e-4
_LEAST_SPREAD = 1e-12
_EARLY_STEPS = 25
_EARLY_EXAGGERATION = 6
_LATER_STEPS = 100
_BARNES_HUT_ANGLE = 0.8

_PLACING_NEIGHBOURS = 5
_MEDIAN_PULL = 0.8
_NEAREST_PULL = 0.2
_PLACING_JITTER = 0.1


def _first_two_columns(points: Array) -> Array:
    """With zeros for the second, if there is only one."""
    return np.pad(points[:, :2], ((0, 0), (0, 1)))[:, :2]


def _nearest_others(points: Array, count: int) -> tuple[Array, Array]:
    """The indices and distances (points, count) of each point's nearest neighbours, not itself."""
    neighbours, distances = nearest_rows(points, points, count + 1)
    # Equal points tie with the point itself, so it is not always first.
    is_itself = neighbours == np.arange(len(points))[:, None]
    itself_last = np.argsort(is_itself, axis=1, kind="stable")
    others = itself_last[:, :count]
    return np.take_along_axis(neighbours, others, axis=1), np.take_along_axis(distances, others, axis=1)


def _starting_layout(components: Array, seed: int) -> Array:
    """The first two principal components, so that few steps are needed and the broad shape is kept."""
    spread = max(components[:, 0].std(), _LEAST_SPREAD)
    # t-SNE converges badly from a wide start, and cannot part points that start in one place.
    shrunk = _first_two_columns(components) / spread * _START_SPREAD
    jitter = np.random.default_rng(seed).normal(0, _START_JITTER, shrunk.shape)
    return shrunk + jitter


def _fit(components: Array, seed: int, threads: int) -> Array:
    from openTSNE import TSNEEmbedding, affinity, nearest_neighbors  # slow to import

    perplexity = min(_PERPLEXITY, (len(components) - 1) / _NEIGHBOURS_A_PERPLEXITY)
    neighbours, distances = _nearest_others(components, int(_NEIGHBOURS_A_PERPLEXITY * perplexity))
    index = nearest_neighbors.PrecomputedNeighbors(neighbours, distances.astype(float))
    affinities = affinity.PerplexityBasedNN(perplexity=perplexity, knn_index=index, n_jobs=threads)
    layout = TSNEEmbedding(
        _starting_layout(components, seed),
        affinities,
        negative_gradient_method="bh",
        theta=_BARNES_HUT_ANGLE,
        n_jobs=threads,
    )
    layout.optimize(_EARLY_STEPS, exaggeration=_EARLY_EXAGGERATION, inplace=True)
    layout.optimize(_LATER_STEPS, inplace=True)
    return np.array(layout)


def _place(points: Array, fitted: Array, layout: Array, seed: int) -> Array:
    """Set each point down between its neighbours' median place and its nearest neighbour's."""
    neighbours, _ = nearest_rows(points, fitted, _PLACING_NEIGHBOURS)
    places = layout[neighbours]
    placed = _MEDIAN_PULL * np.median(places, axis=1) + _NEAREST_PULL * places[:, 0]
    jitter = np.random.default_rng(seed).normal(0, _PLACING_JITTER, placed.shape)
    return placed + jitter


def tsne(points: Array, *, seed: int = 0, threads: int = 1) -> Array:
    """Lay points (n, d) out in two dimensions; shape (n, 2)."""
    components = np.ascontiguousarray(principal_components(points, _DIMENSIONS))
    if len(components) < _FEWEST_FITTED:
        return _first_two_columns(components).astype(np.float32)
    fitted = components[:MOST_FITTED]
    rest = components[MOST_FITTED:]
    layout = _fit(fitted, seed, threads)
    if len(rest):
        layout = np.vstack([layout, _place(rest, fitted, layout, seed)])
    return layout.astype(np.float32)
