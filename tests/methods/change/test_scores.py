import numpy as np
import pytest
from scipy import stats

from semshift.methods.change import scores
from tests.methods.change.simulation import evidence_of, overall, simulate


def test_without_change_scores_are_unbiased_and_p_values_honest():
    random = np.random.default_rng(0)
    sizes = random.integers(5, 80, 1500)
    words = [simulate(random, [0] * 5, random.poisson(size, 5) + 2) for size in sizes]
    evidence = evidence_of(words, 5)
    between = scores.score_between(evidence, [slice(0, 2), slice(4, 5)])
    for found in (overall(evidence), between):
        assert abs(stats.ttest_1samp(found.score, 0).statistic) < 3
        assert abs(stats.spearmanr(found.score, sizes).statistic) < 0.1
        assert 0.03 < np.mean(found.p < 0.05) < 0.07
        assert np.mean(found.q < 0.05) <= 0.002


@pytest.mark.parametrize("size", [10, 100])
def test_intervals_hold_the_true_effect(size):
    random = np.random.default_rng(0)
    words = [simulate(random, [0, 0, 0.4, 0.4], [size] * 4) for _ in range(400)]
    evidence = evidence_of(words, 4)
    between = scores.score_between(evidence, [slice(0, 2), slice(2, 4)])
    gap = 0.4**2
    mean_gap = gap * 4 / 6  # four of the six pairs of periods lie across the step
    for found, truth in ((overall(evidence), mean_gap), (between, gap)):
        assert found.score.mean() == pytest.approx(truth, rel=0.05)
        assert np.mean((found.low < truth) & (truth < found.high)) > 0.92


def test_q_values_equal_scipys_and_an_untested_word_does_not_count():
    p = np.random.default_rng(0).random(50) ** 3
    q = scores.benjamini_hochberg(np.r_[np.nan, p])
    assert np.isnan(q[0])
    np.testing.assert_allclose(q[1:], stats.false_discovery_control(p))


@pytest.mark.parametrize("p", [[], [np.nan], [0.3], [np.nan, 0.3]])
def test_with_at_most_one_test_q_is_p(p):
    np.testing.assert_array_equal(scores.benjamini_hochberg(np.array(p)), p)


def test_the_upper_tail_equals_scipys_pearson_curve():
    observed = np.linspace(-5, 15, 21)
    found = scores.upper_tail(observed, mean=1.0, variance=4.0, third=12.0)
    np.testing.assert_allclose(found, stats.pearson3.sf(observed, skew=1.5, loc=1, scale=2))
