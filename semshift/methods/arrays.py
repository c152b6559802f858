"""Array types, and the few operations that every method needs."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Mapper: TypeAlias = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
"""`map`, or the `map` of an executor."""
Function = TypeVar("Function", bound=Callable[..., Any])

_CELLS_A_BLOCK = 1 << 20
_CACHE_LINE_BYTES = 64


def _compiled(function: Function, liberties: set[str]) -> Function:
    compiler = numba.njit(cache=True, nogil=True, fastmath=liberties, error_model="numpy")
    return cast(Function, compiler(function))


def kernel(function: Function) -> Function:
    """Compile a hot loop. It frees the interpreter lock, so threads run it side by side."""
    # Sums may be reordered, so that they vectorise; NaN and infinity keep their meaning.
    return _compiled(function, {"reassoc", "contract", "arcp", "nsz"})


def ordered_kernel(function: Function) -> Function:
    """As `kernel`, but sums are taken in the order in which they are written."""
    return _compiled(function, {"contract"})


@register_jitable
def aligned_zeros(rows: int, columns: int) -> Array:
    """A float32 matrix that starts a cache line: a vector load that straddles two is slower.

    Kernels can call this too.
    """
    size = rows * columns
    spare = np.zeros(size + _CACHE_LINE_BYTES, np.float32)
    bytes_to_next_line = -np.int64(spare.ctypes.data) % _CACHE_LINE_BYTES
    start = bytes_to_next_line // spare.itemsize
    return spare[start : start + size].reshape(rows, columns)


def unit_length(vectors: Array) -> Array:
    """Return v / |v| along the last axis. A zero vector stays zero."""
    length = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(length > 0, length, 1)


def present(vectors: Array) -> Array:
    """Which vectors along the last axis are not zero."""
    return np.asarray(vectors.any(axis=-1))


def bounds_of(sizes: Any) -> Array:
    """Return the n + 1 edges of n consecutive runs with these sizes."""
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def run_holding(items: Any, edges: Array) -> Any:
    """The run that each item lies in, given the `bounds_of` the runs. An empty run holds none."""
    return np.searchsorted(edges, items, side="right") - 1


def batches(sizes: Array, limit: int) -> list[slice]:
    """Cut consecutive items into runs whose sizes add up to about `limit`."""
    batch_of_item = bounds_of(sizes)[:-1] // limit
    starts = np.flatnonzero(np.diff(batch_of_item, prepend=-1))
    return [slice(start, stop) for start, stop in pairwise([*starts, len(sizes)])]


def runs_of(starts: Array, sizes: Array) -> Array:
    """The indices of several runs, one after the other."""
    starts_when_joined = bounds_of(sizes)[:-1]
    shifts = np.repeat(starts - starts_when_joined, sizes)
    return shifts + np.arange(sizes.sum())


def matrix_blocks(words: int, periods: int) -> list[slice]:
    """Runs of words whose period-by-period matrices fit in a few megabytes."""
    size = max(_CELLS_A_BLOCK // periods**2, 1)
    return [slice(start, min(start + size, words)) for start in range(0, words, size)]


def submatrices(matrices: Array, words: Array, periods: Array) -> Array:
    """Of each of n words' matrices, the rows and columns in its row of `periods` (n, k); shape (n, k, k)."""
    return matrices[words[:, None, None], periods[:, :, None], periods[:, None, :]]


@np.errstate(invalid="ignore")
def coarsened(matrices: Array, size: int) -> Array:
    """Average runs of periods together: from (..., periods, periods) to at most (..., size, size).

    NaN cells do not count.
    """
    periods = matrices.shape[-1]
    if periods <= size:
        return matrices
    run_of_period = np.arange(periods) * size // periods
    pooling = np.eye(size, dtype=np.float32)[run_of_period]
    sums = pooling.T @ np.nan_to_num(matrices) @ pooling
    counts = pooling.T @ np.isfinite(matrices) @ pooling
    return sums / counts


def rows_by_number(numbers: Array, words: int) -> Array:
    """For each of so many words, its place in `numbers`, or -1."""
    row_of = np.full(words, -1, np.int32)
    row_of[numbers] = np.arange(len(numbers))
    return row_of
