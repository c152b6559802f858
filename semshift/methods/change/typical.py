"""What all words have in common: the typical word's gaps, and periods that differ for every word."""

import warnings
from typing import NamedTuple

import numpy as np

from semshift.methods.arrays import Array

_SAMPLE_CELLS = 16e6
_SMALLEST_SAMPLE = 400
_LARGEST_SAMPLE = 4000
_FEWEST_FOR_TYPICAL = 30
"""Among fewer words the median is one word's story, and nothing is taken as typical."""

_FEWEST_PERIODS = 3
_ODD_STEPS = 2
"""An odd period stands out, for the typical word, by over this many usual steps."""
_ODD_SHARE = 0.8
"""It also stands out for over this share of the words."""
_OUTLIER_RANGES = 5
"""In interquartile ranges above the upper quartile: where a word's prominence is taken for real change."""


def typical_rows(words: int, periods: int) -> slice:
    """An even sample of the words, from which the typical word is found."""
    size = int(np.clip(_SAMPLE_CELLS // periods**2, _SMALLEST_SAMPLE, _LARGEST_SAMPLE))
    return slice(None, None, words // size + 1)


def median_word(matrices: Array) -> Array:
    """The median of each cell of (words, periods, periods), over the words that have it."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # a cell that no word has
        return np.nanmedian(matrices, axis=0)


def typical_gaps(gaps: Array) -> Array:
    """The median word's gaps (periods, periods); 0 where they are negative or few words have them."""
    enough = np.isfinite(gaps).sum(axis=0) >= _FEWEST_FOR_TYPICAL
    medians = np.maximum(median_word(gaps), 0)
    return np.where(enough, medians, 0)


def _prominence(gaps: Array, filled: Array, at: int) -> Array:
    """How far the period t = filled[at] stands out from the two beside it, beyond their own gap.

        between two periods:  (gap[t, before] + gap[t, after] - gap[before, after]) / 2
        at either end:        min(gap[t, near], gap[t, far]) - gap[near, far]

    From gaps (..., periods, periods) to (...).
    """
    period = filled[at]
    if 0 < at < len(filled) - 1:
        before = filled[at - 1]
        after = filled[at + 1]
        return (gaps[..., period, before] + gaps[..., period, after] - gaps[..., before, after]) / 2
    inward = 1 if at == 0 else -1
    near = filled[at + inward]
    far = filled[at + 2 * inward]
    return np.minimum(gaps[..., period, near], gaps[..., period, far]) - gaps[..., near, far]


class OddPeriod(NamedTuple):
    """A period that differs for all words: `filled[at]`, among the periods that have any."""

    filled: Array
    at: int
    usual: float
    """The median word's prominence, which stands in where a word's is unknown."""
    most: float
    """A word that stands out by more than this keeps the rest."""

    def level(self, gaps: Array) -> None:
        """Take each word's prominence out of its gaps to this period, in place."""
        prominence = _prominence(gaps, self.filled, self.at)
        excess = np.where(np.isnan(prominence), self.usual, np.clip(prominence, 0, self.most))
        period = self.filled[self.at]
        others = np.delete(self.filled, self.at)
        gaps[:, period, others] -= excess[:, None]
        gaps[:, others, period] -= excess[:, None]


def level_odd_periods(gaps: Array) -> list[OddPeriod]:
    """Find the periods that differ for all words, and level them in `gaps`, in place."""
    filled = np.flatnonzero(np.isfinite(gaps).any(axis=(0, 1)))
    if len(filled) < _FEWEST_PERIODS:
        return []
    typical = typical_gaps(gaps)
    odd_periods = []
    for at in range(len(filled)):
        others = np.delete(filled, at)
        usual_step = np.median(typical[others[:-1], others[1:]])
        stands_far_out = _prominence(typical, filled, at) > _ODD_STEPS * usual_step

        prominence = _prominence(gaps, filled, at)
        prominence = prominence[np.isfinite(prominence)]
        for_most_words = np.sum(prominence > 0) > _ODD_SHARE * len(prominence)

        if stands_far_out and for_most_words:
            lower, median, upper = np.quantile(prominence, [0.25, 0.5, 0.75])
            most = upper + _OUTLIER_RANGES * (upper - lower)
            odd_period = OddPeriod(filled, at, usual=median, most=most)
            odd_period.level(gaps)
            odd_periods.append(odd_period)
    return odd_periods
