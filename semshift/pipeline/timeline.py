"""Stage: the corpus in time. Which period each document is in, and what counts as independent."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from semshift.methods.arrays import Array, batches, bounds_of
from semshift.methods.change.units import Units
from semshift.methods.vectors import cooccurrence
from semshift.pipeline.run import Run
from semshift.store.folder import digest
from semshift.store.records import Placement, Stream

BATCH_TOKENS, PIECE_TOKENS = 1 << 22, 1 << 25
"""What is in memory at once, and what one task counts."""
FEWEST_DOCUMENTS = 6
"""A period with fewer is cut into blocks, which then stand in for documents."""
BLOCK_TOKENS, FEWEST_BLOCKS = 2000, 40


@dataclass(frozen=True)
class Timeline:
    stream: Stream
    placement: Placement

    @property
    def periods(self) -> int:
        return len(self.placement.blocked)

    def pieces(self, period: int) -> list[Array]:
        """The period's documents, in runs of a task's size."""
        documents, offsets = np.flatnonzero(self.placement.period == period), self.stream.offsets
        return [
            documents[run]
            for run in batches(offsets[documents + 1] - offsets[documents], PIECE_TOKENS) or [slice(0)]
        ]

    def rows(self, period: int, row_of: Array, window: int, piece: int | None = None) -> Iterator[Array]:
        """The text of the period, or of one piece, a batch at a time, as `gather` lays it out."""
        documents = np.concatenate(self.pieces(period)) if piece is None else self.pieces(period)[piece]
        starts, stops = self.stream.offsets[documents], self.stream.offsets[documents + 1]
        for batch in batches(stops - starts, BATCH_TOKENS) or [slice(0)]:
            yield cooccurrence.gather(self.stream.tokens, starts[batch], stops[batch], row_of, window)


def _cut_units(offsets: Array, period: Array, periods: int, opens: Array) -> tuple[Units, Array]:
    """Return the units, and which periods had to be cut into blocks."""
    sizes, counted = np.diff(offsets), period >= 0
    documents = np.bincount(period[counted & opens], minlength=periods)
    blocked = (documents > 0) & (documents < FEWEST_DOCUMENTS)
    block = np.clip(np.bincount(period[counted], sizes[counted], periods) // FEWEST_BLOCKS, 20, BLOCK_TOKENS)
    pieces = np.where(counted & blocked[period], np.maximum(sizes // block[period], 1), sizes > 0).astype(
        np.int64
    )
    document = np.repeat(np.arange(len(sizes)), pieces)
    piece = np.arange(len(document)) - bounds_of(pieces)[document]
    start, stop = (offsets[document] + sizes[document] * (piece + end) // pieces[document] for end in (0, 1))
    return Units(start, stop, period[document], offsets[document], offsets[document + 1]), blocked


def make_timeline(
    run: Run, stream: Stream, period: Array, periods: int, *, repeats: Array, opens: Array
) -> Timeline:
    """`repeats` marks the duplicates, and `opens` the documents that are not a further part of another."""

    def compute() -> Placement:
        units, blocked = _cut_units(stream.offsets, np.where(repeats, -1, period), periods, opens)
        return Placement(period.astype(np.int16), np.array(units, np.int64), blocked)

    return Timeline(
        stream, run.folder.stage(Placement, [stream.name, periods, digest(period, repeats, opens)], compute)
    )
