"""Sense Usage Shift (Kishino et al., 2025), its word-level scores, and their baselines."""

import os
from typing import NamedTuple

import numpy as np

from semshift.methods.arrays import Array, unit_length
from semshift.methods.usage.transport import transport

SCORES = ("usage_change", "f_sus", "g_sus", "apd", "balanced", "ldr")
"""The first is the default: the mean of `apd` and `balanced`."""
_SHUFFLES = 8


class Shift(NamedTuple):
    plan: Array  # (m, n)
    old: Array  # (m,) SUS
    new: Array  # (n,)


def cosine_cost(old: Array, new: Array) -> Array:
    """Between vectors of unit length; shape (m, n)."""
    return np.maximum(1 - old.astype(np.float32) @ new.astype(np.float32).T, 0).astype(float)


def default_reg_m(old: int, new: int) -> float:
    """The harmonic mean of the sample sizes, at which the mass moved does not depend on them."""
    return 2 / (1 / old + 1 / new)


def sense_usage_shift(plan: Array) -> Shift:
    """An old usage that the plan leaves behind scores below zero: its sense is fading.

    A new usage that the plan cannot supply scores above zero: its sense is rising.
    """
    old, new = plan.shape
    return Shift(plan, plan.sum(axis=1) * old - 1, 1 - plan.sum(axis=0) * new)


def shift_between(old: Array, new: Array, reg_m: float | None = None) -> Shift:
    reg_m = default_reg_m(len(old), len(new)) if reg_m is None else reg_m
    return sense_usage_shift(transport(cosine_cost(old, new), reg_m))


def balanced_plan(cost: Array) -> Array:
    """The plan that must move all the mass, by POT."""
    for back_end in ("PYTORCH", "JAX", "CUPY", "TENSORFLOW"):
        os.environ.setdefault(f"POT_BACKEND_DISABLE_{back_end}", "1")
    import ot

    old, new = cost.shape
    return ot.emd(np.full(old, 1 / old), np.full(new, 1 / new), np.ascontiguousarray(cost), numItermax=10**7)


def balanced_cost(cost: Array) -> float:
    return float(np.sum(balanced_plan(cost) * cost))


def _shuffled_costs(old: Array, new: Array, count: int) -> list[Array]:
    pooled = np.vstack([old, new])
    cost, random = cosine_cost(pooled, pooled), np.random.default_rng(0)
    orders = [random.permutation(len(pooled)) for _ in range(count)]
    return [cost[order[: len(old)]][:, order[len(old) :]] for order in orders]


def chance_levels(old: Array, new: Array, reg_m: float) -> tuple[float, float]:
    """With the periods shuffled, one old usage in twenty is below the first, and one new above the second."""
    count = max(1, min(_SHUFFLES, 2000 // (len(old) + len(new))))
    _, olds, news = zip(
        *(sense_usage_shift(transport(cost, reg_m)) for cost in _shuffled_costs(old, new, count)), strict=True
    )
    return min(float(np.quantile(olds, 0.05)), -1e-3), max(float(np.quantile(news, 0.95)), 1e-3)


def excess_cost(old: Array, new: Array) -> float:
    """Balanced transport's cost above that with the periods shuffled: near 0 without change."""
    return balanced_cost(cosine_cost(old, new)) - float(
        np.mean([balanced_cost(c) for c in _shuffled_costs(old, new, 2)])
    )


def _log_density(sample: Array, points: Array) -> Array:
    """Under a von Mises-Fisher fit, up to a constant of the dimension."""
    mean, dim = sample.mean(axis=0, dtype=float), sample.shape[1]
    length = np.clip(np.linalg.norm(mean), 1e-6, 1 - 1e-6)
    kappa, order = length * (dim - length**2) / (1 - length**2), dim / 2 - 1
    # The Bessel function by its large-order form: the function itself underflows here.
    root = np.hypot(order, kappa)
    return kappa * (points @ unit_length(mean)) - root + order * np.log(order + root) + np.log(root) / 2


def log_density_ratios(old: Array, new: Array) -> tuple[Array, Array]:
    """LDR, new over old, for the old usages and for the new ones."""
    return _log_density(new, old) - _log_density(old, old), _log_density(new, new) - _log_density(old, new)


def amount(old_scores: Array, new_scores: Array) -> float:
    """The paper's f: how much a word changed, from its usages' scores."""
    return float(abs(old_scores.mean() - new_scores.mean()))


def breadth(old_scores: Array, new_scores: Array) -> float:
    """The paper's g: above zero if the word broadened."""
    return float(np.log((new_scores.var() + 1e-12) / (old_scores.var() + 1e-12)))


def _even_breadth(old: Array, new: Array) -> float:
    """g_SUS on samples of one size. The larger of two samples has the more varied SUS, whatever the word."""
    size, random = min(len(old), len(new)), np.random.default_rng(0)
    draws = range(1 if len(old) == len(new) else _SHUFFLES)
    shifts = [shift_between(random.permutation(old)[:size], random.permutation(new)[:size]) for _ in draws]
    return float(np.mean([breadth(shift.old, shift.new) for shift in shifts]))


def word_scores(old: Array, new: Array) -> dict[str, float]:
    cost, shift = cosine_cost(old, new), shift_between(old, new)
    apd, balanced = float(cost.mean()), balanced_cost(cost)
    values = (apd + balanced) / 2, amount(shift.old, shift.new), _even_breadth(old, new), apd, balanced
    return dict(zip(SCORES, (*values, amount(*log_density_ratios(old, new))), strict=True))
