"""Stage: a model's vectors for usages. Only those that no earlier build or request encoded are encoded."""

import threading
from functools import partial
from time import perf_counter

import numpy as np
import pandas as pd
import pyarrow as pa

from semshift.encoders.model import Model, load_model
from semshift.index.index import Index
from semshift.methods.arrays import Array
from semshift.pipeline.executors.run import Run
from semshift.store.folder import StudyFolder
from semshift.store.hashing import digest
from semshift.store.identity import Usage, keys_of
from semshift.store.records import Passages, VectorShard
from semshift.store.vector_shards import StoredVectors, shard_key, vector_shard
from semshift.usages.embedding import ModelEmbedder, passages_of

USAGES_A_TASK = 200
_ONE_AT_A_TIME = threading.Lock()
"""An encoder uses all of a machine's cores by itself."""


def _encode_passages(folder: StudyFolder, model: Model, edition: str, passages: Passages) -> int:
    """Write their shard, and return how many they were."""
    table = passages.table.to_pandas()
    usages = pd.MultiIndex.from_frame(table[list(Usage._fields)])

    def compute() -> VectorShard:
        with _ONE_AT_A_TIME:
            vectors = load_model(model).encode(passages_of(table))
        return vector_shard(edition, usages, vectors)

    folder.stage(VectorShard, shard_key(edition, usages), compute)
    return len(usages)


def _store_passages(run: Run, index: Index, positions: Array) -> Passages:
    usages = index.locator.usages(positions).to_frame(index=False)
    sentences = index.quoter.sentences(positions)[["left", "match", "right"]]
    table = pa.Table.from_pandas(usages.join(sentences))
    return run.folder.add(Passages(table), digest(table))


def _encode(run: Run, index: Index, embedder: ModelEmbedder, positions: Array) -> None:
    tasks = [positions[start : start + USAGES_A_TASK] for start in range(0, len(positions), USAGES_A_TASK)]
    model = embedder.model_elsewhere if run.settings.scheduler else embedder.model
    encode = partial(_encode_passages, run.folder, model, embedder.edition)
    passages = (_store_passages(run, index, task) for task in tasks)
    with run.reporter.step("Encoding usages", len(positions)) as advance:
        began = perf_counter()
        for done, count in enumerate(run.anywhere.map(encode, passages), 1):
            advance(count)
            if done == 1 and not run.settings.scheduler:
                minutes = max(round((perf_counter() - began) * len(tasks) / 60), 1)
                run.reporter.say(
                    f"Encoding {len(positions):,} usages will take about {minutes} min. "
                    "To skip it: --usages 0"
                )


def _in_folder(run: Run, embedder: ModelEmbedder) -> StoredVectors:
    return StoredVectors(run.folder.every(VectorShard), embedder.edition)


def _adopt_cached(run: Run, embedder: ModelEmbedder, usages: pd.MultiIndex) -> None:
    """Take into the study those that were encoded on request since the last build."""
    keys = pd.Index(keys_of(usages))
    for start in range(0, len(usages), USAGES_A_TASK):
        tried = slice(start, start + USAGES_A_TASK)
        if cached := embedder.cached(keys[tried]):
            found = usages[tried][keys[tried].isin(cached)]
            shard = vector_shard(embedder.edition, found, np.array(list(cached.values())))
            run.folder.add(shard, shard_key(embedder.edition, found))


def encode_usages(run: Run, index: Index, embedder: ModelEmbedder, positions: Array) -> None:
    """See to it that the folder has a vector for each of these."""
    usages = index.locator.usages(positions)
    distinct = ~usages.duplicated()
    _adopt_cached(run, embedder, usages[distinct & ~_in_folder(run, embedder).holds(usages)])
    lacking = distinct & ~_in_folder(run, embedder).holds(usages)
    if lacking.any():
        _encode(run, index, embedder, positions[lacking])


def pack_vectors(run: Run, index: Index, embedder: ModelEmbedder) -> list[VectorShard]:
    """The shards to publish: all this model's vectors whose documents are still in the corpus."""
    if not embedder.knows_its_edition:
        return []
    return list(_in_folder(run, embedder).repack(run.folder, index.documents.identities))
