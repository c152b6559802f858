import numpy as np
import pytest

from tests.corpora import TOPICS


def test_a_changed_word_has_higher_sus_than_a_stable_one_and_stored_plans_equal_fresh_ones(study):
    changed, stable = (study.compare_usages("mouse", 1900, late) for late in (1970, 1910))
    assert changed.beyond_chance().mean() > 2 * stable.beyond_chance().mean()
    assert stable.beyond_chance().mean() < 0.2
    np.testing.assert_allclose(
        study.usage_shift("mouse", 1900, 1970, reg_m=40)["sus"], changed.usages["sus"], atol=1e-6
    )
    assert (
        study.usage_shift("mouse", 1900, 1970, reg_m=400)["sus"].abs().mean()
        < changed.usages["sus"].abs().mean() / 3
    )
    assert changed.partners(0)["share"].sum() == pytest.approx(1 + changed.usages["sus"][0])
    assert (study.usage_shift("mouse", 1970, 1900).query("period == '1970-1979'")["sus"] < 0).all()


def test_groups_their_flows_and_the_transport_matrix_show_the_step(study):
    usages = study.usages("mouse")
    shares, words, matrix = (
        usages.shares(),
        usages.groups().set_index("group")["words"],
        usages.change_matrix().to_numpy(),
    )
    early, late = shares.iloc[0].idxmax(), shares.iloc[-1].idxmax()
    assert set(words[early]) <= set(TOPICS["animal"].split())
    assert set(words[late]) <= set(TOPICS["computer"].split())
    assert shares[late][:4].max() < 0.1
    assert matrix[:4, 4:].min() > 3 * matrix[:4, :4].max()
    moved = usages.flows().groupby("b")["mass"].sum()
    assert moved.idxmin() == "1940-1949"
    assert moved["1940-1949"] == pytest.approx(study.compare_usages("mouse", 1930, 1940).plan.sum())


def test_a_comparisons_scores_are_ranked_among_the_other_words(build, corpus):
    study = build(corpus, periods="10y", encoder="context", words="mouse,cheese,cell", sample=20)
    stored = study.usage_scores().set_index("word")
    for word in stored.index:
        ranked = study.ranked_scores(word, study.compare_usages(word, 1900, 1970))
        assert ranked["value"].tolist() == pytest.approx(stored.loc[word, ranked["score"]].tolist())
        assert ranked["rank"].tolist() == stored.loc[word, ranked["score"] + "_rank"].tolist()
        assert set(ranked["of"]) == {3}
