"""When a word changed, and in what shape.

A *pattern* is the gaps (periods, periods) that a word would have if it changed in just that way.
"""

import numpy as np

from semshift.methods.arrays import Array, coarsened, present, submatrices
from semshift.methods.change.scores import cut_merits
from semshift.methods.vectors.similarity import double_centre

SHAPES = ("stable", "step", "drift", "spike", "recurring")
_SIMPLER_WINS_BY = 0.02
"""The handicap of a pattern taken from the word itself. Drifts and spikes have half of it."""
_MOST_PERIODS = 40
"""More are averaged in runs: the patterns to try grow as the cube of their number."""
_LONGEST_SPIKE = 12
_LONGEST_SPIKE_DIVISOR = 3
"""A spike lasts at most a third of the periods."""
_FEWEST_FOR_HALF_DRIFTS = 6
_TURNS_OF_A_SPIKE = 2
_LEAST_SQUARED_LENGTH = 1e-30


def change_points(gaps: Array, totals: Array) -> Array:
    """The first period (words,) after the cut that best parts before from after; -1 without two periods."""
    merits = cut_merits(gaps, totals)
    has_cut = np.isfinite(merits).any(axis=1)
    return np.where(has_cut, merits.argmax(axis=1), -1)


def _patterns_of(states: Array) -> Array:
    """(state_s - state_t)^2, from courses of states (n, periods) to (n, periods, periods)."""
    differences = states[:, :, None].astype(np.float32) - states[:, None, :]
    return np.square(differences)


def _steps(periods: int) -> Array:
    """One state before a period, and another from it on."""
    time = np.arange(periods)
    return _patterns_of(time >= time[1:, None])


def _drifts(periods: int) -> Array:
    """A steady movement through all the periods, or through either half; and a random walk."""
    time = np.arange(periods)
    ramps = [time]
    if periods >= _FEWEST_FOR_HALF_DRIFTS:
        middle = periods // 2
        ramps.append(np.minimum(time, middle))
        ramps.append(np.maximum(time, middle))
    random_walk = np.abs(time[:, None] - time).astype(np.float32)
    return np.concatenate([_patterns_of(np.array(ramps)), [random_walk]])


def _spikes(periods: int) -> Array:
    """Another state for a short run of periods, which touches neither end."""
    time = np.arange(periods)
    longest = np.clip(periods // _LONGEST_SPIKE_DIVISOR, 1, _LONGEST_SPIKE)
    spikes = []
    for start in range(1, periods):
        last_stop = min(start + longest, periods - 1)
        for stop in range(start + 1, last_stop + 1):
            spikes.append((start <= time) & (time < stop))
    return _patterns_of(np.array(spikes))


def _best_fit(gaps: Array, weights: Array, patterns: Array) -> Array:
    """The highest weighted cosine (words,) between a word's gaps and any of the patterns.

    Over the cells, cosine = sum(weight gap pattern) / sqrt(sum(weight gap^2) sum(weight pattern^2)).
    """
    gaps = gaps.reshape(len(gaps), -1)
    weights = weights.reshape(len(weights), -1)
    patterns = patterns.reshape(len(patterns), -1)
    products = (weights * gaps) @ patterns.T
    gap_squares = (weights * gaps**2).sum(axis=1, keepdims=True)
    pattern_squares = weights @ patterns.T**2
    cosines = products / np.sqrt(np.maximum(gap_squares * pattern_squares, _LEAST_SQUARED_LENGTH))
    return cosines.max(axis=1)


def _two_states(gaps: Array) -> Array:
    """Part each word's periods in two along its main direction of change; (words, periods) of bool.

    As in classical scaling, that direction is the top eigenvector of minus the double-centred gaps.
    """
    _, eigenvectors = np.linalg.eigh(-double_centre(gaps))
    places = eigenvectors[:, :, -1]
    middle = (places.max(axis=1, keepdims=True) + places.min(axis=1, keepdims=True)) / 2
    return places > middle


def _fit_of_states(gaps: Array, weights: Array, states: Array) -> Array:
    """The cosine of `_best_fit` (words,), between each word and the pattern of its two `states`."""
    patterns = _patterns_of(states)
    products = (weights * gaps * patterns).sum(axis=(1, 2))
    gap_squares = (weights * gaps**2).sum(axis=(1, 2))
    pattern_squares = (weights * patterns).sum(axis=(1, 2))  # squaring 0 or 1 changes nothing
    return products / np.sqrt(np.maximum(gap_squares * pattern_squares, _LEAST_SQUARED_LENGTH))


def _shapes_of_complete(gaps: Array, weights: Array) -> Array:
    """As `classify_shapes`, for words with no blank period."""
    words, periods, _ = gaps.shape
    if periods == 2:
        return np.full(words, SHAPES.index("step"))
    step = _best_fit(gaps, weights, _steps(periods))
    drift = _best_fit(gaps, weights, _drifts(periods)) - _SIMPLER_WINS_BY / 2
    short_spike = _best_fit(gaps, weights, _spikes(periods)) - _SIMPLER_WINS_BY / 2

    # There are too many other ways of taking turns to try them all, so each word proposes one.
    states = _two_states(gaps)
    turns = np.diff(states, axis=1).sum(axis=1)
    proposed = _fit_of_states(gaps, weights, states) - _SIMPLER_WINS_BY
    any_spike = np.where(turns == _TURNS_OF_A_SPIKE, proposed, -np.inf)
    recurring = np.where(turns > _TURNS_OF_A_SPIKE, proposed, -np.inf)

    fits = {"step": step, "drift": drift, "spike": np.maximum(short_spike, any_spike), "recurring": recurring}
    candidates = np.array([SHAPES.index(name) for name in fits])
    return candidates[np.argmax(list(fits.values()), axis=0)]


def classify_shapes(gaps: Array, weights: Array) -> Array:
    """The index in SHAPES (words,) of the pattern that best fits each word, over the periods that it has.

    The gaps and their weights are (words, periods, periods).
    """
    known = present(weights)
    sizes = known.sum(axis=1)
    shapes = np.full(len(gaps), SHAPES.index("stable"), np.int64)
    for size in np.unique(sizes[sizes > 1]):
        words = np.flatnonzero(sizes == size)
        _, known_columns = np.nonzero(known[words])
        periods = known_columns.reshape(len(words), size)
        known_gaps = coarsened(submatrices(gaps, words, periods), _MOST_PERIODS)
        known_weights = coarsened(submatrices(weights, words, periods), _MOST_PERIODS)
        shapes[words] = _shapes_of_complete(np.maximum(known_gaps, 0), known_weights)
    return shapes
