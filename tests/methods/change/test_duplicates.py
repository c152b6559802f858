import numpy as np

from semshift.methods.arrays import bounds_of
from semshift.methods.change.duplicates import find_originals, sketch

MIX = 0x1E3779B97F4A7C15


def test_only_documents_that_share_most_of_their_text_are_duplicates():
    first, second = np.random.default_rng(0).integers(1, 500, (2, 1000))
    half_of_each = np.r_[first[:500], second[500:]]
    first_with_more = np.r_[first, 7, 7]
    short = first[:20]
    nearly_short = first[1:21]
    documents = [first, second, half_of_each, first_with_more, short, short, nearly_short]

    tokens = np.concatenate(documents).astype(np.int32)
    offsets = bounds_of([len(document) for document in documents])
    assert find_originals(sketch(tokens, offsets)).tolist() == [-1, -1, -1, 0, -1, 4, -1]


def slow_sketch(tokens):
    """Each run of twenty is hashed from nothing, in Python's own integers."""

    def signed(number):
        return (number + 2**63) % 2**64 - 2**63

    bins = [2**31 - 1] * 32
    for start in range(len(tokens) - 19):
        run = tokens[start : start + 20]
        polynomial = signed(sum((token + 1) * MIX ** (20 - place) for place, token in enumerate(run)))
        digest = (polynomial ^ (polynomial >> 29)) * MIX % 2**64
        chosen = digest >> 59
        bins[chosen] = min(bins[chosen], (digest >> 20) % 2**30)
    return bins


def test_rolling_from_run_to_run_equals_hashing_each_run():
    random = np.random.default_rng(1)
    documents = [random.integers(0, 2**31 - 1, size, np.int32) for size in (100, 101, 350)]

    sketches = sketch(np.concatenate(documents), bounds_of([len(document) for document in documents]))
    assert sketches.tolist() == [slow_sketch(document.tolist()) for document in documents]
