import numpy as np
import pytest

from semshift.store import vector_shards
from semshift.store.folder import StudyFolder
from semshift.store.identity import usage_index
from semshift.store.vector_shards import StoredVectors, vector_shard


@pytest.mark.parametrize("seed", range(5))
def test_overlapping_shards_and_their_repacking_equal_a_plain_dictionary(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(vector_shards, "SHARD_USAGES", 7)
    monkeypatch.setattr(vector_shards, "_COPIED_AT_ONCE", 3)
    random = np.random.default_rng(seed)
    documents = np.uint64(2**64 - 1) - np.arange(6, dtype=np.uint64)  # too close for floats to tell apart
    starts = np.tile(np.arange(5), 6)
    usages = usage_index(np.repeat(documents, 5), starts, starts + 4)
    vectors = random.random((30, 4), np.float32)
    drawn = [random.choice(30, 8, replace=False) for _ in range(4)]
    shards = [vector_shard("ours", usages[rows], vectors[rows]) for rows in drawn]
    stored = StoredVectors([vector_shard("another", usages, -vectors), *shards], "ours")
    held = np.isin(np.arange(30), drawn)
    np.testing.assert_array_equal(stored.holds(usages), held)
    np.testing.assert_array_equal(stored.vectors(usages[held]), vectors[held])

    folder = StudyFolder(tmp_path)
    with folder.building():
        packed = list(stored.repack(folder, documents[1:]))
    held[:5] = False
    assert sum(len(shard.vectors) for shard in packed) == held.sum()
    assert {len(shard.vectors) for shard in packed[:-1]} == {7}
    np.testing.assert_array_equal(StoredVectors(packed, "ours").vectors(usages[held]), vectors[held])
