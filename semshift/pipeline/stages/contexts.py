"""Stage: a vector for each context word, from the PPMI matrix of the whole corpus."""

import numpy as np
from scipy import sparse

from semshift.methods.arrays import batches
from semshift.methods.change.units import CONTEXT_DIM, weigh_contexts
from semshift.methods.vectors import cooccurrence
from semshift.methods.vectors.svd import joint_projection, usual_passes
from semshift.pipeline.executors.run import Run
from semshift.store.records import Contexts, Counts, Lexicon

_SLICES = 8
_TOLERANCE = 0.05
"""Loose, since only the space that the vectors span matters."""


def _pooled_ppmi(run: Run, counts: list[Counts]) -> list[sparse.csr_array]:
    """In slices of rows, which can be worked on side by side."""
    cells_of_row = np.sum([np.diff(period.indptr) for period in counts], axis=0)
    # Each row counts for one more, so that an empty one falls in a slice too.
    slices = batches(cells_of_row + 1, cells_of_row.sum() // _SLICES + len(cells_of_row))

    def pool(rows: slice) -> sparse.csr_array:
        return cooccurrence.add_up([period.matrix()[rows] for period in counts])

    pooled = list(run.here.map(pool, slices))
    totals = np.concatenate([matrix.sum(axis=1) for matrix in pooled]).astype(np.float64)
    shares = (totals / np.sqrt(totals.sum())).astype(np.float32)
    return [
        cooccurrence.ppmi(matrix, shares, np.ones(matrix.shape[0], bool), rows.start)
        for matrix, rows in zip(pooled, slices, strict=True)
    ]


def make_contexts(run: Run, lexicon: Lexicon, counts: list[Counts]) -> Contexts:
    seed = run.settings.seed

    def compute() -> Contexts:
        with run.passes("Context vectors", usual_passes(CONTEXT_DIM)) as mapper:
            matrices = _pooled_ppmi(run, counts)
            projection = joint_projection(
                matrices, CONTEXT_DIM, tolerance=_TOLERANCE, seed=seed, mapper=mapper
            )
            vectors = np.concatenate(list(mapper(lambda matrix: matrix @ projection, matrices)))
        return Contexts(weigh_contexts(vectors, lexicon.counts.sum(axis=1)))

    return run.folder.stage(Contexts, [[period.name for period in counts], seed], compute)
