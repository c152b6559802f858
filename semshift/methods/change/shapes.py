"""When a word changed, and in what shape."""

import numpy as np

from semshift.methods.arrays import Array, coarsened, present
from semshift.methods.change.scores import cut_merits
from semshift.methods.vectors.similarity import double_centre

SHAPES = ("stable", "step", "drift", "spike", "recurring")
_SIMPLER_WINS_BY = 0.02
_MOST_PERIODS = 40
"""More are averaged in runs: the patterns to try grow as the cube of their number."""


def change_points(gaps: Array, totals: Array) -> Array:
    """The first period after the cut that best parts before from after; -1 without two periods."""
    merits = cut_merits(gaps, totals)
    return np.where(np.isfinite(merits).any(axis=1), merits.argmax(axis=1), -1)


def _fit(gaps: Array, weights: Array, patterns: Array) -> Array:
    """The weighted cosine between each word's gaps and each pattern; shape (words, patterns)."""
    gaps, weights, patterns = (array.reshape(len(array), -1) for array in (gaps, weights, patterns))
    lengths = (weights * gaps**2).sum(axis=1, keepdims=True) * (weights @ patterns.T**2)
    return (weights * gaps) @ patterns.T / np.sqrt(np.maximum(lengths, 1e-30))


def _apart(states: Array) -> Array:
    return np.square(states[..., :, None].astype(np.float32) - states[..., None, :])


def _shapes_of_complete(gaps: Array, weights: Array) -> Array:
    periods = gaps.shape[1]
    time = np.arange(periods)
    steps = _apart(time >= time[1:, None])
    lag = np.abs(time[:, None] - time).astype(np.float32)
    ramps = _apart(
        np.array([np.clip(time, a, b) for a, b in ((0, periods), (0, periods // 2), (periods // 2, periods))])
    )
    fits = {"step": _fit(gaps, weights, steps).max(axis=1)}
    if periods > 2:
        longest = min(max(periods // 3, 1), 12)
        spikes = [
            (time >= a) & (time < b)
            for a in range(1, periods)
            for b in range(a + 1, min(a + longest + 1, periods))
        ]
        drifts = np.concatenate([ramps[: 3 if periods > 5 else 1], lag[None]])
        fits["drift"] = _fit(gaps, weights, drifts).max(axis=1) - _SIMPLER_WINS_BY / 2
        fits["spike"] = _fit(gaps, weights, _apart(np.array(spikes))).max(axis=1) - _SIMPLER_WINS_BY / 2
        # Any other way of taking turns: part the periods along the word's main direction of change.
        main = np.linalg.eigh(-double_centre(gaps))[1][:, :, -1]
        states = main > (main.max(axis=1, keepdims=True) + main.min(axis=1, keepdims=True)) / 2
        turns, pattern = np.diff(states, axis=1).sum(axis=1), _apart(states)
        lengths = (weights * gaps**2).sum(axis=(1, 2)) * (weights * pattern).sum(axis=(1, 2))
        fit = (weights * gaps * pattern).sum(axis=(1, 2)) / np.sqrt(np.maximum(lengths, 1e-30))
        fits["recurring"] = np.where(turns > 2, fit - _SIMPLER_WINS_BY, -np.inf)
        fits["spike"] = np.maximum(fits["spike"], np.where(turns == 2, fit - _SIMPLER_WINS_BY, -np.inf))
    return np.array([SHAPES.index(name) for name in fits])[np.argmax(list(fits.values()), axis=0)]


def classify_shapes(gaps: Array, weights: Array) -> Array:
    """The index in SHAPES of the pattern that best fits each word, over the periods that it has."""
    known = present(weights)
    shapes, sizes = np.zeros(len(gaps), np.int64), known.sum(axis=1)
    for size in np.unique(sizes[sizes > 1]):
        words = np.flatnonzero(sizes == size)
        periods = np.nonzero(known[words])[1].reshape(len(words), size)
        cells = words[:, None, None], periods[:, :, None], periods[:, None, :]
        own_gaps, own_weights = (coarsened(array[cells], _MOST_PERIODS) for array in (gaps, weights))
        shapes[words] = _shapes_of_complete(np.maximum(own_gaps, 0), own_weights)
    return shapes
