import numpy as np
import pytest

from semshift.encoders.transformer import TransformerEncoder
from semshift.pipeline.stages import vector_shards
from semshift.store import parts
from semshift.store.folder import StudyFolder
from semshift.store.home import home
from semshift.store.identity import Usage
from semshift.store.records import VectorShard
from tests.studies import part_of


@pytest.fixture
def encoded(monkeypatch):
    """Every passage that a model is given."""
    seen = []
    encode = TransformerEncoder.encode

    def watched(self, passages, *rest):
        seen.extend(passages)
        return encode(self, passages, *rest)

    monkeypatch.setattr(TransformerEncoder, "encode", watched)
    return seen


@pytest.fixture
def rebuild(build, corpus, tiny_model, tmp_path):
    def run(texts=corpus, **changes):
        given = {"periods": "20y", "words": "mouse", "sample": 30, "encoder": str(tiny_model)}
        return build(texts, out=tmp_path / "study", **given | changes)

    return run


def stored(study):
    return [StudyFolder(study.path).read(VectorShard, name) for name in study.manifest.parts["vectorshard"]]


def test_a_builds_vectors_are_in_the_study_and_not_in_the_cache(rebuild, encoded):
    study = rebuild()
    [shard] = stored(study)
    assert len(shard.vectors) == len(encoded)
    assert set(study.usage_shift("mouse", 1900, 1970)["key"]) < {
        Usage(*usage).key for usage in shard.usages()
    }
    assert not (home() / "cache" / StudyFolder(study.path).key).exists()


def test_added_texts_encode_no_usage_twice(rebuild, corpus, encoded):
    rebuild(corpus[corpus["date"] != "1979"])
    first = len(encoded)
    rebuild()
    assert len(set(encoded)) == len(encoded)
    assert 0 < len(encoded) - first < first / 10


def test_a_release_that_changes_every_other_stage_encodes_nothing(rebuild, corpus, encoded, monkeypatch):
    before = rebuild()
    encoded.clear()
    monkeypatch.setattr("semshift.pipeline.manifests.VERSION", "99")
    for kind in set(parts.Record.__subclasses__()) - {VectorShard}:
        monkeypatch.setattr(kind, "version", kind.version + 1)
    after = rebuild()
    assert after.manifest.usages != before.manifest.usages
    assert after.usage_shift("mouse", 1900, 1970).equals(before.usage_shift("mouse", 1900, 1970))
    assert not encoded

    monkeypatch.setattr(VectorShard, "version", VectorShard.version + 1)
    rebuild()
    assert len(encoded) == len(stored(before)[0].vectors)


def test_vectors_outlast_moved_rows_and_builds_without_usages(rebuild, corpus, encoded):
    table = corpus.drop(columns="id")
    rebuild(table)
    encoded.clear()
    for seed in (1, 2):
        rebuild(table.sample(frac=1, random_state=seed), words=[])
    rebuild(table)
    assert not encoded


def test_usages_encoded_on_request_join_the_next_build(rebuild, encoded):
    asked = rebuild(words=[]).usages("mouse").change_matrix()
    encoded.clear()
    study = rebuild()
    assert not encoded
    assert study.manifest.usages
    assert study.usages("mouse").change_matrix().equals(asked)


def test_interrupted_encoding_goes_on_where_it_stopped(rebuild, encoded, monkeypatch):
    def interrupt(*arguments):
        if encoded:
            raise KeyboardInterrupt
        return encode(*arguments)

    encode = vector_shards._encode_passages
    with monkeypatch.context() as patch:
        patch.setattr(vector_shards, "_encode_passages", interrupt)
        with pytest.raises(KeyboardInterrupt):
            rebuild(workers=1)
    assert len(encoded) == vector_shards.USAGES_A_TASK
    [shard] = stored(rebuild())
    assert len(encoded) == len(shard.vectors)


def test_the_vectors_of_removed_documents_are_dropped(rebuild, corpus):
    [before] = stored(rebuild())
    study = rebuild(corpus[::2], words=[])
    [after] = stored(study)
    identities = np.load(part_of(study.path, "identities") / "identities.npy")
    assert 0 < len(after.document) < len(before.document)
    assert set(after.document) == set(before.document) & set(identities)
