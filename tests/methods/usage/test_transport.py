import numpy as np
import ot
import pytest
from hypothesis import given
from hypothesis import strategies as st

import semshift
from benchmarks.transport import violation


def make_cost(kind, m, n, random):
    if kind == "distinct":
        return random.random((m, n))
    if kind == "tied":
        return random.integers(0, 3, (m, n)) / 2
    if kind == "repeated":
        between_senses = random.random((3, 4))
        old_senses = random.integers(0, 3, m)
        new_senses = random.integers(0, 4, n)
        return between_senses[np.ix_(old_senses, new_senses)]
    return np.zeros((m, n))


@given(
    seed=st.integers(0, 10**6),
    m=st.integers(1, 40),
    n=st.integers(1, 40),
    log_reg=st.floats(-2, 5),
    kind=st.sampled_from(["distinct", "tied", "repeated", "zero"]),
)
def test_plans_are_optimal_forests_even_with_ties_and_repeats(seed, m, n, log_reg, kind):
    cost = make_cost(kind, m, n, np.random.default_rng(seed))
    plan = semshift.transport(cost, 10**log_reg)
    assert violation(cost, plan, 10**log_reg) < 1e-6
    assert np.count_nonzero(plan) < m + n


@pytest.mark.parametrize(("m", "n"), [(12, 12), (7, 20)])
def test_the_plan_equals_pots_when_pot_is_run_to_convergence(m, n):
    cost = np.random.default_rng(1).random((m, n))
    a = np.full(m, 1 / m)
    b = np.full(n, 1 / n)
    oracle = ot.unbalanced.mm_unbalanced(a, b, cost, 10, div="l2", numItermax=100_000)
    np.testing.assert_allclose(semshift.transport(cost, 10), oracle, atol=1e-5)


@pytest.mark.parametrize(("cost", "reg_m"), [([[np.nan]], 1), ([1, 2], 1), ([[]], 1), ([[1]], 0)])
def test_bad_arguments_are_refused(cost, reg_m):
    with pytest.raises(semshift.SemshiftError):
        semshift.transport(cost, reg_m)
