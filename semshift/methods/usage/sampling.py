"""Drawing a sample of usages that more texts disturb little."""

import numpy as np

from semshift.methods.arrays import Array

_MIX = np.uint64(0xBF58476D1CE4E5B9)


def stable_random(*keys: Array | int) -> Array:
    """A number from 0 to 1 for each item, as if random, that depends on its own keys alone."""
    state = np.zeros(np.broadcast(*keys).shape, np.uint64)
    for key in keys:
        state += np.asarray(key, np.int64).astype(np.uint64) + _MIX
        for shift in (30, 27):
            state = (state ^ state >> shift) * _MIX
    return (state >> 11) / 2**53


def spread_sample(documents: Array, size: int, within: Array, among: Array) -> Array:
    """Choose uses from as many documents as can be: one from each, then a second, and so on.

    Each use has two random numbers: for its turn `within` its document, and its place `among` that turn.
    """
    grouped = np.argsort(documents + within)
    turn = np.arange(len(grouped)) - np.searchsorted(documents[grouped], documents[grouped])
    return np.sort(grouped[np.argsort(turn + among[grouped])[:size]])
