"""Stage: the corpus in time. Which period each document is in, and what counts as independent."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from semshift.methods.arrays import Array, batches, bounds_of
from semshift.methods.change.units import Units
from semshift.methods.vectors.cooccurrence import gather
from semshift.pipeline.executors.run import Run
from semshift.store.hashing import digest
from semshift.store.records import Placement, Stream

TOKENS_IN_MEMORY = 1 << 22
TOKENS_A_TASK = 1 << 25
FEWEST_DOCUMENTS = 6
"""A period with fewer is cut into blocks, which then stand in for documents."""
_FEWEST_BLOCKS = 40
_SHORTEST_BLOCK = 20
_LONGEST_BLOCK = 2000


@dataclass(frozen=True)
class PlacedCorpus:
    stream: Stream
    placement: Placement

    @property
    def periods(self) -> int:
        return len(self.placement.blocked)

    def documents(self, period: int) -> Array:
        return np.flatnonzero(self.placement.period == period)

    def _cut(self, documents: Array, tokens: int) -> list[Array]:
        """Into runs of about so many tokens. No documents make one empty run."""
        sizes = self.stream.offsets[documents + 1] - self.stream.offsets[documents]
        return [documents[run] for run in batches(sizes, tokens)] or [documents]

    def pieces(self, period: int) -> list[Array]:
        """The period's documents, in runs of a task's size."""
        return self._cut(self.documents(period), TOKENS_A_TASK)

    def rows(self, documents: Array, row_of: Array, window: int) -> Iterator[Array]:
        """The text of these documents, a little at a time, as `gather` lays it out."""
        offsets = self.stream.offsets
        for run in self._cut(documents, TOKENS_IN_MEMORY):
            yield gather(self.stream.tokens, offsets[run], offsets[run + 1], row_of, window)


def _blocked_periods(period: Array, periods: int, opens: Array) -> Array:
    documents = np.bincount(period[(period >= 0) & opens], minlength=periods)
    return (documents > 0) & (documents < FEWEST_DOCUMENTS)


def _cut_units(offsets: Array, period: Array, blocked: Array) -> Units:
    """A document is one unit or, in a blocked period, several of equal length. An empty one is none."""
    sizes = np.diff(offsets)
    counted = period >= 0
    period_tokens = np.bincount(period[counted], sizes[counted], len(blocked))
    block_length = np.clip(period_tokens // _FEWEST_BLOCKS, _SHORTEST_BLOCK, _LONGEST_BLOCK)
    blocks = np.maximum(sizes // block_length[period], 1)
    units = np.where(counted & blocked[period], blocks, np.minimum(sizes, 1)).astype(np.int64)

    document = np.repeat(np.arange(len(sizes)), units)
    place = np.arange(len(document)) - bounds_of(units)[document]
    return Units(
        start=offsets[document] + sizes[document] * place // units[document],
        stop=offsets[document] + sizes[document] * (place + 1) // units[document],
        period=period[document],
        document_start=offsets[document],
        document_stop=offsets[document + 1],
    )


def place_corpus(
    run: Run, stream: Stream, period: Array, periods: int, *, repeats: Array, opens: Array
) -> PlacedCorpus:
    """`repeats` marks the duplicates, and `opens` the documents that are not a further part of another."""

    def compute() -> Placement:
        counted_in = np.where(repeats, -1, period)
        blocked = _blocked_periods(counted_in, periods, opens)
        units = _cut_units(stream.offsets, counted_in, blocked)
        return Placement(period.astype(np.int16), np.array(units, np.int64), blocked)

    inputs = [stream.name, periods, digest(period, repeats, opens)]
    return PlacedCorpus(stream, run.folder.stage(Placement, inputs, compute))
