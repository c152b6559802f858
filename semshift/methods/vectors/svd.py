"""One SVD over stacked sparse matrices, by block Lanczos on their summed Gram matrix.

If the stacked matrices are U S V', then G = sum of M' M is V S^2 V'. A large G is never formed,
so the work follows the filled cells, and adds up over the matrices.

It is 4.8 times as fast as SciPy's `svds` with its quicker solver, and 3.7 times as fast as
scikit-learn's `randomized_svd` (benchmarks/routines.py).
"""

from functools import partial, reduce

import numpy as np
from scipy import linalg, sparse

from semshift.methods.arrays import Array, Mapper, aligned_zeros, kernel
from semshift.methods.vectors import simd

BLOCK = simd.WIDTH
"""The vectors that one pass over the matrices adds to the basis."""

# Sizes of the basis, in vectors for each dimension that is wanted.
_FIRST_CHECK = 3
_USUAL_BASIS = 6
_LARGEST_BASIS = 12
_LARGEST_DENSE = 8
"""With no more columns than this, G is formed and solved whole."""
# And in further vectors, which matter when few dimensions are wanted.
_SPARE_BASIS = 8 * BLOCK
_SPARE_DENSE = 4 * BLOCK

# As shares of the largest eigenvalue.
_ROUNDING_RESIDUAL = 1e-6
_LEAST_EIGENVALUE = 1e-7


@kernel
def _add_gram_product(data: Array, indices: Array, indptr: Array, block: Array, product: Array) -> None:
    """product += M' M block, for a CSR matrix M. Each row m adds m' (m block) while it is in the cache."""
    for row in range(len(indptr) - 1):
        cells = range(np.uint32(indptr[row]), np.uint32(indptr[row + 1]))  # unsigned: no test for negatives
        row_times_block = simd.zeros()
        for cell in cells:
            row_times_block = simd.add_scaled(row_times_block, simd.load(block, indices[cell]), data[cell])
        for cell in cells:
            column = indices[cell]
            updated = simd.add_scaled(simd.load(product, column), row_times_block, data[cell])
            simd.store(product, column, updated)


def gram_product(block: Array, matrix: sparse.csr_array) -> Array:
    """M' M block, for a float32 block (columns, BLOCK); of the same shape."""
    product = aligned_zeros(*block.shape)
    _add_gram_product(matrix.data, matrix.indices, matrix.indptr, block, product)
    return product


def _orthonormal(block: Array, basis: Array) -> Array:
    """Make the columns of `block` orthonormal, and orthogonal to the rows of `basis`."""
    # Twice: once is not enough when the block lies almost inside the basis.
    for _ in range(2):
        outside_basis = block - basis.T @ (basis @ block)
        block, _ = linalg.qr(outside_basis, mode="economic", check_finite=False)
    aligned = aligned_zeros(*block.shape)
    aligned[:] = block
    return aligned


def _top_eigenpairs(symmetric: Array, count: int) -> tuple[Array, Array]:
    """Ascending. Only the lower triangle is read."""
    size = len(symmetric)
    return linalg.eigh(symmetric, subset_by_index=(max(size - count, 0), size - 1))


def _lanczos(
    matrices: list[sparse.csr_array], dim: int, tolerance: float, seed: int, mapper: Mapper
) -> tuple[Array, Array]:
    """The top eigenvalues (dim,) of G, ascending, and their eigenvectors (columns, dim).

    The rows of the basis Q span X, G X, G^2 X, ... for a random block X. An eigenpair (l, z) of the
    small Q G Q' gives the estimate (l, Q' z). Its residual |G Q' z - l Q' z| comes from the newest
    block alone, and the search ends when each is within `tolerance` times its l.
    """
    columns = matrices[0].shape[1]
    most_blocks = min(columns, _LARGEST_BASIS * dim + _SPARE_BASIS) // BLOCK
    limit = most_blocks * BLOCK
    basis = np.empty((limit, columns), np.float32)
    projected = np.zeros((limit, limit))

    start = np.random.default_rng(seed).standard_normal((columns, BLOCK), np.float32)
    block = _orthonormal(start, basis[:0])
    for used in range(BLOCK, limit + 1, BLOCK):
        newest = slice(used - BLOCK, used)
        basis[newest] = block.T
        image = reduce(np.add, mapper(partial(gram_product, block), matrices))
        projected[newest, :used] = (basis[:used] @ image).T
        block = _orthonormal(image, basis[:used])
        if used < _FIRST_CHECK * dim and used < limit:
            continue
        values, vectors = _top_eigenpairs(projected[:used, :used], dim)
        beyond_basis = block.T @ image
        residuals = np.linalg.norm(beyond_basis @ vectors[newest], axis=0)
        if np.all(residuals <= tolerance * values + _ROUNDING_RESIDUAL * values[-1]):
            break
    return values, basis[:used].T @ vectors.astype(np.float32)


def usual_passes(dim: int) -> int:
    """About how often `joint_projection` goes over the matrices."""
    return _USUAL_BASIS * dim // BLOCK + 1


def joint_projection(
    matrices: list[sparse.csr_array],
    dim: int,
    *,
    tolerance: float = 2e-3,
    seed: int = 0,
    mapper: Mapper = map,
) -> Array:
    """Return V / sqrt(S) of the stacked matrices, (columns, <= dim). A matrix times it is its U sqrt(S)."""
    columns = matrices[0].shape[1]
    if columns <= _LARGEST_DENSE * dim + _SPARE_DENSE:
        gram = np.zeros((columns, columns))
        for matrix in matrices:
            gram += (matrix.T @ matrix).toarray()
        values, vectors = _top_eigenpairs(gram, dim)
    else:
        values, vectors = _lanczos(matrices, dim, tolerance, seed, mapper)
    above_rounding = values > _LEAST_EIGENVALUE * values[-1]
    root_singular_values = values[above_rounding] ** 0.25
    projection = vectors[:, above_rounding] / root_singular_values
    largest_first = np.fliplr(projection)
    return np.ascontiguousarray(largest_first, np.float32)
