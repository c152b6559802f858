"""What the estimator keeps about each word, and the names of its columns."""

from typing import Generic, NamedTuple, TypeVar

import numpy as np

from semshift.methods.arrays import Array

Value = TypeVar("Value", float, Array)
"""A number for one word, or an array for many."""


class Totals(NamedTuple):
    """Sums over the units of a period. All are zero where the word has too few uses or units."""

    # Studies store the fields in this order.
    weight: Array  # of w
    squared_weight: Array  # of w^2
    squared_length: Array  # of |y|^2
    units: Array  # of 1

    @classmethod
    def of(cls, totals: Array) -> "Totals":
        """Name the last axis of `Evidence.totals`."""
        return cls(*np.moveaxis(totals, -1, 0))


class Statistics(NamedTuple, Generic[Value]):
    """A word's test. The nulls are the moments of a statistic with the units dealt to periods at random."""

    # Studies store the fields in this order.
    score_null_mean: Value
    score_null_variance: Value
    score_null_third: Value
    cut_null_mean: Value
    cut_null_variance: Value
    cut_null_third: Value
    variance: Value  # of the score, to first order
    variance_along: Value  # of one unit, along the direction of the change
    without_top: Value  # the score without the units that add most

    @staticmethod
    def of(summary: Array) -> "Statistics[Array]":
        """Name the last axis of `Evidence.summary`."""
        return Statistics(*np.moveaxis(summary, -1, 0))


class Evidence(NamedTuple):
    """All that later questions need. With Y_t the sum of y over the units of period t:"""

    products: Array  # (words, periods, periods) Y_s . Y_t
    totals: Array  # (words, periods, 4) the fields of `Totals`
    summary: Array  # (words, 9) the fields of `Statistics`
