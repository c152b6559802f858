import numpy as np
from scipy.stats import zscore

from semshift.methods.clustering import features
from semshift.methods.geometry import nearest_rows

PERIODS = np.arange(8)


def step_matrix(at, known=PERIODS):
    after = np.greater_equal(PERIODS, at)
    matrix = np.where(after[:, None] == after, 1.0, 0.5)
    blank = np.setdiff1d(PERIODS, known)
    matrix[blank, :] = np.nan
    matrix[:, blank] = np.nan
    return matrix


def test_the_papers_features_are_its_cells():
    matrices = np.random.default_rng(0).random((3, 4, 4))
    rows, columns = np.triu_indices(4, 1)

    triangle = features.paper_cells(matrices, "triangle", standardise=True)
    np.testing.assert_allclose(triangle, zscore(matrices[:, rows, columns], axis=1), atol=1e-6)
    first = features.paper_cells(matrices, "first", standardise=False)
    np.testing.assert_array_equal(first, matrices[:, 0, 1:])
    adjacent = features.paper_cells(matrices, "adjacent", standardise=False)
    np.testing.assert_array_equal(adjacent, np.diagonal(matrices, offset=1, axis1=1, axis2=2))


def test_a_word_with_blanks_lies_with_those_that_changed_when_it_did():
    with_blanks = [step_matrix(5, known=[3, 4, 5]), step_matrix(5, known=[4, 5])]
    complete = [step_matrix(2), step_matrix(5), step_matrix(7)]
    filled = features.fill_blanks(np.array(with_blanks + complete), PERIODS)
    points = features.profile(filled, filled)
    nearest_complete, _ = nearest_rows(points[:2], points[2:], 1)
    assert nearest_complete.ravel().tolist() == [1, 1]
