"""The published period-by-period matrices (Kiyama et al., 2025)."""

import numpy as np

from semshift.methods.arrays import Array, present, unit_length


def _blanked(matrices: Array, vectors: Array) -> Array:
    known = present(vectors)
    return np.where(known[..., :, None] & known[..., None, :], matrices, np.float32("nan"))


def cosine_matrices(vectors: Array) -> Array:
    """From (words, periods, dim) to (words, periods, periods); NaN where a vector is zero."""
    unit = unit_length(vectors)
    return _blanked(np.clip(unit @ unit.swapaxes(-1, -2), -1, 1), vectors)


def gaps_from_gram(gram: Array) -> Array:
    """Squared distances (..., n, n) between n vectors, from their inner products."""
    own = np.diagonal(gram, axis1=-2, axis2=-1)
    return own[..., :, None] + own[..., None, :] - 2 * gram


def euclidean_matrices(vectors: Array) -> Array:
    """As `cosine_matrices`, with the paper's other measure: the distance."""
    return _blanked(np.sqrt(np.maximum(gaps_from_gram(vectors @ vectors.swapaxes(-1, -2)), 0)), vectors)


def double_centre(matrices: Array) -> Array:
    """Take the row and column means out of each matrix, leaving the pattern of the periods."""
    centred = matrices - matrices.mean(axis=-1, keepdims=True)
    return centred - centred.mean(axis=-2, keepdims=True)
