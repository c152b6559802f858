"""Looking words up in a segmented index of positions."""

import numpy as np

from semshift.methods.arrays import Array
from semshift.methods.vectors.cooccurrence import BREAK


def positions_of(number: int, starts: Array, positions: Array, edges: Array) -> Array:
    """Every position of one word, ascending."""
    firsts, stops = starts + edges[:, number], starts + edges[:, number + 1]
    found = np.concatenate(
        [positions[a:b] for a, b in zip(firsts.tolist(), stops.tolist(), strict=True)], dtype=np.int64
    )
    found += np.repeat(starts, stops - firsts)
    return found


def uses_by_document(positions: Array, offsets: Array) -> tuple[Array, Array]:
    """Return the documents that hold these ascending positions, and how many each holds."""
    if len(positions) < len(offsets):
        return np.unique(np.searchsorted(offsets, positions, side="right") - 1, return_counts=True)
    uses = np.diff(np.searchsorted(positions, offsets))
    return np.flatnonzero(uses), uses[uses > 0]


def pairs_within(
    tokens: Array, offsets: Array, positions: Array, other: int, reach: int
) -> tuple[Array, Array]:
    """Each position and use of `other` at most `reach` apart, in one document and with no break between."""
    documents, uses = uses_by_document(positions, offsets)
    firsts, seconds = [], []
    for direction in (-1, 1):
        room = direction * (
            np.repeat(offsets[documents + (direction > 0)] - (direction > 0), uses) - positions
        )
        for step in range(1, reach + 1):
            words = tokens.take(positions + direction * step, mode="clip")
            room[words == BREAK] = 0
            firsts.append(positions[(words == other) & (room >= step)])
            seconds.append(firsts[-1] + direction * step)
    return np.concatenate(firsts), np.concatenate(seconds)
