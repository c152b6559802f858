"""From a stream of word numbers to co-occurrence counts and PPMI."""

import numpy as np
from scipy import sparse

from semshift.methods.arrays import Array, kernel

BREAK = 0
"""The word number that marks removed text. No window crosses it."""
_BLANK = -1
"""In a stream of rows, a place that holds no counted word."""
_LEAST_TOTAL = 1e-30


@kernel
def index_positions(tokens: Array, words: int) -> tuple[Array, Array]:
    """Index a stream: word w stands at positions[edges[w] : edges[w + 1]]. Negatives are skipped.

    This counting sort is twice as fast as SciPy's `tocsc`, and 23 times as fast as a stable `argsort`
    (benchmarks/routines.py).
    """
    edges = np.zeros(words + 1, np.uint32)
    for word in tokens:
        if word >= 0:
            edges[word + 1] += 1
    for word in range(words):
        edges[word + 1] += edges[word]

    positions = np.empty(edges[words], np.uint32)
    next_place = edges.copy()
    for position in range(len(tokens)):
        word = tokens[position]
        if word >= 0:
            positions[next_place[word]] = position
            next_place[word] += 1
    return edges, positions


@kernel
def gather(tokens: Array, starts: Array, stops: Array, row_of: Array, window: int) -> Array:
    """Join stretches of tokens as rows, with `window` blanks (-1) round each and at each break."""
    size = window
    for stretch in range(len(starts)):
        for position in range(starts[stretch], stops[stretch]):
            size += window if tokens[position] == BREAK else 1
        size += window

    rows = np.full(size, _BLANK, np.int32)
    place = window
    for stretch in range(len(starts)):
        for position in range(starts[stretch], stops[stretch]):
            rows[place] = row_of[tokens[position]]
            place += window if tokens[position] == BREAK else 1
        place += window
    return rows


@kernel
def _count_rows(
    rows: Array, edges: Array, positions: Array, window: int, capacity: int
) -> tuple[Array, Array, Array]:
    """Count one word's contexts at a time. Return a CSR matrix's data, indices and indptr."""
    size = len(edges) - 1
    counts = np.empty(capacity, np.float32)
    indices = np.empty(capacity + 1, np.int32)
    indptr = np.zeros(size + 1, np.int32)
    # A context's tally is in slot context + 1. The blanks' slot starts at 1, so they never seem new.
    tally = np.zeros(size + 1, np.int64)
    tally[_BLANK + 1] = 1
    filled = 0
    for row in range(size):
        for use in range(edges[row], edges[row + 1]):
            position = np.int64(positions[use])
            for step in range(1, window + 1):
                for context in (rows[position - step], rows[position + step]):
                    # Always write, and keep it only if it is new: a branch here would be mispredicted.
                    indices[filled] = context
                    filled += tally[context + 1] == 0
                    tally[context + 1] += 1
        for cell in range(indptr[row], filled):
            slot = indices[cell] + 1
            counts[cell] = tally[slot]
            tally[slot] = 0
        indptr[row + 1] = filled
    return counts[:filled].copy(), indices[:filled].copy(), indptr


def count_pairs(rows: Array, size: int, window: int) -> sparse.csr_array:
    """Symmetric counts (size, size) within `window` places, from a stream made by `gather`.

    It is 6 times as fast as letting SciPy add up a list of all the pairs (benchmarks/routines.py).
    """
    edges, positions = index_positions(rows, size)
    uses = np.diff(edges).astype(np.int64)
    most_contexts = np.minimum(uses * 2 * window, size)
    compressed = _count_rows(rows, edges, positions, window, int(most_contexts.sum()))
    return sparse.csr_array(compressed, shape=(size, size))


def add_up(matrices: list[sparse.csr_array]) -> sparse.csr_array:
    """Sum in one pass, as the product [I I ...] [M1; M2; ...], which needs no sorted rows.

    For 16 periods it is 2.4 times as fast as `+` (benchmarks/routines.py).
    """
    if len(matrices) == 1:
        return matrices[0]
    identity = sparse.eye_array(matrices[0].shape[0], dtype=np.float32, format="csr")
    identities = sparse.hstack([identity] * len(matrices), "csr")
    return identities @ sparse.vstack(matrices, "csr")


def keep_rates(counts: Array, threshold: float | None) -> Array:
    """The share (words,) of each word's uses that word2vec's sub-sampling would keep, on average.

    For a word with the share f of all tokens, it is min(1, sqrt(threshold / f)).
    """
    if not threshold:
        return np.ones(len(counts), np.float32)
    rates = np.sqrt(threshold * counts.sum() / np.maximum(counts, 1))
    return np.minimum(rates, 1).astype(np.float32)


def pair_shares(counts: sparse.csr_array, keep: Array) -> Array:
    """Return s (words,) such that PMI(w, c) = log(count(w, c) / (s[w] s[c])).

    With each pair weighted by keep[w] keep[c], s = counts keep / sqrt(keep' counts keep).
    """
    totals = (counts @ keep).astype(np.float64)
    grand_total = max(totals @ keep, _LEAST_TOTAL)
    return (totals / np.sqrt(grand_total)).astype(np.float32)


def ppmi(counts: sparse.csr_array, shares: Array, wanted: Array, first: int = 0) -> sparse.csr_array:
    """max(log(count(w, c) / (s[w] s[c])), 0), with the `shares` s; shape (len(wanted), contexts).

    The top row is word `first`, and rows that are not `wanted` are empty.
    """
    rows = len(wanted)
    matrix = counts[:rows]  # a copy
    # An infinite share makes every ratio in its row zero.
    row_shares = np.where(wanted, shares[first : first + rows], np.inf)
    expected = np.repeat(row_shares, np.diff(matrix.indptr)) * shares[matrix.indices]
    ratios = matrix.data / expected
    matrix.data = np.log(np.maximum(ratios, 1))
    matrix.eliminate_zeros()
    return matrix.copy()  # gives back the memory of the cells that went
