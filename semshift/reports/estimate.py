"""Roughly what a build without usages takes. Fitted to the builds in docs/benchmarks.md."""

from typing import NamedTuple

import numpy as np

from semshift.methods.clustering import clusters, features
from semshift.store.records import Lexicon


class Size(NamedTuple):
    tokens: int
    words: int
    contexts: int
    periods: int
    cells: int
    """About how many pairs of words meet, summed over the periods."""

    @classmethod
    def of(cls, tokens: int, lexicon: Lexicon) -> "Size":
        words, periods = lexicon.known.shape
        contexts = len(lexicon.numbers)
        # A word's distinct contexts grow more slowly than its uses, up to all that there are.
        cells = np.minimum(7 * lexicon.counts**0.8, contexts).sum()
        return cls(tokens, words, contexts, periods, int(cells))


class Estimate(NamedTuple):
    seconds: int
    """On two cores."""
    memory_gb: float
    disk_gb: float


def estimate(size: Size, dim: int) -> Estimate:
    # All in millions.
    tokens = size.tokens / 1e6
    cells = size.cells / 1e6
    matrix_cells = size.words * size.periods**2 / 1e6
    feature_cells = size.words * min(size.periods, features.MOST_PERIODS) ** 2 / 1e6
    vector_cells = size.words * size.periods * dim / 1e6

    seconds = 3 + 0.2 * tokens + 0.2 * cells * dim / 100 + 0.8 * size.words / 1e3 + 0.2 * matrix_cells

    svd_gb = 0.016 * cells + 4.8e-8 * size.contexts * dim
    fitted_share = min(size.words / clusters.MOST_FITTED, 1)
    clustering_gb = 0.8 * fitted_share**2 + 0.025 * feature_cells
    memory_gb = 0.5 + max(svd_gb, clustering_gb)

    disk_gb = 0.01 + 0.023 * tokens + 0.008 * cells + 0.008 * matrix_cells + 0.004 * vector_cells
    return Estimate(round(seconds), round(memory_gb, 1), round(disk_gb, 2))
