"""From the stored evidence to corrected matrices, scores, intervals and error rates.

A *gap* is the unbiased squared distance between a word's mean contexts in two periods, and `gaps`
is (words, periods, periods). The symbols are those of `fit`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import special

from semshift.methods.arrays import Array
from semshift.methods.change.evidence import Evidence, Statistics, Totals
from semshift.methods.change.fit import period_emphasis
from semshift.methods.change.typical import typical_gaps, typical_rows
from semshift.methods.vectors.similarity import gaps_from_gram

_LEAST_SKEW = 0.2
_MOST_SKEW = 6
_LEAST_VARIANCE = 1e-12
"""Identical contexts have none, and their rounding error must not pass for change."""
_LEAST_SQUARE = 0.01
"""A word with diffuse contexts has a mean g_t near zero, which is no scale to divide by."""
_LEAST_TOTAL_WEIGHT = 1e-9
_UPPER_QUANTILE = 0.975
"""Of a 95% interval."""
_MOST_FREEDOM = 200
"""Beyond this, Student's t hardly changes."""


class Scores(NamedTuple):
    """Each is (words,)."""

    score: Array
    low: Array
    high: Array
    p: Array
    typical: Array
    """The typical word's score over the same periods."""

    @property
    def q(self) -> Array:
        """It depends on every word's p, so join the scores of all blocks first."""
        return benjamini_hochberg(self.p)


def _outer(values: Array) -> Array:
    """v_s v_t, from (..., periods) to (..., periods, periods)."""
    return values[..., :, None] * values[..., None, :]


@np.errstate(divide="ignore", invalid="ignore")
def mean_products(products: Array, totals: Array) -> Array:
    """Unbiased inner products G of the mean contexts, (..., periods, periods); NaN where unknown.

    G[s, t] = Y_s . Y_t / (W_s W_t), and G[t, t] = g_t = (|Y_t|^2 - sum |y|^2) / (W_t^2 - sum w^2).
    """
    total = Totals.of(totals)
    gram = products / _outer(total.weight).astype(np.float32)
    periods = np.arange(products.shape[-1])
    products_of_pairs = products[..., periods, periods] - total.squared_length
    weights_of_pairs = total.weight**2 - total.squared_weight
    gram[..., periods, periods] = products_of_pairs / weights_of_pairs
    return gram


def gaps_of(evidence: Evidence) -> Array:
    """gap[s, t] = G[s, s] + G[t, t] - 2 G[s, t]."""
    return gaps_from_gram(mean_products(evidence.products, evidence.totals))


@np.errstate(divide="ignore", invalid="ignore")
def corrected_similarity(products: Array, totals: Array) -> Array:
    """1 - gap / (2 mean(diag G)), (..., periods, periods): 1 on average if nothing changed."""
    gram = mean_products(products, totals)
    squares = np.diagonal(gram, axis1=-2, axis2=-1)
    mean_square = np.nansum(squares, axis=-1) / np.isfinite(squares).sum(axis=-1)
    scale = np.maximum(mean_square, _LEAST_SQUARE).astype(np.float32)
    return 1 - gaps_from_gram(gram) / (2 * scale[..., None, None])


def pair_weights(totals: Array) -> Array:
    """The weight of each gap in a word's score, (words, periods, periods).

    It is a_s a_t off the diagonal, scaled so that a word's weights add up to 1 unless all are 0.
    """
    emphasis = period_emphasis(Totals.of(totals).units).astype(np.float32)
    off_diagonal = 1 - np.eye(emphasis.shape[1], dtype=np.float32)
    weights = _outer(emphasis) * off_diagonal
    total_weight = weights.sum(axis=(1, 2), keepdims=True)
    return weights / np.maximum(total_weight, _LEAST_TOTAL_WEIGHT)


def benjamini_hochberg(p: Array) -> Array:
    """False-discovery q-values; NaN stays NaN and is not counted."""
    from scipy.stats import false_discovery_control  # slow to import, and few commands need it

    tested = np.isfinite(p)
    q = np.full(len(p), np.nan)
    q[tested] = false_discovery_control(p[tested])
    return q


def _sums_before(values: Array) -> Array:
    """For each period t of (words, periods), the sum over the periods before t."""
    return np.cumsum(values, axis=1) - values


def _sums_from(values: Array) -> Array:
    """For each period t of (words, periods), the sum over t and the periods after it."""
    return np.fliplr(np.cumsum(np.fliplr(values), axis=1))


@np.errstate(divide="ignore", invalid="ignore")
def cut_merits(gaps: Array, totals: Array) -> Array:
    """For the cut before each period: the gap between the two sides, times both sides' shares.

    A period's share is p_t = W_t / sum W. Let b and a be the shares before and after the cut, and
    add up p_s p_t gap[s, t] over the pairs of periods that lie before it, after it, or across it:

        gap between the sides = across / (b a) - within_before / b^2 - within_after / a^2
        merit                 = across - within_before a / b - within_after b / a

    The shape is (words, periods), with -inf for an empty period and where nothing comes before.
    """
    weight = Totals.of(totals).weight
    shares = weight / weight.sum(axis=1, keepdims=True)
    share_before = _sums_before(shares)
    share_after = _sums_from(shares)

    each_pair_once = np.tril(np.nan_to_num(gaps), -1)
    weighted_gaps = each_pair_once * _outer(shares).astype(np.float32)
    to_earlier = weighted_gaps.sum(axis=2, dtype=float)
    to_later = weighted_gaps.sum(axis=1, dtype=float)
    within_before = _sums_before(to_earlier)
    within_after = _sums_from(to_later)
    all_pairs = within_after[:, :1]
    across = all_pairs - within_before - within_after

    merits = across - within_before * share_after / share_before
    merits -= within_after * share_before / share_after
    return np.where((share_before > 0) & (shares > 0), merits, -np.inf)


def _skew(variance: Array, third: Array) -> Array:
    return third / variance**1.5


@np.errstate(divide="ignore", invalid="ignore")
def upper_tail(observed: Array, mean: Array, variance: Array, third: Array) -> Array:
    """The chance of so high a value, on the Pearson III curve with these three moments.

    That is a gamma distribution of shape k = 4 / skew^2, moved and scaled to the mean and variance:

        p = Q(k, k + sqrt(k / variance) (observed - mean))

    where Q is the regularised upper incomplete gamma function.

    It is 1.5 times as fast as SciPy's `pearson3` (benchmarks/routines.py).
    """
    variance = np.maximum(variance, _LEAST_VARIANCE)
    skew = np.clip(_skew(variance, third), _LEAST_SKEW, _MOST_SKEW)
    shape = 4 / skew**2
    gamma_value = shape + np.sqrt(shape / variance) * (observed - mean)
    return special.gammaincc(shape, np.maximum(gamma_value, 0))


def _simes(first: Array, second: Array) -> Array:
    """One p-value from two: the lesser of twice the smaller, and the larger."""
    return np.minimum(2 * np.minimum(first, second), np.maximum(first, second))


def _margin(variance: Array, totals: Totals) -> Array:
    """Half the 95% interval: sqrt(variance) times Student's t, on sum (n_t - 1) degrees of freedom."""
    freedom = np.maximum(totals.units - 1, 0).sum(axis=1).astype(int)
    freedom = np.clip(freedom, 1, _MOST_FREEDOM)
    # A table, because one quantile for each word is slow.
    quantiles = special.stdtrit(np.arange(1, _MOST_FREEDOM + 1), _UPPER_QUANTILE)
    standard_error = np.sqrt(np.maximum(variance, _LEAST_VARIANCE))
    return quantiles[freedom - 1] * standard_error


def score_overall(evidence: Evidence, gaps: Array, typical: Array) -> Scores:
    """Score each word over all its periods, from its (levelled) gaps and the typical word's.

    The score is the sum of the gaps times their `pair_weights`. Its test sees a change of any
    shape, and the best cut's test a faint lasting one. Simes's rule makes one p-value of the two.
    """
    statistics = Statistics.of(evidence.summary)
    weights = pair_weights(evidence.totals)
    score = np.nansum(weights * gaps, axis=(1, 2), dtype=float)
    untested = np.isnan(statistics.score_null_mean)
    score[untested] = np.nan

    best_cut = cut_merits(gaps, evidence.totals).max(axis=1)
    score_p = upper_tail(
        score, statistics.score_null_mean, statistics.score_null_variance, statistics.score_null_third
    )
    cut_p = upper_tail(
        best_cut, statistics.cut_null_mean, statistics.cut_null_variance, statistics.cut_null_third
    )
    p = _simes(score_p, cut_p)

    # The first-order variance counts the noise of an unchanged word twice.
    noise = statistics.score_null_variance
    variance = np.maximum(statistics.variance - noise, noise)
    margin = _margin(variance, Totals.of(evidence.totals))
    typical_score = (weights * typical).sum(axis=(1, 2), dtype=float)
    return Scores(score, score - margin, score + margin, p, typical_score)


def _mean_noise(totals: Totals) -> Array:
    """v_t = n_t / W_t^2: the variance of a period's mean context, if one unit's is 1."""
    return totals.units / totals.weight**2


@np.errstate(divide="ignore", invalid="ignore")
def _null_scales(totals: Totals) -> tuple[Array, Array]:
    """How the null's variance and third moment, each (words,), depend on the periods' sizes.

    The score is the quadratic form B = (A diag(a) - a a') / P in the periods' mean contexts, whose
    noise has the variances V = diag(v). Its moments go as the traces of (BV)^2 and (BV)^3.
    BV is the diagonal d_t = A a_t v_t / P, less a matrix of rank one whose diagonal is
    o_t = a_t^2 v_t / P and whose trace is r. So

        second = sum (d^2 - 2 d o) + r^2  +  sum (d - o)^2 / (n - 1)
        third  = sum d^2 (d - 3 o) + 3 r sum d o - r^3

    The last term of the second is the cost of leaving out each unit's product with itself.
    """
    emphasis = period_emphasis(totals.units)
    noise = np.nan_to_num(_mean_noise(totals))
    total_emphasis = emphasis.sum(axis=1, keepdims=True)
    pairs = (total_emphasis**2 - np.square(emphasis).sum(axis=1, keepdims=True)) / 2
    d = total_emphasis * emphasis * noise / pairs
    o = emphasis**2 * noise / pairs
    r = o.sum(axis=1)

    left_out = np.square(d - o) / np.maximum(totals.units - 1, 1)
    second = (d**2 - 2 * d * o + left_out).sum(axis=1) + r**2
    third = (d**2 * (d - 3 * o)).sum(axis=1) + 3 * r * (d * o).sum(axis=1) - r**3
    return second, third


def _rescaled_null(statistics: Statistics[Array], permuted: Totals, wanted: Totals) -> tuple[Array, Array]:
    """Carry the score's null from the periods that were permuted to those of other sizes.

    Its variance and its skew each change by the ratio that `_null_scales` gives.
    Return the variance and the third moment, each (words,).
    """
    permuted_second, permuted_third = _null_scales(permuted)
    second, third = _null_scales(wanted)
    variance = statistics.score_null_variance * second / permuted_second
    permuted_skew = _skew(statistics.score_null_variance, statistics.score_null_third)
    permuted_skew = np.fmax(permuted_skew, _LEAST_SKEW)
    skew = permuted_skew * _skew(second, third) / _skew(permuted_second, permuted_third)
    return variance, skew * variance**1.5


def _pool_periods(evidence: Evidence, sides: Sequence[slice]) -> tuple[Array, Array]:
    """The products (words, sides, sides) and totals (words, sides, 4) of runs of periods."""
    products = np.empty((len(evidence.products), len(sides), len(sides)), evidence.products.dtype)
    for row, rows in enumerate(sides):
        for column, columns in enumerate(sides):
            products[:, row, column] = np.einsum("wst->w", evidence.products[:, rows, columns])
    totals = [np.einsum("wtf->wf", evidence.totals[:, side]) for side in sides]
    return products, np.stack(totals, axis=1)


@np.errstate(divide="ignore", invalid="ignore")
def score_between(evidence: Evidence, sides: Sequence[slice]) -> Scores:
    """Score each word by its gap between two runs of periods. Its permuted null is rescaled to them.

    The interval's variance is the null's, plus the first-order 4 gap variance_along (v_1 + v_2).
    """
    products, totals = _pool_periods(evidence, sides)
    gaps = gaps_from_gram(mean_products(products, totals))
    score = gaps[:, 0, 1].astype(float)

    statistics = Statistics.of(evidence.summary)
    pooled = Totals.of(totals)
    null_variance, null_third = _rescaled_null(statistics, Totals.of(evidence.totals), pooled)
    null_mean = np.zeros(len(score))
    p = upper_tail(score, null_mean, null_variance, null_third)

    noise = _mean_noise(pooled).sum(axis=1)
    change_variance = 4 * np.maximum(score, 0) * statistics.variance_along * noise
    margin = _margin(null_variance + change_variance, pooled)

    sample = gaps[typical_rows(len(gaps), len(sides))]
    typical_score = np.full(len(score), typical_gaps(sample)[0, 1], float)
    return Scores(score, score - margin, score + margin, p, typical_score)
