import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from benchmarks import yardstick
from semshift.methods.arrays import batches
from semshift.methods.vectors import cooccurrence
from semshift.methods.vectors.svd import joint_projection
from semshift.pipeline import indexing, reading, timeline


def slow_counts(documents, row_of, size, window):
    counts = np.zeros((size, size))
    for document in documents:
        for i, word in enumerate(document):
            for j in range(max(i - window, 0), min(i + window + 1, len(document))):
                unbroken = cooccurrence.BREAK not in document[min(i, j) : max(i, j) + 1]
                if i != j and unbroken and row_of[word] >= 0 and row_of[document[j]] >= 0:
                    counts[row_of[word], row_of[document[j]]] += 1
    return counts


@given(st.lists(st.lists(st.integers(0, 6), max_size=25), min_size=1, max_size=5), st.integers(1, 5))
def test_counts_equal_a_plain_loop(documents, window):
    row_of = np.array([-1, 2, 0, -1, 1, 3, 4], np.int32)
    tokens, edges = (
        np.array([t for d in documents for t in d], np.int32),
        np.cumsum([0, *map(len, documents)]),
    )
    counts = cooccurrence.count_pairs(
        cooccurrence.gather(tokens, edges[:-1], edges[1:], row_of, window), 5, window
    )
    np.testing.assert_array_equal(counts.toarray(), slow_counts(documents, row_of, 5, window))
    np.testing.assert_array_equal(cooccurrence.add_up([counts, counts]).toarray(), 2 * counts.toarray())


@pytest.mark.parametrize("threshold", [None, 0.01])
def test_ppmi_equals_its_definition_with_pairs_weighted_by_subsampling(threshold):
    random = np.random.default_rng(0)
    counts = random.poisson(np.outer(*[40 / np.arange(1, 31)] * 2) / 20)
    counts = (counts + counts.T).astype(np.float32)
    keep = cooccurrence.keep_rates(counts.sum(axis=1), threshold)
    assert (keep.min() < 0.5) == bool(threshold)
    weighted = counts * np.outer(keep, keep)
    expected = np.log(np.maximum(weighted * weighted.sum() / np.outer(weighted.sum(0), weighted.sum(1)), 1))
    matrix = sparse.csr_array(counts)
    found = cooccurrence.ppmi(matrix, cooccurrence.pair_shares(matrix, keep), np.ones(30, bool))
    np.testing.assert_allclose(found.toarray(), expected, atol=1e-5)


@pytest.mark.parametrize(("columns", "rank"), [(40, 40), (700, 700), (700, 5)])
def test_joint_vectors_equal_a_dense_svd(columns, rank):
    random = np.random.default_rng(0)
    rows = (
        random.random((rank, columns))
        * (random.random((rank, columns)) < 0.1)
        * (1 + np.arange(columns)) ** -0.3
    )
    stacked = rows[random.integers(0, rank, 600)].astype(np.float32)
    u, s, _ = np.linalg.svd(stacked, full_matrices=False)
    found = stacked @ joint_projection([sparse.csr_array(part) for part in np.split(stacked, 3)], 12)
    np.testing.assert_allclose(found @ found.T, (u[:, :12] * s[:12]) @ u[:, :12].T, atol=2e-3)


@given(st.lists(st.integers(0, 30), max_size=20), st.integers(1, 40))
def test_batches_cover_every_item_once(sizes, limit):
    runs = batches(np.array(sizes, int), limit)
    assert [at for run in runs for at in range(run.start, run.stop)] == list(range(len(sizes)))


@pytest.mark.parametrize("tokenizer", ["whitespace", None])
def test_the_paper_preset_equals_the_yardstick_on_real_text(build, tokenizer):
    from semshift.demo import demo_corpus

    corpus = demo_corpus().query("date >= '1900' and date < '2020'")
    tokens = corpus["text"].map(yardstick.tokenise)
    periods = [list(own) for _, own in tokens.groupby((corpus["date"].str[:4].astype(int) - 1900) // 40)]
    words = yardstick.shared_vocabulary(periods, 15)
    index = {word: at for at, word in enumerate(words)}
    expected = yardstick.similarity_matrices(
        [yardstick.ppmi(yardstick.cooccurrence(p, index, 4)) for p in periods], 100
    )
    corpus = corpus.assign(text=tokens.str.join(" ")) if tokenizer else corpus
    study = build(corpus, preset="paper", min_count=15, periods="1900:2020:40", tokenizer=tokenizer)
    assert sorted(study.words) == words
    assert len(words) > 1000  # enough that the iterative SVD is the one tested
    np.testing.assert_allclose(study.matrices(words), expected, atol=0.01)


def test_shards_segments_batches_and_cores_do_not_change_a_study(build, corpus, monkeypatch):
    whole = build(corpus, periods="10y", workers=1)
    monkeypatch.setattr(reading, "SHARD_CHARACTERS", 50_000)
    monkeypatch.setattr(indexing, "SEGMENT_TOKENS", 5000)
    monkeypatch.setattr(timeline, "BATCH_TOKENS", 3000)
    pieces = build(corpus, periods="10y", workers=1)
    assert len(pieces.manifest.parts["shard"]) > 5
    assert pieces.concordance("mouse").equals(whole.concordance("mouse"))
    np.testing.assert_allclose(pieces.matrices(whole.words), whole.matrices(whole.words), atol=1e-4)
    assert build(corpus, periods="10y", workers=3).map().equals(pieces.map())
