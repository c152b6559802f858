from itertools import combinations, product

import numpy as np
import pytest
from scipy.spatial.distance import cosine

from semshift import SemshiftError
from semshift.rankings import METHODS, Paper
from semshift.rankings.method import METHOD_COLUMNS
from semshift.store.folder import StudyFolder
from semshift.store.records import Ranking, Vectors


@pytest.mark.parametrize("name", METHODS)
def test_a_study_holds_each_methods_ranking_with_just_the_columns_that_it_declares(study, name):
    table = StudyFolder(study.path).read(Ranking, study.manifest.rankings[name]).table.to_pandas()
    flags = {"few_documents"}  # a blank flag is false, and here it is for every word
    filled = {column for column in METHOD_COLUMNS if table[column].notna().any()}
    assert filled - flags == set(METHODS[name].columns) - flags
    for kind in METHODS[name].matrices:
        assert np.diag(study.similarity("mouse", kind)) == pytest.approx(1, abs=1e-5)


def test_the_leading_method_follows_the_preset(study, build, corpus):
    assert list(study.manifest.rankings) == ["corrected", "paper"]
    paper = build(corpus, preset="paper", min_count=20)
    assert list(paper.manifest.rankings) == [paper.ranking_method.name] == ["paper"]
    with pytest.raises(SemshiftError, match="only the published method"):
        paper.similarity("mouse", "corrected")


def test_the_papers_score_equals_a_plain_loop_over_pairs_of_periods():
    random = np.random.default_rng(0)
    vectors = random.normal(size=(30, 5, 4)).astype(np.float32)
    vectors[random.random((30, 5)) < 0.4] = 0

    def plain(pairs):
        for word in vectors:
            known = [(word[a], word[b]) for a, b in pairs if word[a].any() and word[b].any()]
            yield np.mean([cosine(*pair) for pair in known]) if known else np.nan

    paper = Paper(Vectors(vectors))
    overall = paper.score(list("abcde")).columns["score"]
    np.testing.assert_allclose(overall, list(plain(list(combinations(range(5), 2)))), atol=1e-6)
    between = paper.score_between(range(3, 5), range(2))["score"]
    np.testing.assert_allclose(between, list(plain(list(product([3, 4], [0, 1])))), atol=1e-6)
