"""Finding documents that repeat another, word for word or nearly."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from semshift.methods.arrays import Array, kernel

_SHINGLE, _BINS, _BAND = 20, 32, 4
_SHORTEST_NEAR = 100
"""Shorter documents must match exactly."""
_LEAST_SHARED = 0.75
_MIX = 0x1E3779B97F4A7C15


@kernel
def sketch(tokens: Array, offsets: Array) -> Array:
    """MinHash of each document's runs of twenty words, (documents, bins), with one hash in bins."""
    sketches = np.full((len(offsets) - 1, _BINS), 2**31 - 1, np.int32)
    for document in range(len(sketches)):
        start, stop = offsets[document], offsets[document + 1]
        length = _SHINGLE if stop - start >= _SHORTEST_NEAR else stop - start
        for position in range(start, stop - length + 1):
            digest = 0
            for place in range(position, position + length):
                digest = (digest + tokens[place] + 1) * _MIX
            digest = (digest ^ digest >> 29) * _MIX
            if length == stop - start:
                sketches[document, 0::2], sketches[document, 1::2] = digest >> 33, digest & 0x7FFFFFFF
            else:
                slot = digest >> 59 & _BINS - 1
                sketches[document, slot] = min(sketches[document, slot], digest >> 20 & 0x3FFFFFFF)
    return sketches


def find_originals(sketches: Array) -> Array:
    """For each document, the first one that it repeats, or -1."""
    count = len(sketches)
    links = []
    for band in range(0, _BINS, _BAND):
        keys = sketches[:, band : band + _BAND] @ (np.int64(_MIX) ** np.arange(_BAND))
        _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
        later = np.flatnonzero(firsts[groups] != np.arange(count))
        first = firsts[groups[later]]
        alike = (sketches[later] == sketches[first]).mean(axis=1) >= _LEAST_SHARED
        links.append(np.stack([later[alike], first[alike]]))
    pairs = np.concatenate(links, axis=1)
    families = connected_components(sparse.coo_array((np.ones(pairs.shape[1]), pairs), (count, count)))[1]
    originals = np.unique(families, return_index=True)[1][families]
    return np.where(originals == np.arange(count), -1, originals)
