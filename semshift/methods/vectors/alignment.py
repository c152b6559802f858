"""Turning separately trained vectors (words, periods, dim) into one space."""

from itertools import pairwise

import numpy as np
from scipy.linalg import orthogonal_procrustes

from semshift.methods.arrays import Array, unit_length


def agreement(vectors: Array) -> float:
    """The median cosine of a word with itself in the next period, for the two periods where it is least."""
    directions = unit_length(vectors)
    cosines = np.sum(directions[:, 1:] * directions[:, :-1], axis=2)
    medians = []
    for step in cosines.T:
        in_both_periods = step[step != 0]
        if len(in_both_periods):
            medians.append(float(np.median(in_both_periods)))
    return min(medians, default=0.0)


def procrustes(vectors: Array) -> Array:
    """Rotate each period onto the next, from the last backwards, by the words that both have.

    With the two periods' unit vectors E and L (words, dim), the rotation R minimises |E R - L|.
    """
    aligned = vectors.copy()
    last_to_first = reversed(range(vectors.shape[1]))
    for later, earlier in pairwise(last_to_first):
        rotation, _ = orthogonal_procrustes(unit_length(aligned[:, earlier]), unit_length(aligned[:, later]))
        aligned[:, earlier] = aligned[:, earlier] @ rotation
    return aligned
