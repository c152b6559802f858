"""One SVD over stacked sparse matrices, by block Lanczos on their summed Gram matrix.

The Gram matrix is never formed, so the work follows the filled cells, and adds up over matrices.
"""

from functools import partial, reduce

import numpy as np
from scipy import linalg, sparse

from semshift.methods.arrays import Array, Mapper, kernel
from semshift.methods.vectors import lanes

BLOCK = lanes.WIDTH


@kernel
def _gram_times(values: Array, columns: Array, edges: Array, block: Array, product: Array) -> None:
    for row in range(len(edges) - 1):
        cells = range(np.uint32(edges[row]), np.uint32(edges[row + 1]))
        image = lanes.zeros()
        for cell in cells:
            image = lanes.add_scaled(image, lanes.load(block, columns[cell] * BLOCK), values[cell])
        for cell in cells:
            at = columns[cell] * BLOCK
            lanes.store(product, at, lanes.add_scaled(lanes.load(product, at), image, values[cell]))


def _apply_gram(block: Array, matrix: sparse.csr_array) -> Array:
    product = lanes.aligned(np.zeros_like(block))
    _gram_times(matrix.data, matrix.indices, matrix.indptr, block, product)
    return product


def _orthonormal(block: Array, basis: Array) -> Array:
    # Twice: once is not enough when the block lies almost inside the basis.
    for _ in range(2):
        block = linalg.qr(block - basis.T @ (basis @ block), mode="economic", check_finite=False)[0]
    return lanes.aligned(block)


def _lanczos(
    matrices: list[sparse.csr_array], dim: int, tolerance: float, seed: int, mapper: Mapper
) -> tuple[Array, Array]:
    size = matrices[0].shape[1]
    limit = min(size, 12 * dim + 256) // BLOCK * BLOCK
    basis = np.empty((limit, size), np.float32)
    projected = np.zeros((limit, limit))
    start = np.random.default_rng(seed).standard_normal((size, BLOCK), np.float32)
    block = _orthonormal(start, basis[:0])
    for used in range(BLOCK, limit + 1, BLOCK):
        basis[used - BLOCK : used] = block.T
        image = reduce(np.add, mapper(partial(_apply_gram, block), matrices))
        projected[used - BLOCK : used, :used] = (basis[:used] @ image).T
        block = _orthonormal(image, basis[:used])
        if used >= 3 * dim or used == limit:
            values, vectors = linalg.eigh(projected[:used, :used], subset_by_index=(used - dim, used - 1))
            residuals = np.linalg.norm((block.T @ image) @ vectors[-BLOCK:], axis=0)
            if np.all(residuals <= tolerance * values + 1e-6 * values[-1]):
                break
    return values, basis[:used].T @ vectors.astype(np.float32)


def usual_passes(dim: int) -> int:
    """About how often `joint_projection` goes over the matrices."""
    return 6 * dim // BLOCK + 1


def joint_projection(
    matrices: list[sparse.csr_array],
    dim: int,
    *,
    tolerance: float = 2e-3,
    seed: int = 0,
    mapper: Mapper = map,
) -> Array:
    """Return V / sqrt(S) of the stacked matrices, (columns, <= dim). A matrix times it is its U sqrt(S)."""
    size = matrices[0].shape[1]
    if size <= 8 * dim + 4 * BLOCK:
        gram = sum((matrix.T @ matrix).toarray().astype(np.float64) for matrix in matrices)
        values, vectors = linalg.eigh(gram, subset_by_index=(max(size - dim, 0), size - 1))
    else:
        values, vectors = _lanczos(matrices, dim, tolerance, seed, mapper)
    real = values > 1e-7 * values[-1]
    return np.ascontiguousarray((vectors[:, real] / values[real] ** 0.25)[:, ::-1], np.float32)
