import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from semshift.methods.arrays import bounds_of
from semshift.methods.vectors import cooccurrence


def slow_counts(documents, row_of, size, window):
    counts = np.zeros((size, size))
    for document in documents:
        for i, word in enumerate(document):
            for j, context in enumerate(document):
                near = 0 < abs(i - j) <= window
                unbroken = cooccurrence.BREAK not in document[min(i, j) : max(i, j) + 1]
                counted = row_of[word] >= 0 and row_of[context] >= 0
                if near and unbroken and counted:
                    counts[row_of[word], row_of[context]] += 1
    return counts


def zipfian_counts(words):
    frequencies = 40 / np.arange(1, words + 1)
    forwards = np.random.default_rng(0).poisson(np.outer(frequencies, frequencies) / 20)
    return (forwards + forwards.T).astype(np.float32)


@given(st.lists(st.integers(-1, 4), max_size=40))
def test_the_index_holds_each_words_positions(tokens):
    tokens = np.array(tokens, np.int32)
    edges, positions = cooccurrence.index_positions(tokens, 5)
    for word in range(5):
        found = positions[edges[word] : edges[word + 1]]
        np.testing.assert_array_equal(found, np.flatnonzero(tokens == word))


@given(st.lists(st.lists(st.integers(0, 6), max_size=25), min_size=1, max_size=5), st.integers(1, 5))
def test_counts_equal_a_plain_loop(documents, window):
    row_of = np.array([-1, 2, 0, -1, 1, 3, 4], np.int32)
    tokens = np.concatenate(documents).astype(np.int32)
    edges = bounds_of([len(document) for document in documents])
    rows = cooccurrence.gather(tokens, edges[:-1], edges[1:], row_of, window)
    counts = cooccurrence.count_pairs(rows, 5, window)
    np.testing.assert_array_equal(counts.toarray(), slow_counts(documents, row_of, 5, window))
    np.testing.assert_array_equal(cooccurrence.add_up([counts, counts]).toarray(), 2 * counts.toarray())


@pytest.mark.parametrize("threshold", [None, 0.01])
def test_ppmi_equals_its_definition_with_pairs_weighted_by_subsampling(threshold):
    counts = zipfian_counts(30)
    keep = cooccurrence.keep_rates(counts.sum(axis=1), threshold)
    assert (keep.min() < 0.5) == bool(threshold)

    weighted = counts * np.outer(keep, keep)
    by_chance = np.outer(weighted.sum(axis=0), weighted.sum(axis=1)) / weighted.sum()
    expected = np.log(np.maximum(weighted / by_chance, 1))
    matrix = sparse.csr_array(counts)
    found = cooccurrence.ppmi(matrix, cooccurrence.pair_shares(matrix, keep), np.ones(30, bool))
    np.testing.assert_allclose(found.toarray(), expected, atol=1e-5)


def test_ppmi_of_some_rows_empties_the_unwanted_and_leaves_the_counts_alone():
    counts = sparse.csr_array(zipfian_counts(30))
    shares = cooccurrence.pair_shares(counts, np.ones(30, np.float32))
    whole = cooccurrence.ppmi(counts, shares, np.ones(30, bool)).toarray()
    np.testing.assert_array_equal(counts.toarray(), zipfian_counts(30))

    wanted = np.array([True, False, True])
    found = cooccurrence.ppmi(counts[10:], shares, wanted, first=10)
    np.testing.assert_array_equal(found.toarray(), whole[10:13] * wanted[:, None], strict=True)
    assert (found.data > 0).all()
