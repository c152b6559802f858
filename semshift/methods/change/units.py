"""From a word's positions to the vector and weight of each unit that holds it."""

from typing import NamedTuple

import numpy as np

from semshift.methods.arrays import Array, kernel, unit_length
from semshift.methods.change.rows import add_row, dot, sum_rows
from semshift.methods.vectors import lanes
from semshift.methods.vectors.cooccurrence import BREAK

CONTEXT_DIM = 3 * lanes.WIDTH
MOST_USES = 10_000
_FEWEST_SAMPLED = 200


class Units(NamedTuple):
    """The stretches of the corpus that count as independent, in order of position."""

    start: Array
    stop: Array
    period: Array  # -1 for text that does not count
    document_start: Array
    document_stop: Array


def weigh_contexts(vectors: Array, counts: Array) -> Array:
    """Centre, scale to unit length, and weigh down the frequent words."""
    share = counts / counts.sum()
    return lanes.aligned(unit_length(vectors - share @ vectors) * (1e-3 / (1e-3 + share))[:, None])


@kernel
def sampling_rates(counts: Array, known: Array) -> Array:
    """The share of a word's uses to look at in each period: a frequent one is thinned evenly."""
    rates, total = np.zeros(len(counts)), 0
    for period in range(len(counts)):
        total += counts[period] * known[period]
    for period in range(len(counts)):
        if known[period]:
            rates[period] = min(max(MOST_USES / total, _FEWEST_SAMPLED / counts[period]), 1)
    return rates


@kernel
def _thin(positions: Array, units: Units, rates: Array) -> tuple[Array, Array]:
    """Keep evenly spaced uses in each period; return their positions and units."""
    kept, unit_of = np.empty(len(positions), np.int64), np.empty(len(positions), np.int64)
    credit, count, unit = np.full(len(rates), 0.5), 0, 0
    for position in positions:
        reach = 1
        while units.stop[unit] <= position:  # gallop: the next use is mostly near
            if unit + reach < len(units.stop) and units.start[unit + reach] <= position:
                unit, reach = unit + reach, 2 * reach
            else:
                reach //= 2
        period = units.period[unit]
        if period >= 0:
            credit[period] += rates[period]
            if credit[period] >= 1:
                credit[period] -= 1
                kept[count], unit_of[count] = position, unit
                count += 1
    return kept[:count], unit_of[:count]


@kernel
def unit_vectors(
    tokens: Array, positions: Array, units: Units, rates: Array, row_of: Array, contexts: Array, window: int
) -> tuple[Array, Array, Array]:
    """Return y (n, dim), w (n,) and the index of each unit that holds the word."""
    positions, unit_of = _thin(positions, units, rates)
    # Fetch every window first: in a loop this short, the waits for memory overlap.
    windows = np.empty((len(positions), 2 * window + 1), np.int32)
    for use in range(len(positions)):
        for step in range(2 * window + 1):
            windows[use, step] = tokens[
                np.uint64(min(max(positions[use] + step - window, 0), len(tokens) - 1))
            ]
    size = 1
    for use in range(1, len(positions)):
        size += unit_of[use] != unit_of[use - 1]
    y, w = np.zeros((size, contexts.shape[1]), np.float32), np.zeros(size, np.float32)
    which, count = np.empty(size, np.int64), 0
    usage, near = np.empty((1, contexts.shape[1]), np.float32), np.empty(2 * window, np.uint32)
    for use in range(len(positions)):
        unit, found = unit_of[use], 0
        before, after = (
            positions[use] - units.document_start[unit],
            units.document_stop[unit] - positions[use] - 1,
        )
        for direction, room in ((-1, before), (1, after)):
            for step in range(1, min(window, room) + 1):
                word = windows[use, window + direction * step]
                if not BREAK < word < len(row_of):  # only an altered study has a number so high
                    break
                near[found] = row_of[word]
                found += row_of[word] >= 0
        sum_rows(contexts, near, 0, found, usage, 0)
        length = np.sqrt(dot(usage, 0, usage, 0))
        if length > 0:
            if count == 0 or which[count - 1] != unit:
                which[count] = unit
                count += 1
            add_row(y, count - 1, usage, 0, 1 / length)
            w[count - 1] += 1
    for index in range(count):
        w[index] = np.sqrt(w[index])
        scale = 1 / w[index]
        for k in range(y.shape[1]):
            y[index, k] *= scale
    return y[:count], w[:count], which[:count]
