import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from semshift.methods.change import estimator, scores, shapes
from semshift.methods.change.duplicates import find_originals, sketch
from semshift.methods.change.evidence import Evidence
from semshift.methods.change.scores import gaps_of
from semshift.methods.change.units import (
    Units,
    unit_vectors,
)
from semshift.methods.vectors import lanes
from tests.corpora import PERIODS, TOPICS, make_corpus

DIM = 32


def simulate(random, shifts, sizes):
    """One word's units: bursty, with each period's mean context moved along one axis."""
    period = np.repeat(np.arange(len(sizes)), sizes)
    w = np.sqrt(random.geometric(0.5, len(period))).astype(np.float32)
    means = 0.1 + np.eye(DIM)[0] * np.array(shifts)[period, None]
    noise = random.normal(size=(len(period), DIM)) * np.linspace(0.05, 0.25, DIM)
    return (w[:, None] * means + noise).astype(np.float32), w, period


def evidence_of(words, periods):
    each = [estimator.weigh_evidence(*word, periods, seed) for seed, word in enumerate(words)]
    return Evidence(*map(np.stack, zip(*each, strict=True)))


def overall(evidence):
    gaps = gaps_of(evidence)
    return scores.score_overall(evidence, gaps, scores.typical_gaps(gaps))


def test_unit_vectors_equal_a_plain_loop():
    random = np.random.default_rng(0)
    tokens, edges = random.integers(0, 9, 400).astype(np.int32), np.array([0, 3, 90, 91, 250, 400])
    contexts, row_of = (
        lanes.aligned(random.normal(size=(6, 40))),
        np.array([-1, 0, 1, 2, -1, 3, 4, 5, -1], np.int32),
    )
    units = Units(edges[:-1], edges[1:], np.array([0, 1, 0, -1, 1], np.int16), edges[:-1], edges[1:])
    y, w, which = unit_vectors(tokens, np.flatnonzero(tokens == 2), units, np.ones(2), row_of, contexts, 3)
    expected = {}
    for unit, (start, stop) in enumerate(itertools.pairwise(edges)):
        for at in (at for at in range(start, stop) if tokens[at] == 2 and units.period[unit] >= 0):
            sides = tokens[start:at][::-1][:3], tokens[at + 1 : stop][:3]
            near = [
                row_of[word]
                for side in sides
                for word in itertools.takewhile(bool, side)
                if row_of[word] >= 0
            ]
            if near:
                expected.setdefault(unit, []).append(
                    contexts[near].sum(0) / np.linalg.norm(contexts[near].sum(0))
                )
    assert which.tolist() == list(expected)
    np.testing.assert_allclose(w**2, [len(own) for own in expected.values()], rtol=1e-5)
    np.testing.assert_allclose(
        y, [np.sum(own, axis=0) / len(own) ** 0.5 for own in expected.values()], atol=1e-5
    )


def test_the_estimator_equals_its_definition_over_pairs_of_units():
    y, w, period = simulate(np.random.default_rng(0), [0, 0.3, 0, 0.5], [6, 9, 1, 5])
    evidence = evidence_of([(y, w, period)], 4)
    gram = np.full((4, 4), np.nan)
    for i, j in itertools.product([0, 1, 3], repeat=2):
        pairs = [(d, e) for d in np.flatnonzero(period == i) for e in np.flatnonzero(period == j) if d != e]
        gram[i, j] = sum(y[d] @ y[e] for d, e in pairs) / sum(w[d] * w[e] for d, e in pairs)
    own = np.diag(gram)
    expected = 1 - (own[:, None] + own - 2 * gram) / (2 * np.nanmean(own))
    np.testing.assert_allclose(
        scores.corrected_similarity(evidence.products, evidence.totals)[0], expected, atol=1e-4
    )


def test_the_permuted_statistics_are_the_reported_ones():
    sizes = np.array([6, 0, 9, 4, 5])
    y, w, period = simulate(np.random.default_rng(0), [0, 0, 0.1, 0.5, 0.4], sizes)
    evidence, sums, totals = (
        evidence_of([(y, w, period)], 5),
        np.empty((5, DIM), np.float32),
        np.empty((5, 4)),
    )
    score = estimator._score(
        y, w, (y * y).sum(axis=1), np.arange(len(y), dtype=np.uint32), sizes, sums, totals
    )
    assert score == pytest.approx(overall(evidence).score[0], rel=1e-4)
    assert estimator._best_cut(sums, totals) == pytest.approx(
        scores.cut_merits(gaps_of(evidence), evidence.totals).max(), rel=1e-4
    )


def test_without_change_scores_are_unbiased_and_p_values_honest():
    random = np.random.default_rng(0)
    sizes = random.integers(5, 80, 1500)
    evidence = evidence_of([simulate(random, [0] * 5, random.poisson(size, 5) + 2) for size in sizes], 5)
    sides = [slice(0, 2), slice(4, 5)]
    for found in (overall(evidence), scores.score_between(evidence, sides)):
        assert abs(stats.ttest_1samp(found.score, 0).statistic) < 3
        assert abs(stats.spearmanr(found.score, sizes)[0]) < 0.1
        assert 0.03 < np.mean(found.p < 0.05) < 0.07
        assert np.mean(found.q < 0.05) <= 0.002


@pytest.mark.parametrize("size", [10, 100])
def test_intervals_hold_the_true_effect(size):
    random = np.random.default_rng(0)
    evidence = evidence_of([simulate(random, [0, 0, 0.4, 0.4], [size] * 4) for _ in range(400)], 4)
    between = scores.score_between(evidence, [slice(0, 2), slice(2, 4)])
    for found, truth in ((overall(evidence), 0.16 * 4 / 6), (between, 0.16)):
        assert found.score.mean() == pytest.approx(truth, rel=0.05)
        assert np.mean((found.low < truth) & (truth < found.high)) > 0.92


def test_q_values_equal_scipys():
    p = np.random.default_rng(0).random(50) ** 3
    np.testing.assert_allclose(
        scores.benjamini_hochberg(np.r_[np.nan, p])[1:], stats.false_discovery_control(p)
    )


@pytest.mark.parametrize(
    ("states", "shape"),
    [
        ([0, 0, 0, 1, 1, 1, 1, 1], "step"),
        ([0, np.nan, 0, np.nan, np.nan, 1, 1, 1], "step"),
        (range(8), "drift"),
        ([0, 0, 0, 1, 1, 0, 0, 0], "spike"),
        ([0, 1, 0, 0, 1, 0, 1, 0], "recurring"),
    ],
)
def test_shapes_are_named(states, shape):
    gaps = np.subtract.outer(states, states)[None] ** 2.0
    assert shapes.SHAPES[shapes.classify_shapes(gaps, np.isfinite(gaps) * (1 - np.eye(8)))[0]] == shape


def test_planted_changes_are_found_dated_and_named_end_to_end(study):
    ranking = study.ranking().set_index("word")
    planted = {"mouse": "step", "cell": "drift", "virus": "spike", "note": "recurring"}
    assert ranking["shape"][:4].to_dict() == planted
    assert ranking["change_at"]["mouse"] == "1940-1949"
    assert ranking["shape"][["radio", "wireless"]].tolist() == ["stable", "stable"]
    assert ranking.index[ranking["name"]].tolist() == ["marlowe"]
    assert ranking["q"]["marlowe"] < 0.001
    assert not ranking["few_documents"][list(planted)].any()


def test_nothing_is_found_once_the_dates_are_shuffled(build, corpus):
    shuffled = corpus.assign(date=np.random.default_rng(0).permutation(corpus["date"]))
    assert (build(shuffled, periods="10y").ranking()["shape"] == "stable").all()


def test_a_ranking_between_periods_sees_only_those(study):
    assert study.ranking(("1940", "1950-1959"))["word"][0] == "virus"
    scored = study.ranking((("1900", "1910"), "1920:1939")).set_index("word")
    assert scored["q"]["mouse"] > 0.05
    assert np.isnan(scored["score"]["radio"])
    assert scored.index[-1] == "radio"


def test_duplicates_are_reported_and_do_not_move_the_scores(build, corpus):
    copies = corpus[:10].assign(
        id=lambda t: "copy-" + t["id"], date="1975", text=lambda t: "Reprint. " + t["text"].str.upper()
    )
    clean, repeated = build(corpus, periods="10y"), build(pd.concat([corpus, *[copies] * 3]), periods="10y")
    assert repeated.documents()["duplicate_of"].dropna().tolist() == corpus["id"][:10].tolist() * 3
    assert any("30 documents" in notice for notice in repeated.notices)
    np.testing.assert_allclose(
        repeated.similarity("mouse", "corrected"), clean.similarity("mouse", "corrected"), atol=0.03
    )


def test_only_documents_that_share_most_of_their_text_are_duplicates():
    random = np.random.default_rng(0)
    a, b = random.integers(1, 500, (2, 1000))
    documents = [a, b, np.r_[a[:500], b[500:]], np.r_[a, 7, 7], a[:20], a[:20], a[1:21]]
    found = find_originals(
        sketch(np.concatenate(documents).astype(np.int32), np.cumsum([0, *map(len, documents)]))
    )
    assert found.tolist() == [-1, -1, -1, 0, -1, 4, -1]


def test_the_same_text_in_two_periods_is_alike_by_the_paper_and_has_no_score(build, corpus):
    study = build(pd.concat([corpus[:40].assign(date="1900"), corpus[:40].assign(date="1950")]))
    np.testing.assert_allclose(study.matrices(study.words), 1, atol=1e-5)
    assert study.ranking()["score"].isna().all()
    assert any("Duplicates: 40" in notice for notice in study.notices)


def test_a_change_that_three_documents_carry_is_flagged(build, corpus):
    words = ["ship", *TOPICS["money"].split()]
    burst = [" ".join(np.random.default_rng(seed).choice(words, 1500)) for seed in range(3)]
    ranking = (
        build(pd.concat([corpus, pd.DataFrame({"date": "1975", "text": burst})]), periods="40y")
        .ranking()
        .set_index("word")
    )
    assert ranking["few_documents"]["ship"]


def test_one_file_for_each_period_is_tested_by_blocks_and_says_so(build, corpus):
    study = build(corpus.groupby(corpus["date"].str[:3] + "0s")["text"].agg(" ".join).reset_index())
    assert study.periods == PERIODS
    assert set(study.ranking()["word"][:4]) == {"mouse", "cell", "virus", "note"}
    assert any("cannot rule out" in notice for notice in study.notices)


def test_a_period_that_differs_for_all_words_is_named_and_does_not_fill_the_ranking(build):
    corpus, random = make_corpus(seed=1), np.random.default_rng(0)
    odd = corpus["date"].str.startswith("192")
    corpus.loc[odd, "text"] = [
        " ".join(
            random.choice(["tbe", "aud", "wbich"]) if random.random() < 0.3 else word for word in text.split()
        )
        for text in corpus["text"][odd]
    ]
    study = build(corpus, periods="10y")
    assert any("Nearly all words differ in 1920-1929." in notice for notice in study.notices)
    ranking = study.ranking().set_index("word")
    assert set(ranking.index[:4]) == {"mouse", "cell", "virus", "note"}
    assert ((ranking["shape"] != "stable") & ranking["change_at"].isin(PERIODS[2:4])).sum() < 5
    assert ranking["change_at"]["mouse"] == "1940-1949"
