"""From the stored evidence to corrected matrices, scores, intervals and error rates.

A *gap* is the unbiased squared distance between a word's mean contexts in two periods.
"""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import special

from semshift.methods.arrays import Array
from semshift.methods.change import estimator
from semshift.methods.change.estimator import period_emphasis
from semshift.methods.change.evidence import Evidence
from semshift.methods.vectors.similarity import gaps_from_gram

_LEAST_SKEW = 0.2
_LEAST_VARIANCE = 1e-12
"""Identical contexts have none, and their rounding error must not pass for change."""
_FEWEST_FOR_TYPICAL = 30
"""Among fewer words the median is one word's story, and nothing is taken as typical."""


class Scores(NamedTuple):
    score: Array
    low: Array
    high: Array
    p: Array
    q: Array
    typical: Array
    """The typical word's score over the same periods."""


@np.errstate(divide="ignore", invalid="ignore")
def mean_products(products: Array, totals: Array) -> Array:
    """Unbiased inner products of the mean contexts, (..., periods, periods); NaN where unknown."""
    weight, own = totals[..., estimator.WEIGHT], np.arange(products.shape[-1])
    gram = products / (weight[..., :, None] * weight[..., None, :]).astype(np.float32)
    pairs = weight**2 - totals[..., estimator.SQUARED_WEIGHT]
    gram[..., own, own] = (products[..., own, own] - totals[..., estimator.SQUARED_LENGTH]) / pairs
    return gram


@np.errstate(divide="ignore", invalid="ignore")
def corrected_similarity(products: Array, totals: Array) -> Array:
    """One less the gap, in units of the word's own contexts: 1 on average if nothing changed."""
    gram = mean_products(products, totals)
    own = np.diagonal(gram, axis1=-2, axis2=-1)
    scale = np.maximum(np.nansum(own, axis=-1) / np.isfinite(own).sum(axis=-1), 0.01).astype(np.float32)
    return 1 - gaps_from_gram(gram) / (2 * scale[..., None, None])


def typical_rows(words: int, periods: int) -> slice:
    """An even sample of the words, from which the typical word is found."""
    return slice(None, None, words // int(np.clip(16e6 // periods**2, 400, 4000)) + 1)


def median_word(matrices: Array) -> Array:
    """The median of each cell over the words that have it."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        return np.nanmedian(matrices, axis=0)


def typical_gaps(gaps: Array) -> Array:
    enough = np.isfinite(gaps).sum(axis=0) >= _FEWEST_FOR_TYPICAL
    return np.where(enough, np.maximum(median_word(gaps), 0), 0)


def gaps_of(evidence: Evidence) -> Array:
    return gaps_from_gram(mean_products(evidence.products, evidence.totals))


def _prominence(gaps: Array, filled: Array, at: int) -> Array:
    """How far one period stands out from the two beside it, beyond their own difference."""
    period = filled[at]
    if 0 < at < len(filled) - 1:
        before, after = filled[at - 1], filled[at + 1]
        return (gaps[..., period, before] + gaps[..., period, after] - gaps[..., before, after]) / 2
    near, far = filled[[1, 2] if at == 0 else [-2, -3]]
    return np.minimum(gaps[..., period, near], gaps[..., period, far]) - gaps[..., near, far]


class OddPeriod(NamedTuple):
    """A period that differs for all words: `filled[at]`, among the periods that have any."""

    filled: Array
    at: int
    usual: float
    most: float
    """A word that stands out by more than this keeps the rest."""

    def level(self, gaps: Array) -> None:
        heights = _prominence(gaps, self.filled, self.at)
        heights = np.where(np.isnan(heights), self.usual, np.clip(heights, 0, self.most))[:, None]
        gaps[:, self.filled[self.at], np.delete(self.filled, self.at)] -= heights
        gaps[:, np.delete(self.filled, self.at), self.filled[self.at]] -= heights


def level_odd_periods(gaps: Array) -> list[OddPeriod]:
    """Find periods that differ for all words, and take what is usual there out of the gaps."""
    typical, odd = typical_gaps(gaps), []
    filled = np.flatnonzero(np.isfinite(gaps).any(axis=(0, 1)))
    for at in range(len(filled) if len(filled) > 2 else 0):
        others = np.delete(filled, at)
        usual_step = np.median(typical[others[:-1], others[1:]])
        heights = _prominence(gaps, filled, at)
        known = heights[np.isfinite(heights)]
        if _prominence(typical, filled, at) > 2 * usual_step and np.sum(known > 0) > 0.8 * len(known) > 0:
            lower, median, upper = np.quantile(known, [0.25, 0.5, 0.75])
            odd.append(OddPeriod(filled, at, median, upper + 5 * (upper - lower)))
            odd[-1].level(gaps)
    return odd


def pair_weights(totals: Array) -> Array:
    """The weight of each cell in a word's score; they add up to 1, or are all 0."""
    say = period_emphasis(totals).astype(np.float32)
    weights = say[:, :, None] * say[:, None, :] * (1 - np.eye(say.shape[1], dtype=np.float32))
    return weights / np.maximum(weights.sum(axis=(1, 2), keepdims=True), 1e-9)


def benjamini_hochberg(p: Array) -> Array:
    """False-discovery q-values; NaN stays NaN and is not counted."""
    order = np.argsort(p)[: np.isfinite(p).sum()]
    q = np.full(len(p), np.nan)
    q[order] = np.minimum.accumulate((p[order] * len(order) / np.arange(1, len(order) + 1))[::-1])[::-1]
    return q


@np.errstate(divide="ignore", invalid="ignore")
def cut_merits(gaps: Array, totals: Array) -> Array:
    """For the cut before each period: the gap between the two sides, times both sides' shares."""
    share = totals[..., estimator.WEIGHT] / totals[..., estimator.WEIGHT].sum(axis=1, keepdims=True)
    earlier = np.tril(np.nan_to_num(gaps), -1) * (share[:, :, None] * share[:, None, :]).astype(np.float32)
    to_earlier, to_later = earlier.sum(axis=2, dtype=float), earlier.sum(axis=1, dtype=float)
    before, within_before = (np.cumsum(part, axis=1) - part for part in (share, to_earlier))
    after, within_after = (np.cumsum(part[:, ::-1], axis=1)[:, ::-1] for part in (share, to_later))
    across = within_after[:, :1] - within_before - within_after
    merits = across - within_before * after / before - within_after * before / after
    return np.where((before > 0) & (share > 0), merits, -np.inf)


@np.errstate(divide="ignore", invalid="ignore")
def _tail(observed: Array, mean: Array, variance: Array, third: Array) -> Array:
    """The chance of so high a value, on a Pearson III curve with the null's three moments."""
    variance = np.maximum(variance, _LEAST_VARIANCE)
    shape = 4 / np.clip(third / variance**1.5, _LEAST_SKEW, 6) ** 2
    return special.gammaincc(shape, np.maximum(shape + np.sqrt(shape / variance) * (observed - mean), 0))


def _bounded(score: Array, variance: Array, totals: Array, p: Array, typical: Array) -> Scores:
    freedom = np.maximum(totals[..., estimator.UNITS] - 1, 0).sum(axis=1).astype(int)
    quantiles = special.stdtrit(np.arange(1, 201), 0.975)
    margin = quantiles[np.clip(freedom, 1, 200) - 1] * np.sqrt(np.maximum(variance, _LEAST_VARIANCE))
    return Scores(score, score - margin, score + margin, p, benjamini_hochberg(p), typical)


def score_overall(evidence: Evidence, gaps: Array, typical: Array) -> Scores:
    """Score each word over all its periods, from its (levelled) gaps and the typical word's.

    The score's test sees a change of any shape, and the best cut's a faint lasting one.
    Simes's rule makes one p-value of the two.
    """
    weights, summary = pair_weights(evidence.totals), evidence.summary.T
    score = np.where(np.isnan(summary[0]), np.nan, np.nansum(weights * gaps, axis=(1, 2), dtype=float))
    best_cut = cut_merits(gaps, evidence.totals).max(axis=1)
    tails = np.array(
        [_tail(score, *summary[estimator.SCORE_NULL]), _tail(best_cut, *summary[estimator.STEP_NULL])]
    )
    # The first-order variance counts the noise of an unchanged word twice.
    noise = summary[estimator.SCORE_NULL][1]
    variance = np.maximum(summary[estimator.VARIANCE] - noise, noise)
    typical = (weights * typical).sum(axis=(1, 2), dtype=float)
    return _bounded(
        score, variance, evidence.totals, np.minimum(2 * tails.min(axis=0), tails.max(axis=0)), typical
    )


@np.errstate(divide="ignore", invalid="ignore")
def _null_scales(totals: Array) -> tuple[Array, Array]:
    """How the null's variance and third moment depend on the periods' sizes.

    The score is a quadratic form B in the periods' mean contexts, whose noise has the variances
    V. Its moments go as the traces of (BV)^2 and (BV)^3, and BV is a diagonal less a rank of one.
    """
    say, units = period_emphasis(totals), totals[..., estimator.UNITS]
    noise = np.nan_to_num(units / totals[..., estimator.WEIGHT] ** 2)
    total = say.sum(axis=1, keepdims=True)
    pairs = (total**2 - np.square(say).sum(axis=1, keepdims=True)) / 2
    diagonal, outer = total * say * noise / pairs, say**2 * noise / pairs
    rank_one = outer.sum(axis=1)
    left_out = np.square(diagonal - outer) / np.maximum(units - 1, 1)
    second = (diagonal**2 - 2 * diagonal * outer + left_out).sum(axis=1) + rank_one**2
    third = (diagonal**2 * (diagonal - 3 * outer)).sum(axis=1) + 3 * rank_one * (diagonal * outer).sum(axis=1)
    return second, third - rank_one**3


def pool_periods(evidence: Evidence, sides: Sequence[slice]) -> tuple[Array, Array]:
    """The products and totals of runs of periods."""
    products = [[np.einsum("wab->w", evidence.products[:, a, b]) for b in sides] for a in sides]
    totals = [np.einsum("wpc->wc", evidence.totals[:, side]) for side in sides]
    return np.array(products).transpose(2, 0, 1), np.stack(totals, axis=1)


@np.errstate(divide="ignore", invalid="ignore")
def score_between(evidence: Evidence, sides: Sequence[slice]) -> Scores:
    """Score each word between two runs of periods. Its permuted null is rescaled to them."""
    products, totals = pool_periods(evidence, sides)
    gaps = gaps_from_gram(mean_products(products, totals))
    score, summary = gaps[:, 0, 1].astype(float), evidence.summary.T
    (second, third), (all_second, all_third) = _null_scales(totals), _null_scales(evidence.totals)
    _, all_variance, all_moment = summary[estimator.SCORE_NULL]
    variance = all_variance * second / all_second
    skew = (
        np.fmax(all_moment / all_variance**1.5, _LEAST_SKEW)
        * (third / second**1.5)
        / (all_third / all_second**1.5)
    )
    p = _tail(score, np.zeros(len(score)), variance, skew * variance**1.5)
    noise = (totals[..., estimator.UNITS] / totals[..., estimator.WEIGHT] ** 2).sum(axis=1)
    variance += 4 * np.maximum(score, 0) * summary[estimator.ALONG] * noise
    return _bounded(
        score,
        variance,
        totals,
        p,
        np.full(len(score), typical_gaps(gaps[typical_rows(len(gaps), 2)])[0, 1], float),
    )
