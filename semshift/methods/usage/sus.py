"""Sense Usage Shift (Kishino et al., 2025), its word-level scores, and their baselines.

Throughout, `old` (m, dim) and `new` (n, dim) are the usage vectors of two periods, of unit length.
"""

import os
from typing import NamedTuple

import numpy as np

from semshift.methods.arrays import Array, unit_length
from semshift.methods.usage.transport import transport

SCORES = ("usage_change", "f_sus", "g_sus", "apd", "balanced", "ldr")
"""The first is the default: the mean of `apd` and `balanced`."""

_SEED = 0
_MOST_SHUFFLES = 8
_SHUFFLED_USAGES = 2000
"""Over all shuffles: a large sample needs few."""
_EXCESS_SHUFFLES = 2
_EVEN_DRAWS = 8
_LOW_QUANTILE = 0.05
_HIGH_QUANTILE = 0.95
_LEAST_CHANCE_LEVEL = 1e-3
_MOST_PIVOTS = 10**7
_LENGTH_MARGIN = 1e-6
"""A mean of length 0 has no direction, and one of length 1 no finite concentration."""
_LEAST_VARIANCE = 1e-12


class Shift(NamedTuple):
    plan: Array  # (m, n)
    old: Array  # (m,) SUS
    new: Array  # (n,)


def cosine_cost(old: Array, new: Array) -> Array:
    """1 - cosine; shape (m, n)."""
    cosines = old.astype(np.float32) @ new.astype(np.float32).T
    return np.maximum(1 - cosines, 0).astype(float)


def default_reg_m(old: int, new: int) -> float:
    """The harmonic mean of the sample sizes, at which the mass moved does not depend on them."""
    return 2 / (1 / old + 1 / new)


def sense_usage_shift(plan: Array) -> Shift:
    """From the plan T (m, n): old SUS = m T 1 - 1, and new SUS = 1 - n T' 1.

    An old usage that the plan leaves behind scores below zero: its sense is fading.
    A new usage that the plan cannot supply scores above zero: its sense is rising.
    """
    m, n = plan.shape
    sent = plan.sum(axis=1)
    received = plan.sum(axis=0)
    return Shift(plan, old=sent * m - 1, new=1 - received * n)


def shift_between(old: Array, new: Array, reg_m: float | None = None) -> Shift:
    if reg_m is None:
        reg_m = default_reg_m(len(old), len(new))
    plan = transport(cosine_cost(old, new), reg_m)
    return sense_usage_shift(plan)


def balanced_plan(cost: Array) -> Array:
    """The T >= 0 (m, n) that minimises <T, C> with T 1 = 1 / m and T' 1 = 1 / n, by POT."""
    # Or else POT imports each of these that is installed, which takes seconds.
    for back_end in ("PYTORCH", "JAX", "CUPY", "TENSORFLOW"):
        os.environ.setdefault(f"POT_BACKEND_DISABLE_{back_end}", "1")
    import ot

    m, n = cost.shape
    old_weights = np.full(m, 1 / m)
    new_weights = np.full(n, 1 / n)
    return ot.emd(old_weights, new_weights, np.ascontiguousarray(cost), numItermax=_MOST_PIVOTS)


def balanced_cost(cost: Array) -> float:
    """<T, C> for the balanced plan T."""
    return float(np.sum(balanced_plan(cost) * cost))


def _shuffled_costs(old: Array, new: Array, count: int) -> list[Array]:
    """So many costs (m, n), each with the usages dealt to the two periods at random."""
    pooled = np.vstack([old, new])
    pooled_cost = cosine_cost(pooled, pooled)
    random = np.random.default_rng(_SEED)
    costs = []
    for _ in range(count):
        as_old, as_new = np.split(random.permutation(len(pooled)), [len(old)])
        costs.append(pooled_cost[as_old][:, as_new])
    return costs


def chance_levels(old: Array, new: Array, reg_m: float) -> tuple[float, float]:
    """With the periods shuffled, one old usage in twenty is below the first, and one new above the second."""
    affordable = _SHUFFLED_USAGES // (len(old) + len(new))
    count = min(max(affordable, 1), _MOST_SHUFFLES)
    shifts = [sense_usage_shift(transport(cost, reg_m)) for cost in _shuffled_costs(old, new, count)]
    low = float(np.quantile([shift.old for shift in shifts], _LOW_QUANTILE))
    high = float(np.quantile([shift.new for shift in shifts], _HIGH_QUANTILE))
    return min(low, -_LEAST_CHANCE_LEVEL), max(high, _LEAST_CHANCE_LEVEL)


def excess_cost(old: Array, new: Array) -> float:
    """Balanced transport's cost above that with the periods shuffled: near 0 without change."""
    observed = balanced_cost(cosine_cost(old, new))
    by_chance = [balanced_cost(cost) for cost in _shuffled_costs(old, new, _EXCESS_SHUFFLES)]
    return observed - float(np.mean(by_chance))


def _log_density(sample: Array, points: Array) -> Array:
    """Of the points (n,), under a von Mises-Fisher fit to the sample, up to a constant of the dimension d.

    With the sample's mean of length R and direction mu, and v = d / 2 - 1:

        kappa = R (d - R^2) / (1 - R^2)
        log p(x) = kappa mu . x + v log kappa - log I_v(kappa)

    The Bessel function I itself underflows here. By its large-order form, with r = sqrt(v^2 + kappa^2):

        log p(x) = kappa mu . x - r + v log(v + r) + log(r) / 2

    SciPy's `vonmises_fisher` gave no finite density at 96 or 768 dimensions.
    """
    dim = sample.shape[1]
    mean = sample.mean(axis=0, dtype=float)
    length = np.clip(np.linalg.norm(mean), _LENGTH_MARGIN, 1 - _LENGTH_MARGIN)
    kappa = length * (dim - length**2) / (1 - length**2)
    order = dim / 2 - 1
    root = np.hypot(order, kappa)
    cosines = points @ unit_length(mean)
    return kappa * cosines - root + order * np.log(order + root) + np.log(root) / 2


def log_density_ratios(old: Array, new: Array) -> tuple[Array, Array]:
    """LDR = log p_new(x) - log p_old(x), for the old usages (m,) and for the new ones (n,)."""
    of_old = _log_density(new, old) - _log_density(old, old)
    of_new = _log_density(new, new) - _log_density(old, new)
    return of_old, of_new


def amount(old_scores: Array, new_scores: Array) -> float:
    """The paper's f = |mean old - mean new|: how much a word changed, from its usages' scores."""
    return float(abs(old_scores.mean() - new_scores.mean()))


def breadth(old_scores: Array, new_scores: Array) -> float:
    """The paper's g = log(var new / var old): above zero if the word broadened."""
    old_variance = old_scores.var() + _LEAST_VARIANCE
    new_variance = new_scores.var() + _LEAST_VARIANCE
    return float(np.log(new_variance / old_variance))


def _even_breadth(old: Array, new: Array) -> float:
    """g_SUS on samples of one size. The larger of two samples has the more varied SUS, whatever the word."""
    size = min(len(old), len(new))
    draws = 1 if len(old) == len(new) else _EVEN_DRAWS
    random = np.random.default_rng(_SEED)
    breadths = []
    for _ in range(draws):
        old_sample = random.permutation(old)[:size]
        new_sample = random.permutation(new)[:size]
        shift = shift_between(old_sample, new_sample)
        breadths.append(breadth(shift.old, shift.new))
    return float(np.mean(breadths))


def word_scores(old: Array, new: Array) -> dict[str, float]:
    """Each of the SCORES, in their order. APD is the average pairwise distance: the mean cost."""
    cost = cosine_cost(old, new)
    apd = float(cost.mean())
    balanced = balanced_cost(cost)
    shift = shift_between(old, new)
    old_ratios, new_ratios = log_density_ratios(old, new)
    return {
        "usage_change": (apd + balanced) / 2,
        "f_sus": amount(shift.old, shift.new),
        "g_sus": _even_breadth(old, new),
        "apd": apd,
        "balanced": balanced,
        "ldr": amount(old_ratios, new_ratios),
    }
