import numpy as np

from semshift.methods.change.fit import fit_units
from semshift.methods.change.influences import all_but_the_top, unit_influences
from tests.methods.change.simulation import simulate


def test_a_units_influence_is_nearly_what_the_score_loses_without_it():
    word = simulate(np.random.default_rng(0), [0, 1], [200, 300])
    units = np.arange(len(word.y))
    fit = fit_units(*word, 2, np.ones(len(units), bool))
    losses = [fit.score - fit_units(*word, 2, units != unit).score for unit in units]
    influences = unit_influences(word.y, word.w, fit).of_units
    np.testing.assert_allclose(influences, losses, atol=0.05 * np.abs(losses).max())


def test_only_the_most_influential_candidates_are_left_out():
    influences = np.array([5.0, 9.0, -1.0, 3.0, 4.0])
    candidates = np.array([0, 2, 3, 4], np.uint32)
    assert all_but_the_top(influences, candidates, 2).tolist() == [False, True, True, True, False]
