"""From each word's matrices (words, periods, periods) to the point that is clustered and mapped."""

import numpy as np

from semshift.methods.arrays import Array, present, submatrices, unit_length
from semshift.methods.geometry import principal_components
from semshift.methods.vectors.similarity import double_centre

MOST_PERIODS = 40
"""More are averaged in runs: the features grow as the square of their number."""
_MOVEMENT_DIRECTIONS = 10
_STRENGTH_SPREAD = 0.33
"""The standard deviation of the strength, beside two patterns of unit length."""
_STRENGTH_CAP_QUANTILE = 0.99
"""Or else a few outliers get a cluster each."""
_LEAST_SPREAD = 1e-6


def _stand_ins(known: Array) -> Array:
    """For each word and period, the nearest period in which the word is known; the earlier in a tie."""
    periods = known.shape[1]
    time = np.arange(periods)
    long_ago = -periods
    far_ahead = 2 * periods
    last_known = np.maximum.accumulate(np.where(known, time, long_ago), axis=1)
    backwards = np.fliplr(np.where(known, time, far_ahead))
    next_known = np.fliplr(np.minimum.accumulate(backwards, axis=1))
    nearest = np.where(time - last_known <= next_known - time, last_known, next_known)
    return np.clip(nearest, 0, periods - 1)  # for a word that is known nowhere


def fill_blanks(matrices: Array, used: Array, *, distances: bool = False) -> Array:
    """Let a blank period borrow from the nearest known one: no change was seen between them.

    The two are set halfway between identical and the word's closest pair of periods, so that
    being rare does not become a strong pattern of its own. Only the `used` periods are kept,
    so the shape is (words, used, used).
    """
    known = np.isfinite(np.diagonal(matrices, axis1=1, axis2=2))
    stand_ins = _stand_ins(known)[:, used]
    filled = submatrices(matrices, np.arange(len(matrices)), stand_ins)

    same_stand_in = stand_ins[:, :, None] == stand_ins[:, None, :]
    between_known = np.where(same_stand_in, np.nan, filled)
    if distances:
        identical = 0
        closest = np.fmin.reduce(between_known, axis=(1, 2), keepdims=True)
    else:
        identical = 1
        closest = np.fmax.reduce(between_known, axis=(1, 2), keepdims=True)

    off_diagonal = ~np.eye(len(used), dtype=bool)
    filled = np.where(same_stand_in & off_diagonal, (closest + identical) / 2, filled)
    return np.nan_to_num(filled, nan=identical)


def _chosen_cells(periods: int, cells: str) -> tuple[Array, Array]:
    """The rows and the columns."""
    later = np.arange(1, periods)
    if cells == "adjacent":
        return later - 1, later
    if cells == "first":
        return np.zeros_like(later), later
    rows, columns = np.triu_indices(periods, 1)
    return rows, columns


def paper_cells(matrices: Array, cells: str, *, standardise: bool) -> Array:
    """The paper's features (words, cells): "adjacent" periods, the "first" against the rest, or else
    the upper triangle.

    Standardised, they are z-scores within the word: sqrt(cells) unit(x - mean x).
    """
    rows, columns = _chosen_cells(matrices.shape[1], cells)
    points = matrices[:, rows, columns]
    if not standardise:
        return points
    centred = points - points.mean(axis=1, keepdims=True)
    return unit_length(centred) * np.float32(len(rows) ** 0.5)


def _with_unit_variance(points: Array) -> Array:
    """Scale so that the columns' variances add up to 1."""
    spread = np.sqrt(points.var(axis=0).sum())
    return points / max(spread, _LEAST_SPREAD)


def with_movement(points: Array, vectors: Array) -> Array:
    """Add to the points the direction from each word's first vector to its last, with as much variance.

    With two or three periods a matrix has too few cells to have a pattern.
    `points` is (words, features), and `vectors` (words, periods, dim).
    """
    stand_ins = _stand_ins(present(vectors))
    words = np.arange(len(vectors))
    directions = unit_length(vectors)
    first = directions[words, stand_ins[:, 0]]
    last = directions[words, stand_ins[:, -1]]
    movement = principal_components(last - first, _MOVEMENT_DIRECTIONS)
    centred = points - points.mean(axis=0)
    return np.hstack([_with_unit_variance(centred), _with_unit_variance(movement)])


def profile(published: Array, corrected: Array) -> Array:
    """Our default: the published matrix's pattern, the corrected one's pattern, and its strength.

    With z the published matrix's z-scored triangle, and c the double-centred corrected matrix's
    triangle and diagonal, a word's point is [z / |z|, c / |c|, sqrt(|c|) capped and scaled].
    Patterns alone cannot tell a word that gains a sense from one that trades its old sense in.
    """
    published_pattern = paper_cells(published, "triangle", standardise=True)
    rows, columns = np.triu_indices(published.shape[1])
    corrected_pattern = double_centre(corrected)[:, rows, columns]

    strength = np.linalg.norm(corrected_pattern, axis=1, keepdims=True) ** 0.5
    strength = np.minimum(strength, np.quantile(strength, _STRENGTH_CAP_QUANTILE))
    strength *= _STRENGTH_SPREAD / max(strength.std(), _LEAST_SPREAD)
    return np.hstack([unit_length(published_pattern), unit_length(corrected_pattern), strength])
