import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import semshift
from benchmarks.transport import violation
from semshift.methods.arrays import unit_length
from semshift.methods.usage import sus


def senses(random, shares, size):
    centres = np.random.default_rng(0).normal(size=(len(shares), 64))
    chosen = random.choice(len(shares), size, p=shares)
    return unit_length(centres[chosen] + 0.6 * random.normal(size=(size, 64))), chosen


@given(st.integers(0, 10**6), st.integers(1, 40), st.integers(1, 40), st.floats(-2, 5), st.integers(0, 3))
def test_plans_are_optimal_forests_even_with_ties_and_repeats(seed, m, n, log_reg, kind):
    random = np.random.default_rng(seed)
    repeated = random.random((3, 4))[random.integers(0, 3, m)][:, random.integers(0, 4, n)]
    cost = [random.random((m, n)), random.integers(0, 3, (m, n)) / 2, repeated, np.zeros((m, n))][kind]
    plan = semshift.transport(cost, 10**log_reg)
    assert violation(cost, plan, 10**log_reg) < 1e-6
    assert np.count_nonzero(plan) < m + n


@pytest.mark.parametrize("shape", [(12, 12), (7, 20)])
def test_the_plan_equals_pots_when_pot_is_run_to_convergence(shape):
    import ot

    cost = np.random.default_rng(1).random(shape)
    a, b = (np.full(size, 1 / size) for size in shape)
    oracle = ot.unbalanced.mm_unbalanced(a, b, cost, 10, div="l2", numItermax=100_000)
    np.testing.assert_allclose(semshift.transport(cost, 10), oracle, atol=1e-5)


@pytest.mark.parametrize(("cost", "reg_m"), [([[np.nan]], 1), ([1, 2], 1), ([[]], 1), ([[1]], 0)])
def test_bad_arguments_are_refused(cost, reg_m):
    with pytest.raises(semshift.SemshiftError):
        semshift.transport(cost, reg_m)


def test_a_lost_sense_scores_lowest_and_a_new_one_highest():
    random = np.random.default_rng(0)
    (old, old_sense), (new, new_sense) = (
        senses(random, [0.5, 0.5, 0], 100),
        senses(random, [0, 0.5, 0.5], 100),
    )
    shift = sus.shift_between(old, new)
    assert shift.old[old_sense == 0].max() < shift.old[old_sense == 1].min()
    assert shift.new[new_sense == 2].min() > shift.new[new_sense == 1].max()
    low, high = sus.chance_levels(old, new, 100)
    assert (shift.old[old_sense == 0] < low).all()
    assert (shift.new[new_sense == 2] > high).all()


def test_the_mass_moved_does_not_depend_on_the_sample_sizes():
    random = np.random.default_rng(0)
    sizes = [(50, 50), (400, 400), (60, 300)]
    moved = [
        sus.shift_between(senses(random, [1, 0], m)[0], senses(random, [0, 1], n)[0]).plan.sum()
        for m, n in sizes
    ]
    assert np.ptp(moved) < 0.04


@pytest.mark.parametrize("sizes", [(100, 100), (20, 100)])
def test_a_stable_word_stays_grey_and_is_no_broader_for_a_larger_sample(sizes):
    random, coloured, breadths, excesses = np.random.default_rng(0), [], [], []
    for _ in range(15):
        old, new = (senses(random, [1.0], size)[0] for size in sizes)
        shift = sus.shift_between(old, new)
        low, high = sus.chance_levels(old, new, sus.default_reg_m(*sizes))
        coloured.append(np.mean([*(shift.old < low), *(shift.new > high)]))
        breadths.append(sus.word_scores(old, new)["g_sus"])
        excesses.append(sus.excess_cost(old, new))
    assert np.mean(coloured) < 0.08
    assert abs(np.mean(breadths)) < 0.3
    assert abs(np.mean(excesses)) < 0.005


def test_gaining_a_sense_is_broader_and_losing_one_narrower():
    random = np.random.default_rng(0)
    one, two = senses(random, [1, 0], 100)[0], senses(random, [0.5, 0.5], 100)[0]
    assert sus.word_scores(one, two)["g_sus"] > 1 > -1 > sus.word_scores(two, one)["g_sus"]


def test_density_ratios_equal_scipys_von_mises_fisher():
    from scipy.stats import vonmises_fisher

    random = np.random.default_rng(0)
    old, new = senses(random, [1, 0], 80)[0], senses(random, [0.5, 0.5], 80)[0]
    fits = [vonmises_fisher(*vonmises_fisher.fit(side)) for side in (old, new)]
    np.testing.assert_allclose(
        sus.log_density_ratios(old, new)[0], fits[1].logpdf(old) - fits[0].logpdf(old), rtol=0.02
    )
