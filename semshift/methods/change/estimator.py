"""One word's evidence of change: its fit, its permutation test and its units' influences together."""

import numpy as np

from semshift.methods.arrays import Array, kernel
from semshift.methods.change.evidence import Evidence, Statistics
from semshift.methods.change.fit import fit_units
from semshift.methods.change.influences import all_but_the_top, unit_influences
from semshift.methods.change.permutations import permuted_nulls
from semshift.methods.change.row_sums import dot

TOP_UNITS = 3
"""A change that goes when this many units are left out is carried by few documents."""
_STATISTICS = len(Statistics._fields)


@kernel
def _products(sums: Array) -> Array:
    """Y_s . Y_t, (periods, periods), from the periods' sums (periods, dim)."""
    periods = len(sums)
    products = np.empty((periods, periods), np.float32)
    for later in range(periods):
        for earlier in range(later + 1):
            product = dot(sums, later, sums, earlier)
            products[later, earlier] = product
            products[earlier, later] = product
    return products


@kernel
def weigh_evidence(y: Array, w: Array, period: Array, periods: int, seed: int) -> Evidence:
    """Estimate and test one word, from its units' y (units, dim), w (units,) and period (units,).

    The arrays are those of `Evidence`, without the axis of words.
    """
    every_unit = np.ones(len(y), np.bool_)
    fit = fit_units(y, w, period, periods, every_unit)
    products = _products(fit.sums)
    totals = np.column_stack(fit.totals)
    if np.isnan(fit.score):
        return Evidence(products, totals, np.full(_STATISTICS, np.nan))

    score_null, cut_null = permuted_nulls(y, w, fit, seed)
    influences = unit_influences(y, w, fit)
    other_units = all_but_the_top(influences.of_units, fit.order, TOP_UNITS)
    statistics = Statistics(
        score_null_mean=score_null.mean,
        score_null_variance=score_null.variance,
        score_null_third=score_null.third,
        cut_null_mean=cut_null.mean,
        cut_null_variance=cut_null.variance,
        cut_null_third=cut_null.third,
        variance=influences.variance,
        variance_along=influences.variance_along,
        without_top=fit_units(y, w, period, periods, other_units).score,
    )
    return Evidence(products, totals, np.array(statistics))
