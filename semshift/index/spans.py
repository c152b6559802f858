"""Between a position, which holds only within one build, and the usage that it stands for."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from semshift.errors import SemshiftError
from semshift.index.documents import DocumentIndex
from semshift.index.occurrences import Occurrences
from semshift.methods.arrays import Array, run_holding
from semshift.store.build import Build
from semshift.store.identity import Usage, usage_index
from semshift.store.records import Batch, TokenShard


class Spans(NamedTuple):
    document: Array
    """Its place in the build."""
    start: Array
    """In characters of its text."""
    end: Array


class Locator:
    def __init__(self, build: Build, documents: DocumentIndex, occurrences: Occurrences) -> None:
        self._build = build
        self._documents = documents
        self._occurrences = occurrences
        self._stream = occurrences.stream

    def _shard_of(self, documents: Array) -> Array:
        return run_holding(documents, self._stream.shard_edges)

    def _place_in_shard(self, document: int) -> tuple[int, int]:
        """A document's shard, which is also its batch, and its place there."""
        shard = int(self._shard_of(np.array(document)))
        return shard, int(document - self._stream.shard_edges[shard])

    def text(self, document: int) -> str:
        batch, place = self._place_in_shard(document)
        return self._build.nth(Batch, batch).texts["text"][place].as_py()

    def spans(self, positions: Array) -> Spans:
        documents = self._occurrences.document_of(positions)
        shards = self._shard_of(documents)
        starts = np.empty(len(positions), np.int64)
        lengths = np.empty(len(positions), np.int64)
        for shard in np.unique(shards):
            tokens = self._build.nth(TokenShard, shard)
            first_position = self._stream.offsets[self._stream.shard_edges[shard]]
            chosen = np.flatnonzero(shards == shard)
            within = positions[chosen] - first_position
            starts[chosen] = tokens.starts[within]
            lengths[chosen] = tokens.lengths[within]
        return Spans(documents, starts, starts + lengths)

    def keys(self, spans: Spans) -> list[str]:
        return [
            Usage(int(self._documents.identities[document]), start, end).key
            for document, start, end in zip(*(column.tolist() for column in spans), strict=True)
        ]

    def usages(self, positions: Array) -> pd.MultiIndex:
        spans = self.spans(positions)
        return usage_index(self._documents.identities[spans.document], spans.start, spans.end)

    def _positions_of(self, key: str) -> list[int]:
        """Several words share a span where a file gives "du" as "de" and "le"."""
        usage = Usage.from_key(key)
        document = self._documents.find(usage.document) if usage else None
        if usage is None or document is None:
            return []
        shard, place = self._place_in_shard(document)
        tokens = self._build.nth(TokenShard, shard)
        stretch = slice(tokens.offsets[place], tokens.offsets[place + 1])
        starts_there = np.flatnonzero(tokens.starts[stretch] == usage.start)
        found = starts_there[tokens.lengths[stretch][starts_there] == usage.end - usage.start]
        return (self._stream.offsets[document] + found).tolist()

    def position(self, usage: int | str, number: int | None = None) -> int:
        """Of a usage from outside, given by its key or its position. `number` is the word it must be."""
        self._build.require_texts()
        if isinstance(usage, str) and not usage.isdecimal():
            candidates = self._positions_of(usage)
        elif 0 <= int(usage) < len(self._stream.tokens):
            candidates = [int(usage)]
        else:
            candidates = []
        for position in candidates:
            is_the_word = number is None or self._occurrences.number_at(position) == number
            if is_the_word and self._occurrences.period_at(position) >= 0:
                return position
        raise SemshiftError("This study has no such line. It may have been rebuilt: find the line again.")
