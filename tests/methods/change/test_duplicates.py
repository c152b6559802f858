import numpy as np

from semshift.methods.arrays import bounds_of
from semshift.methods.change.duplicates import find_originals, sketch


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
