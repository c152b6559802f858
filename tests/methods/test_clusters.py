import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, is_valid_linkage, linkage
from scipy.spatial.distance import cdist
from scipy.stats import zscore
from sklearn.manifold import TSNE, trustworthiness
from sklearn.metrics import adjusted_rand_score, silhouette_score

from semshift.methods.arrays import nearest_rows
from semshift.methods.clustering import clusters, features, layout
from semshift.methods.clustering.ward import ward_tree


@pytest.fixture(scope="module")
def blobs():
    random = np.random.default_rng(0)
    labels = random.integers(0, 8, 600)
    return 2 * random.normal(size=(8, 20))[labels] + random.normal(size=(600, 20)), labels


def test_wards_tree_the_silhouette_and_neighbours_equal_the_libraries(blobs):
    points, labels = blobs
    np.testing.assert_allclose(ward_tree(points), linkage(points, "ward"), atol=1e-4)
    distances, labels = cdist(points, points), np.r_[9, labels[1:]]
    assert clusters.silhouette(distances, labels) == pytest.approx(silhouette_score(points, labels))
    np.testing.assert_array_equal(nearest_rows(points, points, 5)[0], np.argsort(distances)[:, :5])


@pytest.mark.parametrize("method", ["ward", "kmeans"])
def test_the_number_of_clusters_is_found_also_when_only_some_words_are_fitted(blobs, method, monkeypatch):
    monkeypatch.setattr(clusters, "MOST_FITTED", 300)
    cuts = clusters.cluster(blobs[0], ward_tree(blobs[0][:300]) if method == "ward" else None)
    assert cuts.counts[cuts.chosen] == 8
    assert adjusted_rand_score(blobs[1], cuts.labels[cuts.chosen]) > 0.98


def test_a_threshold_cuts_where_scipy_does(blobs):
    cuts = clusters.cluster(blobs[0], ward_tree(blobs[0]), threshold=9)
    expected = fcluster(linkage(blobs[0], "ward"), 9, "distance")
    assert adjusted_rand_score(expected, cuts.labels[cuts.chosen]) == 1


def test_the_papers_features_are_its_cells():
    matrices = np.random.default_rng(0).random((3, 4, 4))
    triangle = matrices[:, *np.triu_indices(4, 1)]
    np.testing.assert_allclose(
        features.paper_cells(matrices, "triangle", standardise=True), zscore(triangle, axis=1), atol=1e-6
    )
    np.testing.assert_array_equal(
        features.paper_cells(matrices, "first", standardise=False), matrices[:, 0, 1:]
    )
    np.testing.assert_array_equal(
        features.paper_cells(matrices, "adjacent", standardise=False), np.diagonal(matrices, 1, 1, 2)
    )


def test_a_word_with_blanks_lies_with_those_that_changed_when_it_did():
    def step(at, known=range(8)):
        after = np.arange(8) >= at
        has = np.isin(np.arange(8), known)
        return np.where(has[:, None] & has, np.where(after[:, None] == after, 1.0, 0.5), np.nan)

    filled = features.fill_blanks(
        np.array([step(5, [3, 4, 5]), step(5, [4, 5]), step(2), step(5), step(7)]), np.arange(8)
    )
    points = features.profile(filled, filled)
    assert nearest_rows(points[:2], points[2:], 1)[0].ravel().tolist() == [1, 1]


def test_the_quick_tsne_is_as_trustworthy_as_scikit_learns(blobs, monkeypatch):
    points = blobs[0]
    reference = trustworthiness(points, TSNE(random_state=0).fit_transform(points))
    assert trustworthiness(points, layout.tsne(points)) > reference - 0.01
    monkeypatch.setattr(layout, "MOST_FITTED", 400)
    assert trustworthiness(points, layout.tsne(points)) > reference - 0.03


@pytest.mark.parametrize("size", [2, 7, 9, 40])
def test_identical_points_get_a_layout(size):
    assert np.isfinite(layout.tsne(np.ones((size, 3)))).all()


def test_each_of_the_papers_choices_builds_and_redoes_only_the_clusters(build, corpus, tmp_path):
    first, seen = build(corpus, out=tmp_path / "s", periods="10y"), set()
    for metric, cells, standardise in itertools.product(
        ["cosine", "euclidean"], ["adjacent", "first", "triangle"], [True, False]
    ):
        method = "kmeans" if cells == "first" else "ward"
        study = build(
            corpus,
            out=tmp_path / "s",
            periods="10y",
            metric=metric,
            features=cells,
            standardise=standardise,
            clustering=method,
            clusters=3,
        )
        assert study.ranking()["cluster"].nunique() == 3
        assert study.manifest.parts["change"] == first.manifest.parts["change"]
        seen.add(tuple(study.ranking()["cluster"]))
    assert len(seen) > 8


@given(st.integers(2, 700), st.integers(0, 99))
@settings(max_examples=25)
def test_ward_gives_a_valid_tree_even_with_equal_points(size, seed):
    points = np.random.default_rng(seed).integers(0, 3, (size, 3)).astype(float)
    tree = ward_tree(points)
    assert is_valid_linkage(tree)
    assert np.sum(tree[:, 2] ** 2) / 2 == pytest.approx(size * points.var(axis=0).sum(), rel=1e-3, abs=1e-4)
