import numpy as np
import pandas as pd
import pytest
from scipy.cluster import hierarchy

from semshift.figures import dendrogram, silhouette_curve, style, word_map
from semshift.figures.thumbnails import thumbnail
from tests.figures.drawing import ESCAPED, MARKUP, validated

MAP = pd.DataFrame(
    {
        "word": ["mouse", "web", "tree"],
        "x": [1.0, 2.0, 3.0],
        "y": [4.0, 5.0, 6.0],
        "score": [0.5, 0.25, np.nan],
        "count": [1000, 10, 0],
        "cluster": [1, 2, 1],
    }
)


def words_of(trace):
    return [word for (word,) in trace.customdata]


def test_the_top_of_the_ranking_is_drawn_last_and_no_score_is_faintest():
    (points,) = validated(word_map(MAP)).data
    assert words_of(points) == ["tree", "web", "mouse"]
    assert list(points.x) == [3, 2, 1]
    assert list(points.marker.color) == [0, 0.25, 0.5]


def test_frequency_is_coloured_by_its_logarithm_and_labelled_in_uses():
    (points,) = validated(word_map(MAP, "frequency")).data
    assert list(points.marker.color) == [0, 1, 3]
    assert points.marker.colorbar.ticktext[3] == "1,000"


def test_each_cluster_has_its_trace_and_colour():
    first, second = validated(word_map(MAP, "cluster")).data
    assert words_of(first) == ["tree", "mouse"]
    assert words_of(second) == ["web"]
    assert second.marker.color == style.category_colour(2)


@pytest.mark.parametrize(("words", "kind"), [(12_000, "scatter"), (12_001, "scattergl")])
def test_the_size_of_the_whole_map_decides_on_webgl(words, kind):
    large = MAP.sample(words, replace=True, random_state=0)
    assert {trace.type for trace in word_map(large, "cluster").data} == {kind}


def test_the_chosen_cut_is_marked():
    cuts = pd.DataFrame({"clusters": [2, 3, 4], "silhouette": [0.1, 0.3, 0.2]})
    (curve,) = validated(silhouette_curve(cuts, 4)).data
    assert curve.y == (0.1, 0.3, 0.2)
    assert curve.marker.color == (style.MUTED, style.MUTED, style.RISING)


def test_each_leaf_has_its_word_over_its_matrix_and_the_first_word_is_bold():
    words = [MARKUP, "far", "near"]
    matrices = np.array([[[1, cell], [cell, 1]] for cell in (0.9, 0.7, 0.8)])
    tree = hierarchy.ward([[0], [10], [1]])
    figure = validated(dendrogram(words, tree, matrices))
    _, names = figure.data
    assert names.text == ("far", f"<b>{ESCAPED}</b>", "near")
    for word, x, image in zip(words_of(names), names.x, figure.layout.images, strict=True):
        assert image.x == x
        assert image.source == thumbnail(matrices[words.index(word)], pixels=48)


def test_a_word_alone_has_a_leaf_and_no_branches():
    branches, names = validated(dendrogram(["mouse"], np.empty((0, 4)), np.ones((1, 2, 2)))).data
    assert not branches.x
    assert names.text == ("<b>mouse</b>",)
