"""Stage: the published vectors, by one SVD of every period's PPMI matrix."""

import numpy as np
from scipy import sparse

from semshift.errors import SemshiftError
from semshift.methods.arrays import Array, batches
from semshift.methods.vectors.cooccurrence import ppmi
from semshift.methods.vectors.svd import joint_projection, usual_passes
from semshift.pipeline.executors.run import Run
from semshift.store.parts import streamed
from semshift.store.records import Counts, Lexicon, Vectors

_VALUES_IN_MEMORY = 1 << 24


def _decompose(run: Run, lexicon: Lexicon, counts: list[Counts]) -> Vectors:
    settings = run.settings
    words, periods = lexicon.known.shape
    known_in = np.ascontiguousarray(lexicon.known.T)

    def ppmi_of(period: int) -> sparse.csr_array:
        return ppmi(counts[period].matrix(), counts[period].shares, known_in[period])

    with run.passes("Joint SVD", usual_passes(settings.dim)) as mapper:
        matrices = list(run.here.map(ppmi_of, range(periods)))
        if not any(matrix.nnz for matrix in matrices):
            raise SemshiftError(
                "No frequent word stands near another. Add longer texts, or lower --min-count."
            )
        projection = joint_projection(matrices, settings.dim, seed=settings.seed, mapper=mapper)

    def project(rows: slice) -> Array:
        by_period = run.here.map(lambda matrix: matrix[rows] @ projection, matrices)
        return np.stack(list(by_period), axis=1)

    blocks = batches(np.full(words, periods * settings.dim), _VALUES_IN_MEMORY)
    _, dim = projection.shape  # less than was asked for, if the matrices' rank is
    return Vectors(streamed(np.float32, (words, periods, dim), map(project, blocks)))


def make_vectors(run: Run, lexicon: Lexicon, counts: list[Counts]) -> Vectors:
    inputs = [[period.name for period in counts], run.settings.pick("dim", "seed")]
    return run.folder.stage(Vectors, inputs, lambda: _decompose(run, lexicon, counts))
