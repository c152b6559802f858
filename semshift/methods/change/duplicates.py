"""Finding documents that repeat another, word for word or nearly."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from semshift.methods.arrays import Array, kernel

_SHINGLE = 20
"""Documents are compared by their runs of this many words."""
_SHORTEST_NEAR = 100
"""Shorter documents must match exactly."""
_LEAST_SHARED = 0.75

_BIN_BITS = 5
_BINS = 1 << _BIN_BITS
_BINS_A_BAND = 4
_EMPTY_BIN = 2**31 - 1

_MIX = 0x1E3779B97F4A7C15
_FIRST_TOKENS_FACTOR = np.power(np.int64(_MIX), _SHINGLE)
_FOLD_SHIFT = 29
_BIN_SHIFT = 64 - _BIN_BITS
_VALUE_SHIFT = 20
_VALUE_MASK = 2**30 - 1
_HIGH_HALF_SHIFT = 33
_LOW_HALF_MASK = 2**31 - 1


@kernel
def _polynomial(tokens: Array, start: int, stop: int) -> int:
    """For the n tokens t of tokens[start:stop], the sum of (t[i] + 1) MIX^(n - i), modulo 2^64."""
    total = 0
    for position in range(start, stop):
        total = (total + tokens[position] + 1) * _MIX
    return total


@kernel
def _hash(polynomial: int) -> int:
    """Spread a polynomial's bits, whose lowest depend only on the tokens' lowest."""
    folded = polynomial ^ (polynomial >> _FOLD_SHIFT)
    return folded * _MIX


@kernel
def sketch(tokens: Array, offsets: Array) -> Array:
    """MinHash of each document's runs of twenty words; shape (documents, bins).

    A run is hashed once: some of the bits choose a bin, and the bin keeps the least of the others.
    Two documents then agree in about the share of bins that they have of runs in common.
    A short document has the hash of its whole text in every pair of bins.
    """
    sketches = np.full((len(offsets) - 1, _BINS), _EMPTY_BIN, np.int32)
    for document in range(len(sketches)):
        start = offsets[document]
        stop = offsets[document + 1]
        if stop - start < _SHORTEST_NEAR:
            digest = _hash(_polynomial(tokens, start, stop))
            sketches[document, 0::2] = digest >> _HIGH_HALF_SHIFT
            sketches[document, 1::2] = digest & _LOW_HALF_MASK
            continue
        # From one run to the next, a token enters the polynomial and a token leaves it.
        polynomial = _polynomial(tokens, start, start + _SHINGLE - 1)
        for last in range(start + _SHINGLE - 1, stop):
            polynomial = (polynomial + tokens[last] + 1) * _MIX
            digest = _hash(polynomial)
            chosen_bin = (digest >> _BIN_SHIFT) & (_BINS - 1)
            value = (digest >> _VALUE_SHIFT) & _VALUE_MASK
            sketches[document, chosen_bin] = min(sketches[document, chosen_bin], value)
            polynomial -= (tokens[last - _SHINGLE + 1] + 1) * _FIRST_TOKENS_FACTOR
    return sketches


def _first_equal(keys: Array) -> Array:
    """For each key, the index of the first that equals it."""
    _, first_indices, inverse = np.unique(keys, return_index=True, return_inverse=True)
    return first_indices[inverse]


def _links_in_band(sketches: Array, band: slice) -> Array:
    """Pairs (2, n) of a document and the first with the same bins in this band, if most other bins agree."""
    keys = sketches[:, band] @ (np.int64(_MIX) ** np.arange(_BINS_A_BAND))
    first_equal = _first_equal(keys)
    later = np.flatnonzero(first_equal != np.arange(len(sketches)))
    earlier = first_equal[later]
    shared = (sketches[later] == sketches[earlier]).mean(axis=1)
    alike = shared >= _LEAST_SHARED
    return np.stack([later[alike], earlier[alike]])


def find_originals(sketches: Array) -> Array:
    """For each document, the first one that it repeats, directly or through others; or -1."""
    count = len(sketches)
    bands = [slice(start, start + _BINS_A_BAND) for start in range(0, _BINS, _BINS_A_BAND)]
    links = np.concatenate([_links_in_band(sketches, band) for band in bands], axis=1)
    graph = sparse.coo_array((np.ones(links.shape[1]), links), shape=(count, count))
    _, components = connected_components(graph)
    originals = _first_equal(components)
    return np.where(originals == np.arange(count), -1, originals)
