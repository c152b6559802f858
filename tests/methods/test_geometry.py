import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA

from semshift.methods import geometry


def test_distances_and_neighbours_equal_scipys():
    points = np.random.default_rng(0).normal(size=(geometry.ROWS_A_BLOCK + 88, 20))
    distances = cdist(points, points)
    np.testing.assert_allclose(geometry.squared_distances(points, points), distances**2, atol=1e-9)

    neighbours, to_neighbours = geometry.nearest_rows(points, points, 5)
    np.testing.assert_array_equal(neighbours, np.argsort(distances)[:, :5])
    np.testing.assert_allclose(to_neighbours, np.sort(distances)[:, :5], atol=1e-6)


@pytest.mark.parametrize("shape", [(50, 8), (8, 50)])
def test_principal_components_equal_scikit_learns_up_to_sign(shape):
    points = np.random.default_rng(0).normal(size=shape)
    found = geometry.principal_components(points, 3)
    expected = PCA(3).fit_transform(points)
    signs = np.sign(found[0] * expected[0])
    np.testing.assert_allclose(found * signs, expected, atol=1e-9)
