"""Turning separately trained vectors into one space."""

from itertools import pairwise

import numpy as np
from scipy.linalg import orthogonal_procrustes

from semshift.methods.arrays import Array, unit_length


def agreement(vectors: Array) -> float:
    """Of (words, periods, dim): the median cosine of a word with itself in the next period, at worst."""
    cosines = np.sum(unit_length(vectors[:, 1:]) * unit_length(vectors[:, :-1]), axis=2)
    return min((float(np.median(pair[pair != 0])) for pair in cosines.T if pair.any()), default=0.0)


def procrustes(vectors: Array) -> Array:
    """Rotate each period onto the next, from the last backwards, by the words that both have."""
    aligned = vectors.copy()
    for later, earlier in pairwise(reversed(range(vectors.shape[1]))):
        rotation, _ = orthogonal_procrustes(unit_length(aligned[:, earlier]), unit_length(aligned[:, later]))
        aligned[:, earlier] = aligned[:, earlier] @ rotation
    return aligned
