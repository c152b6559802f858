import numpy as np
import pandas as pd

from tests.corpora import PERIODS, TOPICS, make_corpus

PLANTED_SHAPES = {"mouse": "step", "cell": "drift", "virus": "spike", "note": "recurring"}


def has_notice(study, text):
    return any(text in notice for notice in study.notices)


def test_planted_changes_are_found_dated_and_named_end_to_end(study):
    ranking = study.ranking().set_index("word")
    assert ranking["shape"][:4].to_dict() == PLANTED_SHAPES
    assert ranking["change_at"]["mouse"] == "1940-1949"
    assert ranking["shape"][["radio", "wireless"]].tolist() == ["stable", "stable"]
    assert ranking.index[ranking["name"]].tolist() == ["marlowe"]
    assert ranking["q"]["marlowe"] < 0.001
    assert not ranking["few_documents"][list(PLANTED_SHAPES)].any()


def test_nothing_is_found_once_the_dates_are_shuffled(build, corpus):
    shuffled = corpus.assign(date=np.random.default_rng(0).permutation(corpus["date"]))
    ranking = build(shuffled, periods="10y").ranking()
    assert (ranking["shape"] == "stable").all()


def test_a_ranking_between_periods_sees_only_those(study):
    assert study.ranking(("1940", "1950-1959"))["word"][0] == "virus"
    scored = study.ranking((("1900", "1910"), "1920:1939")).set_index("word")
    assert scored["q"]["mouse"] > 0.05
    assert np.isnan(scored["score"]["radio"])
    assert scored.index[-1] == "radio"


def test_duplicates_are_reported_and_do_not_move_the_scores(build, corpus):
    originals = corpus[:10]
    copies = originals.assign(
        id="copy-" + originals["id"], date="1975", text="Reprint. " + originals["text"].str.upper()
    )
    clean = build(corpus, periods="10y")
    repeated = build(pd.concat([corpus, copies, copies, copies]), periods="10y")
    assert repeated.documents()["duplicate_of"].dropna().tolist() == originals["id"].tolist() * 3
    assert has_notice(repeated, "30 documents")
    np.testing.assert_allclose(
        repeated.similarity("mouse", "corrected"), clean.similarity("mouse", "corrected"), atol=0.03
    )


def test_the_same_text_in_two_periods_is_alike_by_the_paper_and_has_no_score(build, corpus):
    texts = corpus[:40]
    study = build(pd.concat([texts.assign(date="1900"), texts.assign(date="1950")]))
    np.testing.assert_allclose(study.matrices(study.words), 1, atol=1e-5)
    assert study.ranking()["score"].isna().all()
    assert has_notice(study, "Duplicates: 40")


def test_a_change_that_three_documents_carry_is_flagged(build, corpus):
    words = ["ship", *TOPICS["money"].split()]
    texts = [" ".join(np.random.default_rng(seed).choice(words, 1500)) for seed in range(3)]
    burst = pd.DataFrame({"date": "1975", "text": texts})
    study = build(pd.concat([corpus, burst]), periods="40y")
    assert study.ranking().set_index("word")["few_documents"]["ship"]


def test_one_file_for_each_period_is_tested_by_blocks_and_says_so(build, corpus):
    decades = corpus["date"].str[:3] + "0s"
    one_text_a_decade = corpus.groupby(decades)["text"].agg(" ".join).reset_index()
    study = build(one_text_a_decade)
    assert study.periods == PERIODS
    assert set(study.ranking()["word"][:4]) == set(PLANTED_SHAPES)
    assert has_notice(study, "cannot rule out")


def badly_scanned(text, random):
    words = text.split()
    for place in range(len(words)):
        if random.random() < 0.3:
            words[place] = random.choice(["tbe", "aud", "wbich"])
    return " ".join(words)


def test_a_period_that_differs_for_all_words_is_named_and_does_not_fill_the_ranking(build):
    corpus = make_corpus(seed=1)
    random = np.random.default_rng(0)
    twenties = corpus["date"].str.startswith("192")
    corpus.loc[twenties, "text"] = [badly_scanned(text, random) for text in corpus["text"][twenties]]
    study = build(corpus, periods="10y")
    assert has_notice(study, "Nearly all words differ in 1920-1929.")

    ranking = study.ranking().set_index("word")
    assert set(ranking.index[:4]) == set(PLANTED_SHAPES)
    changed = ranking["shape"] != "stable"
    dated_by_the_twenties = ranking["change_at"].isin(["1920-1929", "1930-1939"])
    assert (changed & dated_by_the_twenties).sum() < 5
    assert ranking["change_at"]["mouse"] == "1940-1949"
