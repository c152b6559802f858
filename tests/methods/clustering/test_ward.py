import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import is_valid_linkage, linkage
from scipy.spatial.distance import pdist

from semshift.methods.clustering.ward import condensed_distances, ward_tree


def test_the_distances_and_the_tree_equal_scipys_from_the_points(blobs):
    np.testing.assert_allclose(condensed_distances(blobs.points), pdist(blobs.points), atol=1e-4)
    np.testing.assert_allclose(ward_tree(blobs.points), linkage(blobs.points, "ward"), atol=1e-4)


def test_one_point_has_an_empty_tree():
    assert ward_tree(np.ones((1, 3))).shape == (0, 4)


@given(st.integers(2, 700), st.integers(0, 99))
@settings(max_examples=25)
def test_ward_gives_a_valid_tree_even_with_equal_points(size, seed):
    points = np.random.default_rng(seed).integers(0, 3, (size, 3)).astype(float)
    tree = ward_tree(points)
    assert is_valid_linkage(tree)
    # Each merge adds half its squared height to the sum of squares.
    heights = tree[:, 2]
    sum_of_squares = size * points.var(axis=0).sum()
    assert np.sum(heights**2) / 2 == pytest.approx(sum_of_squares, rel=1e-3, abs=1e-4)
