import numpy as np

from semshift.methods.usage.sampling import spread_sample, stable_random


def test_a_sample_takes_one_use_from_every_document_before_a_second_from_any():
    uses_by_document = [500, 3, 3, 3, 3, 3, 3, 3, 3, 3]
    documents = np.repeat(np.arange(10), uses_by_document)
    uses = np.arange(len(documents))
    chosen = spread_sample(documents, 15, within=stable_random(uses, 0), among=stable_random(uses, 1))
    assert sorted(np.bincount(documents[chosen])) == [1, 1, 1, 1, 1, 2, 2, 2, 2, 2]
