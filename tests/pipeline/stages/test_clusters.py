from itertools import product


def test_each_of_the_papers_choices_builds_and_redoes_only_the_clusters(build, corpus, tmp_path):
    out = tmp_path / "study"
    first = build(corpus, out=out, periods="10y")
    choices = product(["cosine", "euclidean"], ["adjacent", "first", "triangle"], [True, False])
    clusterings = set()
    for metric, cells, standardise in choices:
        study = build(
            corpus,
            out=out,
            periods="10y",
            metric=metric,
            features=cells,
            standardise=standardise,
            clustering="kmeans" if cells == "first" else "ward",
            clusters=3,
        )
        labels = study.ranking()["cluster"]
        assert labels.nunique() == 3
        assert study.manifest.parts["change"] == first.manifest.parts["change"]
        clusterings.add(tuple(labels))
    assert len(clusterings) > 8
