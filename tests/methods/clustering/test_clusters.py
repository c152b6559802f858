import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score, silhouette_score

from semshift.methods.clustering import clusters
from semshift.methods.clustering.ward import ward_tree


def test_the_silhouette_equals_scikit_learns(blobs):
    labels = blobs.labels.copy()
    labels[0] = 9  # alone in its cluster
    found = clusters.silhouette(cdist(blobs.points, blobs.points), labels)
    assert found == pytest.approx(silhouette_score(blobs.points, labels))


@pytest.mark.parametrize("method", ["ward", "kmeans"])
def test_the_number_of_clusters_is_found_also_when_only_some_words_are_fitted(blobs, method, monkeypatch):
    monkeypatch.setattr(clusters, "MOST_FITTED", 300)
    tree = ward_tree(blobs.points[:300]) if method == "ward" else None
    cuts = clusters.cluster(blobs.points, tree)
    assert cuts.counts[cuts.chosen] == 8
    assert adjusted_rand_score(blobs.labels, cuts.labels[cuts.chosen]) > 0.98


def test_a_threshold_cuts_where_scipy_does(blobs):
    cuts = clusters.cluster(blobs.points, ward_tree(blobs.points), threshold=9)
    expected = fcluster(linkage(blobs.points, "ward"), 9, "distance")
    assert adjusted_rand_score(expected, cuts.labels[cuts.chosen]) == 1
