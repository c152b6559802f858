"""From a word's positions to the vector and weight of each unit that holds it."""

from typing import NamedTuple

import numpy as np

from semshift.methods.arrays import Array, aligned_zeros, kernel, unit_length
from semshift.methods.change.row_sums import add_row, dot, sum_rows
from semshift.methods.vectors.cooccurrence import BREAK

CONTEXT_DIM = 96
MOST_USES = 10_000
"""A commoner word is thinned to about this many uses."""
_FEWEST_SAMPLED = 200
"""No period is thinned below this."""
_HALF_WEIGHT_SHARE = 1e-3
"""A context word with this share of all tokens counts half."""


class Units(NamedTuple):
    """The stretches of the corpus that count as independent, in order of position."""

    start: Array
    stop: Array
    period: Array  # -1 for text that does not count
    document_start: Array
    document_stop: Array


def weigh_contexts(vectors: Array, counts: Array) -> Array:
    """Centre the context vectors (contexts, dim), scale them, and weigh down the frequent words.

    With p a word's share of the tokens, v becomes unit(v - sum p v) * 0.001 / (0.001 + p).
    """
    shares = counts / counts.sum()
    directions = unit_length(vectors - shares @ vectors)
    weights = _HALF_WEIGHT_SHARE / (_HALF_WEIGHT_SHARE + shares)
    return np.ascontiguousarray(directions * weights[:, None], np.float32)


@kernel
def sampling_rates(counts: Array, known: Array) -> Array:
    """The share (periods,) of a word's uses to look at: a frequent word is thinned evenly.

    It is min(1, max(MOST_USES / all its uses, 200 / the period's)), or 0 in a period not `known`.
    """
    total = 0
    for period in range(len(counts)):
        if known[period]:
            total += counts[period]
    rates = np.zeros(len(counts))
    for period in range(len(counts)):
        if known[period]:
            rate = max(MOST_USES / total, _FEWEST_SAMPLED / counts[period])
            rates[period] = min(rate, 1)
    return rates


@kernel
def _thin(positions: Array, units: Units, rates: Array) -> tuple[Array, Array]:
    """Keep evenly spaced uses in each period; return their positions and units."""
    kept = np.empty(len(positions), np.int64)
    unit_of = np.empty(len(positions), np.int64)
    credit = np.full(len(rates), 0.5)
    count = 0
    unit = 0
    for position in positions:
        # Gallop to the position's unit, which is mostly near the last one.
        stride = 1
        while units.stop[unit] <= position:
            ahead = unit + stride
            if ahead < len(units.start) and units.start[ahead] <= position:
                unit = ahead
                stride *= 2
            else:
                stride //= 2
        period = units.period[unit]
        if period < 0:
            continue
        credit[period] += rates[period]
        if credit[period] >= 1:
            credit[period] -= 1
            kept[count] = position
            unit_of[count] = unit
            count += 1
    return kept[:count], unit_of[:count]


@kernel
def _windows(tokens: Array, positions: Array, window: int) -> Array:
    """The tokens round each position, (uses, 2 window + 1), whatever document they are in."""
    # This is a loop of its own because in one so short the waits for memory overlap.
    windows = np.empty((len(positions), 2 * window + 1), np.int32)
    last = len(tokens) - 1
    for use in range(len(positions)):
        first = positions[use] - window
        for step in range(2 * window + 1):
            position = min(max(first + step, 0), last)
            windows[use, step] = tokens[np.uint64(position)]  # unsigned: no test for a negative index
    return windows


@kernel
def _count_runs(values: Array) -> int:
    """How many runs of equal values there are, and at least one."""
    runs = 1
    for index in range(1, len(values)):
        if values[index] != values[index - 1]:
            runs += 1
    return runs


@kernel
def unit_vectors(
    tokens: Array, positions: Array, units: Units, rates: Array, row_of: Array, contexts: Array, window: int
) -> tuple[Array, Array, Array]:
    """Return y (n, dim), w (n,) and the index (n,) of each unit that holds the word.

    A usage is the unit-length sum of the `contexts` in its window, which ends early at a break or
    at its document's edge. For a unit with k usages, w = sqrt(k) and y = (sum of its usages) / w.
    """
    positions, unit_of = _thin(positions, units, rates)
    windows = _windows(tokens, positions, window)
    dim = contexts.shape[1]
    most_units = _count_runs(unit_of)
    y = aligned_zeros(most_units, dim)
    usages = np.zeros(most_units, np.float32)
    indices = np.empty(most_units, np.int64)
    count = 0

    usage = aligned_zeros(1, dim)
    context_rows = np.empty(2 * window, np.uint32)
    for use in range(len(positions)):
        unit = unit_of[use]
        room_before = positions[use] - units.document_start[unit]
        room_after = units.document_stop[unit] - positions[use] - 1
        found = 0
        for direction, room in ((-1, room_before), (1, room_after)):
            for step in range(1, min(window, room) + 1):
                word = windows[use, window + direction * step]
                if not BREAK < word < len(row_of):  # only an altered study has a number so high
                    break
                # Always write, and keep it only for a context word: a branch here would be mispredicted.
                context_rows[found] = row_of[word]
                found += row_of[word] >= 0
        sum_rows(contexts, context_rows, 0, found, usage, 0)
        length = np.sqrt(dot(usage, 0, usage, 0))
        if length > 0:
            if count == 0 or indices[count - 1] != unit:
                indices[count] = unit
                count += 1
            add_row(y, count - 1, usage, 0, 1 / length)
            usages[count - 1] += 1

    w = np.empty(count, np.float32)
    for index in range(count):
        w[index] = np.sqrt(usages[index])
        scale = 1 / w[index]
        for k in range(dim):
            y[index, k] *= scale
    return y[:count], w, indices[:count]
