import numpy as np
import pytest
from sklearn.manifold import TSNE, trustworthiness

from semshift.methods.clustering import layout


def test_the_quick_tsne_is_as_trustworthy_as_scikit_learns(blobs, monkeypatch):
    points = blobs.points
    reference = trustworthiness(points, TSNE(random_state=0).fit_transform(points))
    assert trustworthiness(points, layout.tsne(points)) > reference - 0.01
    monkeypatch.setattr(layout, "MOST_FITTED", 400)
    assert trustworthiness(points, layout.tsne(points)) > reference - 0.03


@pytest.mark.parametrize("size", [2, 7, 9, 40])
def test_identical_points_get_a_layout(size):
    assert np.isfinite(layout.tsne(np.ones((size, 3)))).all()
