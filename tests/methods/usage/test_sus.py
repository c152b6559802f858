import numpy as np
import pytest
from scipy.stats import vonmises_fisher

from semshift.methods.arrays import unit_length
from semshift.methods.usage import sus

DIM = 64


def usages_and_senses(random, shares, size):
    centres = np.random.default_rng(0).normal(size=(len(shares), DIM))
    senses = random.choice(len(shares), size, p=shares)
    noise = 0.6 * random.normal(size=(size, DIM))
    return unit_length(centres[senses] + noise), senses


def usages(random, shares, size):
    vectors, _ = usages_and_senses(random, shares, size)
    return vectors


def test_a_lost_sense_scores_lowest_and_a_new_one_highest():
    random = np.random.default_rng(0)
    lost, kept, gained = range(3)
    old, old_senses = usages_and_senses(random, [0.5, 0.5, 0], 100)
    new, new_senses = usages_and_senses(random, [0, 0.5, 0.5], 100)
    shift = sus.shift_between(old, new)
    assert shift.old[old_senses == lost].max() < shift.old[old_senses == kept].min()
    assert shift.new[new_senses == gained].min() > shift.new[new_senses == kept].max()
    low, high = sus.chance_levels(old, new, 100)
    assert (shift.old[old_senses == lost] < low).all()
    assert (shift.new[new_senses == gained] > high).all()


def test_the_mass_moved_does_not_depend_on_the_sample_sizes():
    random = np.random.default_rng(0)
    moved = []
    for m, n in [(50, 50), (400, 400), (60, 300)]:
        old = usages(random, [1, 0], m)
        new = usages(random, [0, 1], n)
        moved.append(sus.shift_between(old, new).plan.sum())
    assert np.ptp(moved) < 0.04


@pytest.mark.parametrize(("m", "n"), [(100, 100), (20, 100)])
def test_a_stable_word_stays_grey_and_is_no_broader_for_a_larger_sample(m, n):
    random = np.random.default_rng(0)
    coloured = []
    breadths = []
    excesses = []
    for _ in range(15):
        old = usages(random, [1.0], m)
        new = usages(random, [1.0], n)
        shift = sus.shift_between(old, new)
        low, high = sus.chance_levels(old, new, sus.default_reg_m(m, n))
        coloured.extend(shift.old < low)
        coloured.extend(shift.new > high)
        breadths.append(sus.word_scores(old, new)["g_sus"])
        excesses.append(sus.excess_cost(old, new))
    assert np.mean(coloured) < 0.08
    assert abs(np.mean(breadths)) < 0.3
    assert abs(np.mean(excesses)) < 0.005


def test_gaining_a_sense_is_broader_and_losing_one_narrower():
    random = np.random.default_rng(0)
    one_sense = usages(random, [1, 0], 100)
    two_senses = usages(random, [0.5, 0.5], 100)
    assert sus.word_scores(one_sense, two_senses)["g_sus"] > 1
    assert sus.word_scores(two_senses, one_sense)["g_sus"] < -1


def test_the_scores_come_in_the_order_that_studies_store():
    old, new = np.split(usages(np.random.default_rng(0), [1.0], 20), 2)
    assert tuple(sus.word_scores(old, new)) == sus.SCORES


def test_density_ratios_equal_scipys_von_mises_fisher():
    random = np.random.default_rng(0)
    old = usages(random, [1, 0], 80)
    new = usages(random, [0.5, 0.5], 80)
    old_fit = vonmises_fisher(*vonmises_fisher.fit(old))
    new_fit = vonmises_fisher(*vonmises_fisher.fit(new))
    found, _ = sus.log_density_ratios(old, new)
    np.testing.assert_allclose(found, new_fit.logpdf(old) - old_fit.logpdf(old), rtol=0.02)
