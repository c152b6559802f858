"""A word's score: an unbiased estimate of how far its contexts moved.

A usage is the unit-length sum of its window's context vectors. A *unit* (a document, or a block
of one) with n usages has the weight w = sqrt(n) and the vector y = (sum of its usages) / w.
Throughout this package `y` is (units, dim) and `w` is (units,), both float32. For a period t:

    n_t                 the number of its units
    W_t = sum w         its weight
    Y_t = sum y         its sum
    m_t = Y_t / W_t     its mean context
    a_t = sqrt(n_t - 1) its emphasis in the score

    g_t = (|Y_t|^2 - sum |y|^2) / (W_t^2 - sum w^2)

g_t is |m_t|^2 without each unit's product with itself. That removes the bias of rare words.
The *gap* between two periods, g_s + g_t - 2 m_s . m_t, is then an unbiased squared distance.
"""

from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable

from semshift.methods.arrays import Array, kernel
from semshift.methods.change.evidence import Totals
from semshift.methods.change.row_sums import add_row, dot, sum_rows

_FEWEST_UNITS = 2
"""With one unit a period has no g_t, and counts as empty."""
_ROUNDING_ERROR = 1e-6


class Fit(NamedTuple):
    score: float
    order: Array  # the units that count, period by period
    sizes: Array  # (periods,) n_t
    squared_lengths: Array  # (units,) |y|^2; set only for those in `order`
    sums: Array  # (periods, dim) Y_t
    totals: Totals  # each (periods,)


@register_jitable
def period_emphasis(units: Array) -> Array:
    """a_t = sqrt(n_t - 1), or 0 for an empty period. Kernels can call this too."""
    return np.sqrt(np.maximum(units - 1, 0))


@kernel
def unbiased_square(squared_sum: float, totals: Totals, period: int) -> float:
    """g_t, from `squared_sum` = |Y_t|^2."""
    products_of_pairs = squared_sum - totals.squared_length[period]
    weights_of_pairs = totals.weight[period] ** 2 - totals.squared_weight[period]
    return products_of_pairs / weights_of_pairs


@kernel
def empty_totals(periods: int) -> Totals:
    return Totals(np.empty(periods), np.empty(periods), np.empty(periods), np.empty(periods))


@kernel
def deal_units(
    y: Array, w: Array, squared_lengths: Array, order: Array, sizes: Array, sums: Array, totals: Totals
) -> None:
    """Deal the units in `order` to periods of these `sizes`, and fill in `sums` and `totals`."""
    first = 0
    for period in range(len(sizes)):
        stop = first + sizes[period]
        weight = 0.0
        squared_weight = 0.0
        squared_length = 0.0
        for index in range(np.uint32(first), np.uint32(stop)):  # unsigned: no test for a negative index
            unit = order[index]
            weight += w[unit]
            squared_weight += w[unit] ** 2
            squared_length += squared_lengths[unit]
        totals.weight[period] = weight
        totals.squared_weight[period] = squared_weight
        totals.squared_length[period] = squared_length
        totals.units[period] = sizes[period]
        sum_rows(y, order, first, stop, sums, period)
        first = stop


@kernel
def mean_gap(sums: Array, totals: Totals) -> float:
    """The score, from the periods' sums (periods, dim). NaN with fewer than two periods.

        score = sum over s < t of a_s a_t (g_s + g_t - 2 m_s . m_t) / P

    With A = sum a_t, the sums over pairs of periods take one pass over the periods:

        P = sum over s < t of a_s a_t           = (A^2 - sum a_t^2) / 2
        sum over s < t of a_s a_t (g_s + g_t)   = A sum a_t g_t - sum a_t^2 g_t
        sum over s < t of a_s a_t 2 m_s . m_t   = |sum a_t m_t|^2 - sum a_t^2 |m_t|^2
    """
    sum_a = 0.0
    sum_aa = 0.0
    sum_ag = 0.0
    sum_aag = 0.0
    sum_aamm = 0.0
    sum_am = np.zeros((1, sums.shape[1]), np.float32)
    for period in range(len(sums)):
        if totals.units[period] < _FEWEST_UNITS:
            continue
        weight = totals.weight[period]
        squared_sum = dot(sums, period, sums, period)
        a = float(period_emphasis(totals.units[period]))
        g = unbiased_square(squared_sum, totals, period)
        sum_a += a
        sum_aa += a**2
        sum_ag += a * g
        sum_aag += a**2 * g
        sum_aamm += a**2 * squared_sum / weight**2
        add_row(sum_am, 0, sums, period, a / weight)
    pairs = (sum_a**2 - sum_aa) / 2
    if pairs <= _ROUNDING_ERROR:
        return np.nan
    squares = sum_a * sum_ag - sum_aag
    cross_products = dot(sum_am, 0, sum_am, 0) - sum_aamm
    return (squares - cross_products) / pairs


@kernel
def _order_by_period(period_of: Array, periods: int, kept: Array) -> tuple[Array, Array]:
    """Return the kept units in the order of their periods, and each period's size."""
    sizes = np.zeros(periods, np.int64)
    for unit in range(len(period_of)):
        if kept[unit]:
            sizes[period_of[unit]] += 1

    next_place = np.empty(periods, np.int64)
    count = 0
    for period in range(periods):
        if sizes[period] < _FEWEST_UNITS:
            sizes[period] = 0
        next_place[period] = count
        count += sizes[period]

    order = np.empty(count, np.uint32)
    for unit in range(len(period_of)):
        period = period_of[unit]
        if kept[unit] and sizes[period]:
            order[next_place[period]] = unit
            next_place[period] += 1
    return order, sizes


@kernel
def fit_units(y: Array, w: Array, period: Array, periods: int, kept: Array) -> Fit:
    """Score the units that are `kept` (units,), each in its `period` (units,)."""
    order, sizes = _order_by_period(period, periods, kept)
    squared_lengths = np.empty(len(y), np.float32)
    for unit in order:
        squared_lengths[unit] = dot(y, int(unit), y, int(unit))
    sums = np.empty((periods, y.shape[1]), np.float32)
    totals = empty_totals(periods)
    deal_units(y, w, squared_lengths, order, sizes, sums, totals)
    return Fit(mean_gap(sums, totals), order, sizes, squared_lengths, sums, totals)
