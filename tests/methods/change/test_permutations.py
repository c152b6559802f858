import numpy as np
import pytest

from semshift.methods.change import scores
from semshift.methods.change.fit import fit_units, mean_gap
from semshift.methods.change.permutations import best_cut
from tests.methods.change.simulation import evidence_of, overall, simulate


def test_the_permuted_statistics_are_the_reported_ones():
    word = simulate(np.random.default_rng(0), [0, 0, 0.1, 0.5, 0.4], [6, 0, 9, 4, 5])
    evidence = evidence_of([word], 5)
    [reported_score] = overall(evidence).score
    reported_merit = scores.cut_merits(scores.gaps_of(evidence), evidence.totals).max()

    fit = fit_units(*word, 5, np.ones(len(word.y), bool))
    assert mean_gap(fit.sums, fit.totals) == pytest.approx(reported_score, rel=1e-4)
    assert best_cut(fit.sums, fit.totals) == pytest.approx(reported_merit, rel=1e-4)
