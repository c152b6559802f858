"""From a stream of word numbers to co-occurrence counts and PPMI."""

import numpy as np
from scipy import sparse

from semshift.methods.arrays import Array, kernel

BREAK = 0
"""The word number that marks removed text. No window crosses it."""


@kernel
def group_positions(tokens: Array, words: int) -> tuple[Array, Array]:
    """Index a stream: word w stands at positions[edges[w] : edges[w + 1]]. Negatives are skipped."""
    edges = np.zeros(words + 2, np.uint32)
    for word in tokens:
        if word >= 0:
            edges[word + 2] += 1
    for word in range(words):
        edges[word + 2] += edges[word + 1]
    positions = np.empty(edges[words + 1], np.uint32)
    for position in range(len(tokens)):
        word = tokens[position]
        if word >= 0:
            positions[edges[word + 1]] = position
            edges[word + 1] += 1
    return edges[: words + 1], positions


@kernel
def gather(tokens: Array, starts: Array, stops: Array, row_of: Array, window: int) -> Array:
    """Join stretches of tokens as rows, with `window` blanks (-1) round each and at each break."""
    size = window
    for stretch in range(len(starts)):
        size += window
        for position in range(starts[stretch], stops[stretch]):
            size += window if tokens[position] == BREAK else 1
    rows = np.full(size, -1, np.int32)
    at = window
    for stretch in range(len(starts)):
        for position in range(starts[stretch], stops[stretch]):
            rows[at] = row_of[tokens[position]]
            at += window if tokens[position] == BREAK else 1
        at += window
    return rows


@kernel
def _count_rows(
    rows: Array, edges: Array, positions: Array, window: int, capacity: int
) -> tuple[Array, Array, Array]:
    size = len(edges) - 1
    indptr = np.zeros(size + 1, np.int32)
    indices = np.empty(capacity + 1, np.int32)
    counts = np.empty(capacity, np.float32)
    # Slot 0 takes the blanks and is never empty, so the inner loop needs no branch.
    tally = np.zeros(size + 1, np.int64)
    tally[0] = 1
    filled = 0
    for row in range(size):
        for use in range(edges[row], edges[row + 1]):
            position = np.int64(positions[use])
            for step in range(1, window + 1):
                for context in (rows[position - step], rows[position + step]):
                    indices[filled] = context
                    filled += tally[context + 1] == 0
                    tally[context + 1] += 1
        for cell in range(indptr[row], filled):
            counts[cell] = tally[indices[cell] + 1]
            tally[indices[cell] + 1] = 0
        indptr[row + 1] = filled
    return counts[:filled].copy(), indices[:filled].copy(), indptr


def count_pairs(rows: Array, size: int, window: int) -> sparse.csr_array:
    """Symmetric counts (size, size) within `window` places, from a stream made by `gather`."""
    edges, positions = group_positions(rows, size)
    capacity = int(np.minimum(np.diff(edges).astype(np.int64) * 2 * window, size).sum())
    return sparse.csr_array(_count_rows(rows, edges, positions, window, capacity), (size, size))


def add_up(matrices: list[sparse.csr_array]) -> sparse.csr_array:
    """Sum in one pass. A product with [I I ...] needs no sorted rows, as `+` does to be quick."""
    if len(matrices) == 1:
        return matrices[0]
    identity = sparse.eye_array(matrices[0].shape[0], dtype=np.float32, format="csr")
    return sparse.hstack([identity] * len(matrices), "csr") @ sparse.vstack(matrices, "csr")


def keep_rates(counts: Array, threshold: float | None) -> Array:
    """The share of each word's uses that word2vec's sub-sampling would keep, on average."""
    if not threshold:
        return np.ones(len(counts), np.float32)
    rates = np.sqrt(threshold * counts.sum() / np.maximum(counts, 1))
    return np.minimum(rates, 1).astype(np.float32)


def pair_shares(counts: sparse.csr_array, keep: Array) -> Array:
    """Return s such that PMI(w, c) = log(count(w, c) / (s[w] s[c])), pairs weighted by `keep`."""
    totals = (counts @ keep).astype(np.float64)
    return (totals / np.sqrt(max(totals @ keep, 1e-30))).astype(np.float32)


@kernel
def _positive_cells(
    counts: Array, indices: Array, indptr: Array, shares: Array, wanted: Array, first: int
) -> tuple[Array, Array, Array]:
    ratios = np.empty(len(counts) + 1, np.float32)
    columns = np.empty(len(counts) + 1, np.int32)
    edges = np.zeros(len(wanted) + 1, np.int32)
    filled = 0
    for row in range(len(wanted)):
        if wanted[row]:
            for cell in range(indptr[row], indptr[row + 1]):
                ratios[filled] = counts[cell] / (shares[first + row] * shares[indices[cell]])
                columns[filled] = indices[cell]
                filled += ratios[filled] > 1
        edges[row + 1] = filled
    return ratios[:filled], columns[:filled].copy(), edges


def ppmi(counts: sparse.csr_array, shares: Array, wanted: Array, first: int = 0) -> sparse.csr_array:
    """Positive PMI for len(wanted) rows, of which the top one is word `first`. Unwanted rows are empty."""
    ratios, columns, edges = _positive_cells(
        counts.data, counts.indices, counts.indptr, shares, wanted, first
    )
    return sparse.csr_array((np.log(ratios), columns, edges), (len(wanted), counts.shape[1]))
