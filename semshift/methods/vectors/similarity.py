"""The published period-by-period matrices (Kiyama et al., 2025)."""

import numpy as np

from semshift.methods.arrays import Array, present, unit_length


def _gram(vectors: Array) -> Array:
    return vectors @ vectors.swapaxes(-1, -2)


def _blanked(matrices: Array, vectors: Array) -> Array:
    known = present(vectors)
    both_known = known[..., :, None] & known[..., None, :]
    return np.where(both_known, matrices, np.float32("nan"))


def cosine_matrices(vectors: Array) -> Array:
    """cos(v_s, v_t), from (words, periods, dim) to (words, periods, periods); NaN where a vector is zero."""
    cosines = _gram(unit_length(vectors))
    return _blanked(np.clip(cosines, -1, 1), vectors)


def gaps_from_gram(gram: Array) -> Array:
    """Squared distances G[s, s] + G[t, t] - 2 G[s, t], from inner products G; both (..., n, n)."""
    squares = np.diagonal(gram, axis1=-2, axis2=-1)
    return squares[..., :, None] + squares[..., None, :] - 2 * gram


def euclidean_matrices(vectors: Array) -> Array:
    """As `cosine_matrices`, with the paper's other measure: |v_s - v_t|."""
    squared = gaps_from_gram(_gram(vectors))
    distances = np.sqrt(np.maximum(squared, 0))
    return _blanked(distances, vectors)


def double_centre(matrices: Array) -> Array:
    """Take the row and column means out of each matrix (..., n, n), leaving the pattern of the periods."""
    centred = matrices - matrices.mean(axis=-1, keepdims=True)
    return centred - centred.mean(axis=-2, keepdims=True)
