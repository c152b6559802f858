"""From each word's matrices to the point that is clustered and mapped."""

import numpy as np

from semshift.methods.arrays import Array, present, principal_components, unit_length
from semshift.methods.vectors.similarity import double_centre

MOST_PERIODS = 40
"""More are averaged in runs: the features grow as the square of their number."""
_DIRECTIONS = 10
_STRENGTH = 0.33


def _stand_ins(known: Array) -> Array:
    """For each word and period, the nearest period in which the word is known."""
    time = np.arange(known.shape[1])
    before = np.maximum.accumulate(np.where(known, time, -len(time)), axis=1)
    after = np.minimum.accumulate(np.where(known, time, 2 * len(time))[:, ::-1], axis=1)[:, ::-1]
    return np.clip(np.where(time - before <= after - time, before, after), 0, len(time) - 1)


def fill_blanks(matrices: Array, used: Array, *, distances: bool = False) -> Array:
    """Let a blank period borrow from the nearest known one: no change was seen between them.

    The two are set halfway between identical and the word's closest pair of periods, so that
    being rare does not become a strong pattern of its own. Only the `used` periods are kept.
    """
    known = np.isfinite(np.diagonal(matrices, axis1=1, axis2=2))
    source = _stand_ins(known)[:, used]
    filled = matrices[np.arange(len(matrices))[:, None, None], source[:, :, None], source[:, None, :]]
    same = source[:, :, None] == source[:, None, :]
    closest = (np.fmin if distances else np.fmax).reduce(
        np.where(same, np.nan, filled), axis=(1, 2), keepdims=True
    )
    identical = 0 if distances else 1
    return np.nan_to_num(
        np.where(same & ~np.eye(len(used), dtype=bool), (closest + identical) / 2, filled), nan=identical
    )


def paper_cells(matrices: Array, cells: str, *, standardise: bool) -> Array:
    """The paper's features: "adjacent" periods, the "first" against the rest, or the "triangle"."""
    time = np.arange(matrices.shape[1])
    choices = {"adjacent": (time[:-1], time[1:]), "first": (0 * time[1:], time[1:])}
    rows, columns = choices.get(cells) or np.triu_indices(len(time), 1)
    points = matrices[:, rows, columns]
    if standardise:
        return unit_length(points - points.mean(axis=1, keepdims=True)) * np.float32(len(rows) ** 0.5)
    return points


def with_movement(points: Array, vectors: Array) -> Array:
    """Add the direction from each word's first vector to its last.

    With two or three periods a matrix has too few cells to have a pattern.
    """
    source = _stand_ins(present(vectors))
    unit, words = unit_length(vectors), np.arange(len(vectors))
    movement = principal_components(unit[words, source[:, -1]] - unit[words, source[:, 0]], _DIRECTIONS)
    blocks = (points - points.mean(axis=0), movement)
    return np.hstack([block / max(np.sqrt(block.var(axis=0).sum()), 1e-6) for block in blocks])


def profile(published: Array, corrected: Array) -> Array:
    """Our default: the published matrix's pattern, the corrected one's pattern, and its strength.

    Patterns alone cannot tell a word that gains a sense from one that trades its old sense in.
    """
    rows, columns = np.triu_indices(published.shape[1])
    pattern = double_centre(corrected)[:, rows, columns]
    strength = np.linalg.norm(pattern, axis=1, keepdims=True) ** 0.5
    strength = np.minimum(strength, np.quantile(strength, 0.99))  # or a few outliers get a cluster each
    strength *= _STRENGTH / max(strength.std(), 1e-6)
    return np.hstack(
        [unit_length(paper_cells(published, "triangle", standardise=True)), unit_length(pattern), strength]
    )
