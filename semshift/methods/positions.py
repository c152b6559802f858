"""Looking words up in a segmented index of positions."""

import numpy as np

from semshift.methods.arrays import Array, run_holding
from semshift.methods.vectors.cooccurrence import BREAK


def positions_of(number: int, starts: Array, positions: Array, edges: Array) -> Array:
    """Every position of one word, ascending.

    A segment's `edges` and `positions` count from its start: see `index_positions`.
    """
    firsts = starts + edges[:, number]
    stops = starts + edges[:, number + 1]
    by_segment = [positions[first:stop] for first, stop in zip(firsts.tolist(), stops.tolist(), strict=True)]
    found = np.concatenate(by_segment, dtype=np.int64)
    found += np.repeat(starts, stops - firsts)
    return found


def uses_by_document(positions: Array, offsets: Array) -> tuple[Array, Array]:
    """Return the documents that hold these ascending positions, and how many each holds."""
    # It is quicker to look the shorter array up in the longer.
    if len(positions) < len(offsets):
        documents = run_holding(positions, offsets)
        return np.unique(documents, return_counts=True)
    uses = np.diff(np.searchsorted(positions, offsets))
    documents = np.flatnonzero(uses)
    return documents, uses[documents]


def pairs_within(
    tokens: Array, offsets: Array, positions: Array, other: int, reach: int
) -> tuple[Array, Array]:
    """Each position and use of `other` at most `reach` apart, in one document and with no break between."""
    documents, uses = uses_by_document(positions, offsets)
    room_before = positions - np.repeat(offsets[documents], uses)
    room_after = np.repeat(offsets[documents + 1] - 1, uses) - positions
    word_positions = []
    other_positions = []
    for direction, room in ((-1, room_before), (1, room_after)):
        for step in range(1, reach + 1):
            neighbours = tokens.take(positions + direction * step, mode="clip")
            room[neighbours == BREAK] = 0
            paired = positions[(neighbours == other) & (room >= step)]
            word_positions.append(paired)
            other_positions.append(paired + direction * step)
    return np.concatenate(word_positions), np.concatenate(other_positions)
