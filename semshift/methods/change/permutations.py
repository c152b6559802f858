"""The permutation test: what a word's statistics come to when its units are dealt out at random.

The symbols are those of `fit`.
"""

from typing import NamedTuple

import numpy as np

from semshift.methods.arrays import Array, aligned_zeros, kernel
from semshift.methods.change.evidence import Totals
from semshift.methods.change.fit import Fit, deal_units, empty_totals, mean_gap, unbiased_square
from semshift.methods.change.row_sums import add_row, dot

_FEWEST_PERMUTATIONS = 99
_MOST_PERMUTATIONS = 399
_UNITS_DEALT = 60_000
"""Over all permutations. A word in few units gets more: its tails are longer, and each is cheaper."""

# Knuth's 64-bit linear congruential generator. Another would change every p-value.
_MULTIPLIER = np.uint64(6364136223846793005)
_INCREMENT = np.uint64(1442695040888963407)
_HALF_THE_BITS = np.uint64(32)


class Moments(NamedTuple):
    mean: float
    variance: float
    third: float  # about the mean


@kernel
def best_cut(sums: Array, totals: Totals) -> float:
    """The highest of `scores.cut_merits`, straight from the periods' sums (periods, dim).

    A period's noise is N_t = |Y_t|^2 - W_t^2 g_t. Add Y, W and N up over the periods before
    a cut (b) and after it (a). The gap between the two sides, times both sides' shares, is

        merit = ((|Y_b|^2 - N_b) W_a / W_b + (|Y_a|^2 - N_a) W_b / W_a - 2 Y_b . Y_a) / (W_b + W_a)^2
    """
    periods, dim = sums.shape
    noise = np.zeros(periods)
    sum_after = np.zeros((1, dim), np.float32)
    weight_after = 0.0
    noise_after = 0.0
    for period in range(periods):
        if not totals.units[period]:
            continue
        weight = totals.weight[period]
        squared_sum = dot(sums, period, sums, period)
        noise[period] = squared_sum - weight**2 * unbiased_square(squared_sum, totals, period)
        add_row(sum_after, 0, sums, period, 1)
        weight_after += weight
        noise_after += noise[period]
    whole_weight = weight_after

    sum_before = np.zeros((1, dim), np.float32)
    weight_before = 0.0
    noise_before = 0.0
    best = -np.inf
    for period in range(periods):
        if not totals.units[period]:
            continue
        if weight_before:
            square_before = dot(sum_before, 0, sum_before, 0) - noise_before
            square_after = dot(sum_after, 0, sum_after, 0) - noise_after
            merit = square_before * weight_after / weight_before
            merit += square_after * weight_before / weight_after
            merit -= 2 * dot(sum_before, 0, sum_after, 0)
            best = max(best, merit)
        # Move the cut past this period.
        add_row(sum_before, 0, sums, period, 1)
        add_row(sum_after, 0, sums, period, -1)
        weight_before += totals.weight[period]
        weight_after -= totals.weight[period]
        noise_before += noise[period]
        noise_after -= noise[period]
    return best / whole_weight**2


@kernel
def _shuffle(order: Array, state: np.uint64) -> np.uint64:
    """Shuffle in place, by Fisher and Yates. Return the generator's new state."""
    for last in range(len(order) - 1, 0, -1):
        state = state * _MULTIPLIER + _INCREMENT
        draw = state >> _HALF_THE_BITS  # the high bits are the more random
        other = (draw * np.uint64(last + 1)) >> _HALF_THE_BITS  # from 0 to last, with no division
        order[last], order[other] = order[other], order[last]
    return state


@kernel
def _moments(values: Array) -> Moments:
    count = len(values)
    mean = values.sum() / count
    variance = 0.0
    third = 0.0
    for value in values:
        variance += (value - mean) ** 2 / count
        third += (value - mean) ** 3 / count
    return Moments(mean, variance, third)


@kernel
def permuted_nulls(y: Array, w: Array, fit: Fit, seed: int) -> tuple[Moments, Moments]:
    """Return the moments of the score, and of the best cut's merit. The periods keep their sizes."""
    affordable = _UNITS_DEALT // len(fit.order)
    count = min(max(affordable, _FEWEST_PERMUTATIONS), _MOST_PERMUTATIONS)
    scores = np.empty(count)
    merits = np.empty(count)

    order = fit.order.copy()
    sums = aligned_zeros(*fit.sums.shape)
    totals = empty_totals(len(fit.sizes))
    state = np.uint64(seed)
    for permutation in range(count):
        state = _shuffle(order, state)
        deal_units(y, w, fit.squared_lengths, order, fit.sizes, sums, totals)
        scores[permutation] = mean_gap(sums, totals)
        merits[permutation] = best_cut(sums, totals)
    return _moments(scores), _moments(merits)
