import numpy as np

from semshift.methods.usage.sampling import spread_sample, stable_random


def test_a_sample_takes_one_use_from_every_document_before_a_second_from_any():
    documents = np.repeat(np.arange(10), [500, *[3] * 9])
    chosen = spread_sample(documents, 15, *(stable_random(np.arange(len(documents)), key) for key in (0, 1)))
    assert sorted(np.bincount(documents[chosen])) == [1] * 5 + [2] * 5
