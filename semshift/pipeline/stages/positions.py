"""Stage: where each word stands in the stream."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from semshift.methods.arrays import Array
from semshift.methods.vectors.cooccurrence import index_positions
from semshift.pipeline.executors.run import Run
from semshift.store.parts import streamed
from semshift.store.records import Positions, Stream

SEGMENT_TOKENS = 1 << 22
_TOKENS_AN_EDGE = 16
"""A segment has an edge for every word, so with many words it must be longer."""


def make_positions(run: Run, stream: Stream) -> Positions:
    words = len(stream.vocabulary)
    length = max(SEGMENT_TOKENS, _TOKENS_AN_EDGE * words)
    starts = np.arange(0, len(stream.tokens), length)
    edges: list[Array] = []

    def positions() -> Iterator[Array]:
        segments = [stream.tokens[start : start + length] for start in starts]
        indexed = run.each("Indexing", partial(index_positions, words=words), segments)
        for segment_edges, segment_positions in indexed:
            edges.append(segment_edges)
            yield segment_positions

    record = Positions(
        starts=starts,
        positions=streamed(np.uint32, stream.tokens.shape, positions()),
        edges=streamed(np.uint32, (len(starts), words + 1), edges),  # full by its turn to be written
    )
    return run.folder.add(record, stream.name)
