"""Stage: the point that stands for each word's matrices, in the clusters and on the map."""

from collections.abc import Callable

import numpy as np

from semshift.methods.arrays import Array, coarsened, matrix_blocks
from semshift.methods.clustering import features
from semshift.methods.vectors.similarity import euclidean_matrices
from semshift.pipeline.executors.run import Run
from semshift.rankings import Corrected, Paper
from semshift.settings import Settings
from semshift.store.records import Change, Features, Vectors

_FEWEST_FOR_A_PATTERN = 4


def _filled(matrices: Callable[[slice], Array], known: Array, *, distances: bool = False) -> Array:
    """Every word's matrix, without blanks, and with no more periods than the features take."""
    used = np.flatnonzero(known.any(axis=0))
    blocks = []
    for block in matrix_blocks(*known.shape):
        filled = features.fill_blanks(matrices(block), used, distances=distances)
        blocks.append(coarsened(filled, features.MOST_PERIODS))
    return np.concatenate(blocks)


def _published_matrices(settings: Settings, vectors: Vectors) -> Array:
    paper = Paper(vectors)
    if settings.metric == "euclidean" and settings.features != "profile":
        return _filled(
            lambda block: euclidean_matrices(vectors.vectors[block]), paper.known(), distances=True
        )
    return _filled(paper.similarities, paper.known())


def feature_points(settings: Settings, vectors: Vectors, change: Change | None) -> Array:
    matrices = [_published_matrices(settings, vectors)]
    if settings.features == "profile" and change and np.isfinite(change.summary).any():
        corrected = Corrected(change)
        matrices.append(_filled(corrected.similarities, corrected.known()))

    published, *others = matrices
    if published.shape[1] < _FEWEST_FOR_A_PATTERN:
        cells = [features.paper_cells(kind, settings.features, standardise=False) for kind in matrices]
        return features.with_movement(np.hstack(cells), vectors.vectors)
    if others:
        return features.profile(*matrices)
    return features.paper_cells(published, settings.features, standardise=settings.standardise)


def make_features(run: Run, vectors: Vectors, change: Change | None) -> Features:
    def compute() -> Features:
        return Features(feature_points(run.settings, vectors, change).astype(np.float32))

    bases = [part.name for part in (vectors, change) if part]
    return run.folder.stage(
        Features, [bases, run.settings.pick("features", "metric", "standardise")], compute
    )
