"""Words' period-by-period matrices, worked out from what a study stores."""

from typing import Any

from semshift.methods.arrays import Array
from semshift.methods.change.scores import corrected_similarity
from semshift.methods.vectors.similarity import cosine_matrices
from semshift.store.records import Change, Vectors


def matrices_of(basis: Change | Vectors, rows: Any) -> Array:
    """The corrected matrices from the evidence, or the published ones from the vectors."""
    if isinstance(basis, Vectors):
        return cosine_matrices(basis.vectors[rows])
    return corrected_similarity(basis.products[rows], basis.totals[rows])
