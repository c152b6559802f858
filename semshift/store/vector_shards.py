"""Usage vectors in a study: shards that are looked up by usage, and never all read into memory."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np
import pandas as pd

from semshift.methods.arrays import Array, bounds_of, run_holding
from semshift.store.folder import StudyFolder
from semshift.store.hashing import digest
from semshift.store.identity import Usage, usage_index
from semshift.store.parts import streamed
from semshift.store.records import VectorShard

SHARD_USAGES = 1 << 15
_COPIED_AT_ONCE = 1 << 10


def _columns(usages: pd.MultiIndex) -> list[Array]:
    return [usages.get_level_values(name).to_numpy() for name in Usage._fields]


def vector_shard(edition: str, usages: pd.MultiIndex, vectors: Array) -> VectorShard:
    document, start, end = _columns(usages)
    return VectorShard(np.array(edition), document, start, end, vectors)


def shard_key(edition: str, usages: pd.MultiIndex) -> list[str]:
    """A vector depends on its usage and on the model, and on nothing else in the build."""
    return [edition, digest(*_columns(usages))]


class StoredVectors:
    """The vectors of one edition of a model, in any number of shards, which may overlap."""

    def __init__(self, shards: Iterable[VectorShard], edition: str) -> None:
        self._edition = edition
        self._shards = [shard for shard in shards if shard.edition.item() == edition]
        self._edges = bounds_of([len(shard.vectors) for shard in self._shards])

    @cached_property
    def _places(self) -> pd.Series:
        """By usage, the place of its vector, counted through all the shards."""
        if not self._shards:
            return pd.Series(np.zeros(0, np.int64), usage_index(*np.zeros((3, 0), np.int64)))
        document = np.concatenate([shard.document for shard in self._shards])
        start = np.concatenate([shard.start for shard in self._shards])
        end = np.concatenate([shard.end for shard in self._shards])
        places = pd.Series(np.arange(len(document)), usage_index(document, start, end))
        return places[~places.index.duplicated()]

    @property
    def usages(self) -> pd.MultiIndex:
        return self._places.index

    def holds(self, usages: pd.MultiIndex) -> Array:
        return self.usages.get_indexer(usages) >= 0

    def vectors(self, usages: pd.MultiIndex) -> Array:
        """Of usages that it holds; shape (usages, dimensions)."""
        places = self._places.to_numpy()[self.usages.get_indexer(usages)]
        shard_of = run_holding(places, self._edges)
        vectors = np.empty((len(usages), self._dimensions), np.float32)
        for shard in np.unique(shard_of):
            chosen = shard_of == shard
            vectors[chosen] = self._shards[shard].vectors[places[chosen] - self._edges[shard]]
        return vectors

    @property
    def _dimensions(self) -> int:
        return self._shards[0].vectors.shape[1]

    def _streamed(self, usages: pd.MultiIndex) -> Array:
        starts = range(0, len(usages), _COPIED_AT_ONCE)
        chunks = (self.vectors(usages[start : start + _COPIED_AT_ONCE]) for start in starts)
        return streamed(np.float32, (len(usages), self._dimensions), chunks)

    def repack(self, folder: StudyFolder, documents: Array) -> Iterator[VectorShard]:
        """Write the vectors of the documents with these identities as full shards, in order of usage."""
        usages = self.usages[self.usages.isin(documents, level="document")].sort_values()
        for start in range(0, len(usages), SHARD_USAGES):
            chosen = usages[start : start + SHARD_USAGES]
            shard = vector_shard(self._edition, chosen, self._streamed(chosen))
            yield folder.add(shard, shard_key(self._edition, chosen))
