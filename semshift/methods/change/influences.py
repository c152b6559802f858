"""What each unit adds to a word's score, and the variance that follows from it.

The symbols are those of `fit`.
"""

from typing import NamedTuple

import numpy as np

from semshift.methods.arrays import Array, kernel
from semshift.methods.change.fit import Fit, period_emphasis
from semshift.methods.change.row_sums import add_row, dot

_LEAST_STEEPNESS = 1e-30
"""A word with the same mean context in every period has no slope to divide by."""


class Influences(NamedTuple):
    of_units: Array  # (units,)
    variance: float  # of the score
    variance_along: float  # of one unit, along the direction of the change


@kernel
def unit_influences(y: Array, w: Array, fit: Fit) -> Influences:
    """How much each unit raises the score, to first order.

    A unit of period t moves m_t by (y - w m_t) / W_t. With A = sum a_t and the centre
    c = sum a_t m_t / A, the score's gradient in m_t is 4 a_t A (m_t - c) / (A^2 - sum a_t^2). So

        slope_t        = 4 a_t A (m_t - c) / ((A^2 - sum a_t^2) W_t)
        influence      = slope_t . (y - w m_t)
        variance       = sum over the units of influence^2 n_t / (n_t - 1)
        variance_along = variance / sum n_t |slope_t|^2
    """
    dim = y.shape[1]
    emphasis = period_emphasis(fit.totals.units)
    sum_a = 0.0
    sum_aa = 0.0
    sum_am = np.zeros((1, dim), np.float32)
    for period, size in enumerate(fit.sizes):
        if size:
            sum_a += emphasis[period]
            sum_aa += size - 1
            add_row(sum_am, 0, fit.sums, period, emphasis[period] / fit.totals.weight[period])

    influences = np.zeros(len(y))
    slope = np.empty((1, dim), np.float32)
    variance = 0.0
    steepness = _LEAST_STEEPNESS
    first = 0
    for period, size in enumerate(fit.sizes):
        if not size:
            continue
        weight = fit.totals.weight[period]
        gain = 4 * emphasis[period] * sum_a / (sum_a**2 - sum_aa) / weight
        for k in range(dim):
            mean = fit.sums[period, k] / weight
            centre = sum_am[0, k] / sum_a
            slope[0, k] = gain * (mean - centre)
        slope_times_mean = dot(slope, 0, fit.sums, period) / weight
        for unit in fit.order[first : first + size]:
            influences[unit] = dot(slope, 0, y, int(unit)) - w[unit] * slope_times_mean
            variance += influences[unit] ** 2 * size / (size - 1)
        steepness += size * dot(slope, 0, slope, 0)
        first += size
    return Influences(influences, variance, variance / steepness)


@kernel
def all_but_the_top(influences: Array, candidates: Array, count: int) -> Array:
    """A mask (units,) that leaves out the `count` candidates with the most influence."""
    kept = np.ones(len(influences), np.bool_)
    for _ in range(count):
        top = -1
        for unit in candidates:
            if kept[unit] and (top < 0 or influences[unit] > influences[top]):
                top = int(unit)
        kept[top] = False
    return kept
