"""Drawing a sample of usages that more texts disturb little."""

import numpy as np

from semshift.methods.arrays import Array

# From the SplitMix64 generator. Other values would change every sample.
_MIX = np.uint64(0xBF58476D1CE4E5B9)
_FOLD_SHIFTS = (30, 27)
_FLOAT_BITS = 53


def stable_random(*keys: Array | int) -> Array:
    """A number from 0 to 1 for each item, as if random, that depends on that item's keys alone."""
    state = np.zeros(np.broadcast(*keys).shape, np.uint64)
    for key in keys:
        unsigned_key = np.asarray(key, np.int64).astype(np.uint64)
        state += unsigned_key + _MIX
        for shift in _FOLD_SHIFTS:
            folded = state ^ (state >> shift)
            state = folded * _MIX
    high_bits = state >> (64 - _FLOAT_BITS)
    return high_bits / 2**_FLOAT_BITS


def spread_sample(documents: Array, size: int, within: Array, among: Array) -> Array:
    """Choose uses from as many documents as can be: one from each, then a second, and so on.

    Each use has two random numbers from 0 to 1: for its turn `within` its document, and for its
    place `among` that turn. Return the ascending indices of at most `size` uses.
    """
    # A whole number plus a fraction sorts by the one, and then by the other.
    by_document = np.argsort(documents + within)
    sorted_documents = documents[by_document]
    first_of_document = np.searchsorted(sorted_documents, sorted_documents)
    turns = np.arange(len(documents)) - first_of_document
    by_turn = np.argsort(turns + among[by_document])
    return np.sort(by_document[by_turn[:size]])
