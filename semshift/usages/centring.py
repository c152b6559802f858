"""Taking out of usage vectors what all of an encoder's vectors share."""

import numpy as np

from semshift.methods.arrays import Array, unit_length
from semshift.store.records import Centre

_LEAST_SCALE = 1e-9


def find_centre(vectors: Array) -> Centre:
    """Measure on many words' usages, never on one word's: that would remove its meaning."""
    scale = vectors.std(axis=0)
    return Centre(vectors.mean(axis=0), np.where(scale > _LEAST_SCALE, scale, 1))


def centred(vectors: Array, centre: Centre) -> Array:
    """(v - mean) / scale, at unit length."""
    return unit_length((vectors - centre.mean) / centre.scale).astype(np.float16)
