from itertools import product

import numpy as np

from semshift.methods.change import scores
from semshift.methods.change.evidence import Statistics, Totals
from tests.methods.change.simulation import evidence_of, simulate


def test_the_estimator_equals_its_definition_over_pairs_of_units():
    word = simulate(np.random.default_rng(0), [0, 0.3, 0, 0.5], [6, 9, 1, 5])
    y, w, period = word
    gram = np.full((4, 4), np.nan)
    for s, t in product([0, 1, 3], repeat=2):  # period 2 has too few units
        pairs = [(d, e) for d in np.flatnonzero(period == s) for e in np.flatnonzero(period == t) if d != e]
        gram[s, t] = sum(y[d] @ y[e] for d, e in pairs) / sum(w[d] * w[e] for d, e in pairs)
    squares = np.diag(gram)
    gaps = squares[:, None] + squares - 2 * gram
    expected = 1 - gaps / (2 * np.nanmean(squares))

    evidence = evidence_of([word], 4)
    [found] = scores.corrected_similarity(evidence.products, evidence.totals)
    np.testing.assert_allclose(found, expected, atol=1e-4)


def test_a_word_in_one_period_has_totals_and_no_statistics():
    word = simulate(np.random.default_rng(0), [0, 0], [5, 1])
    evidence = evidence_of([word], 2)
    assert Totals.of(evidence.totals).units.tolist() == [[5, 0]]
    assert np.isnan(Statistics.of(evidence.summary)).all()
