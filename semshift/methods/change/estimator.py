"""An unbiased estimate of how far a word's contexts moved, and its permutation test.

A usage is the unit-length sum of its window's context vectors. A *unit* (a document, or a block
of one) with n usages has the weight w = sqrt(n) and the vector y = (sum of its usages) / w.
Leaving out each unit's product with itself is what removes the bias of rare words.
"""

from typing import NamedTuple

import numpy as np

from semshift.methods.arrays import Array, kernel
from semshift.methods.change.evidence import Evidence
from semshift.methods.change.rows import add_row, dot, sum_rows

WEIGHT, SQUARED_WEIGHT, SQUARED_LENGTH, UNITS = range(4)
"""The columns of `Evidence.totals`: the sums of w, w^2, |y|^2 and 1."""
SCORE_NULL, STEP_NULL, VARIANCE, ALONG, WITHOUT_TOP = slice(0, 3), slice(3, 6), 6, 7, 8
"""The columns of `Evidence.summary`."""

TOP_UNITS = 3


@kernel
def _score(
    y: Array, w: Array, squares: Array, order: Array, sizes: Array, sums: Array, totals: Array
) -> float:
    """Deal the units in `order` to periods of these sizes; return the weighted mean squared gap."""
    pooled, at = np.zeros((1, y.shape[1]), np.float32), 0
    emphasis, squared_emphasis, own, squared_own, overlap = 0.0, 0.0, 0.0, 0.0, 0.0
    for period in range(len(sizes)):
        stop = at + sizes[period]
        weight, squared_weight, squared_length = 0.0, 0.0, 0.0
        for index in range(np.uint32(at), np.uint32(stop)):
            weight += w[order[index]]
            squared_weight += w[order[index]] ** 2
            squared_length += squares[order[index]]
        sum_rows(y, order, at, stop, sums, period)
        at = stop
        totals[period, WEIGHT], totals[period, SQUARED_WEIGHT] = weight, squared_weight
        totals[period, SQUARED_LENGTH], totals[period, UNITS] = squared_length, sizes[period]
        if sizes[period] > 1:
            say, length = np.sqrt(sizes[period] - 1), dot(sums, period, sums, period)
            unbiased = (length - squared_length) / (weight**2 - squared_weight)
            emphasis, squared_emphasis = emphasis + say, squared_emphasis + say**2
            own, squared_own = own + say * unbiased, squared_own + say**2 * unbiased
            overlap += say**2 * length / weight**2
            add_row(pooled, 0, sums, period, say / weight)
    pairs = (emphasis**2 - squared_emphasis) / 2
    return (
        (emphasis * own - squared_own - dot(pooled, 0, pooled, 0) + overlap) / pairs
        if pairs > 1e-6
        else np.nan
    )


def period_emphasis(totals: Array) -> Array:
    """The say that each period has in a word's score. `_score` uses the same."""
    return np.sqrt(np.maximum(totals[..., UNITS] - 1, 0))


@kernel
def _best_cut(sums: Array, totals: Array) -> float:
    """The highest of `scores.cut_merits`, straight from the periods' sums."""
    sides, noise = np.zeros((2, sums.shape[1]), np.float32), np.zeros(len(sums))
    weight_before, weight_after, noise_before, noise_after, best = 0.0, 0.0, 0.0, 0.0, -np.inf
    for period in range(len(sums)):
        if totals[period, UNITS]:
            length, squared = dot(sums, period, sums, period), totals[period, WEIGHT] ** 2
            unbiased = (length - totals[period, SQUARED_LENGTH]) / (squared - totals[period, SQUARED_WEIGHT])
            noise[period] = length - squared * unbiased
            weight_after, noise_after = weight_after + totals[period, WEIGHT], noise_after + noise[period]
            add_row(sides, 1, sums, period, 1)
    whole = weight_after
    for period in range(len(sums)):
        if totals[period, UNITS]:
            if weight_before:
                merit = (dot(sides, 0, sides, 0) - noise_before) * weight_after / weight_before
                merit += (dot(sides, 1, sides, 1) - noise_after) * weight_before / weight_after
                best = max(best, merit - 2 * dot(sides, 0, sides, 1))
            weight_before, weight_after = (
                weight_before + totals[period, WEIGHT],
                weight_after - totals[period, WEIGHT],
            )
            noise_before, noise_after = noise_before + noise[period], noise_after - noise[period]
            add_row(sides, 0, sums, period, 1)
            add_row(sides, 1, sums, period, -1)
    return best / whole**2


@kernel
def _permuted_scores(
    y: Array, w: Array, squares: Array, order: Array, sizes: Array, count: int, seed: int
) -> Array:
    order, scores = order.copy(), np.empty((2, count))
    sums, totals = np.empty((len(sizes), y.shape[1]), np.float32), np.empty((len(sizes), 4))
    state = np.uint64(seed)
    for permutation in range(count):
        for last in range(len(order) - 1, 0, -1):
            state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
            other = (state >> np.uint64(32)) * np.uint64(last + 1) >> np.uint64(32)
            order[last], order[other] = order[other], order[last]
        scores[0, permutation] = _score(y, w, squares, order, sizes, sums, totals)
        scores[1, permutation] = _best_cut(sums, totals)
    return scores


@kernel
def _arrange(period: Array, periods: int, kept: Array) -> tuple[Array, Array]:
    """The kept units in the order of their periods, and each period's size. One needs two to count."""
    sizes, places, count = np.zeros(periods, np.int64), np.empty(periods, np.int64), 0
    for unit in range(len(period)):
        sizes[period[unit]] += kept[unit]
    for own in range(periods):
        sizes[own] *= sizes[own] > 1
        places[own], count = count, count + sizes[own]
    order = np.empty(count, np.uint32)
    for unit in range(len(period)):
        if kept[unit] and sizes[period[unit]]:
            order[places[period[unit]]] = unit
            places[period[unit]] += 1
    return order, sizes


class _Fit(NamedTuple):
    score: float
    order: Array
    sizes: Array
    squares: Array
    sums: Array
    totals: Array


@kernel
def fit_units(y: Array, w: Array, period: Array, periods: int, kept: Array) -> _Fit:
    """Score the kept units; NaN if they are in fewer than two periods."""
    (order, sizes), squares = _arrange(period, periods, kept), np.empty(len(y), np.float32)
    for unit in order:
        squares[unit] = dot(y, int(unit), y, int(unit))
    sums, totals = np.empty((periods, y.shape[1]), np.float32), np.empty((periods, 4))
    return _Fit(_score(y, w, squares, order, sizes, sums, totals), order, sizes, squares, sums, totals)


@kernel
def unit_influences(y: Array, w: Array, fit: _Fit) -> tuple[Array, float, float]:
    """How much each unit raises the score, to first order; and from that, the score's variance and
    one unit's variance along the change."""
    centre, slope = np.zeros((1, y.shape[1]), np.float32), np.empty((1, y.shape[1]), np.float32)
    emphasis, squared_emphasis = 0.0, 0.0
    for period, size in enumerate(fit.sizes):
        if size:
            emphasis, squared_emphasis = emphasis + np.sqrt(size - 1), squared_emphasis + size - 1
            add_row(centre, 0, fit.sums, period, np.sqrt(size - 1) / fit.totals[period, WEIGHT])
    influences, variance, steepness, at = np.zeros(len(y)), 0.0, 1e-30, 0
    for period, size in enumerate(fit.sizes):
        if size:
            weight = fit.totals[period, WEIGHT]
            gain = 4 * np.sqrt(size - 1) * emphasis / (emphasis**2 - squared_emphasis) / weight
            for k in range(y.shape[1]):
                slope[0, k] = gain * (fit.sums[period, k] / weight - centre[0, k] / emphasis)
            usual = dot(slope, 0, fit.sums, period) / weight
            for unit in fit.order[at : at + size]:
                influences[unit] = dot(slope, 0, y, int(unit)) - w[unit] * usual
                variance += influences[unit] ** 2 * size / (size - 1)
            steepness, at = steepness + size * dot(slope, 0, slope, 0), at + size
    return influences, variance, variance / steepness


@kernel
def weigh_evidence(y: Array, w: Array, period: Array, periods: int, seed: int) -> Evidence:
    """Estimate and test one word, from its units."""
    kept, summary = np.ones(len(y), np.bool_), np.zeros(9)
    fit, products = fit_units(y, w, period, periods, kept), np.empty((periods, periods), np.float32)
    for a in range(periods):
        for b in range(a + 1):
            products[a, b] = products[b, a] = dot(fit.sums, a, fit.sums, b)
    if np.isnan(fit.score):
        summary[:] = np.nan
        return Evidence(products, fit.totals, summary)
    count = min(max(60_000 // len(fit.order), 99), 399)  # few units give long tails, and cheap permutations
    null = _permuted_scores(y, w, fit.squares, fit.order, fit.sizes, count, seed)
    for statistic in range(2):
        summary[3 * statistic] = mean = null[statistic].sum() / count
        for value in null[statistic]:
            summary[3 * statistic + 1] += (value - mean) ** 2 / count
            summary[3 * statistic + 2] += (value - mean) ** 3 / count
    influences, summary[VARIANCE], summary[ALONG] = unit_influences(y, w, fit)
    for _ in range(TOP_UNITS):
        top = -1
        for unit in fit.order:
            if kept[unit] and (top < 0 or influences[unit] > influences[top]):
                top = int(unit)
        kept[top] = False
    summary[WITHOUT_TOP] = fit_units(y, w, period, periods, kept).score
    return Evidence(products, fit.totals, summary)
