"""Sums and products of the rows of float32 matrices, for compiled code.

They take a matrix and a row's number because making a view of a row costs more than adding it.
"""

import numpy as np

from semshift.methods.arrays import Array, kernel, ordered_kernel


@ordered_kernel
def sum_rows(matrix: Array, rows: Array, first: int, stop: int, out: Array, out_row: int) -> None:
    """out[out_row] = the sum of matrix[rows[first:stop]]."""
    dim = matrix.shape[1]
    for k in range(dim):
        out[out_row, k] = 0
    # Four rows a pass, because each pass must load and store the running sum.
    while first + 4 <= stop:
        a = rows[first]
        b = rows[first + 1]
        c = rows[first + 2]
        d = rows[first + 3]
        for k in range(dim):
            out[out_row, k] = out[out_row, k] + matrix[a, k] + matrix[b, k] + matrix[c, k] + matrix[d, k]
        first += 4
    for index in range(first, stop):
        row = rows[index]
        for k in range(dim):
            out[out_row, k] += matrix[row, k]


@kernel
def dot(left: Array, left_row: int, right: Array, right_row: int) -> float:
    """left[left_row] . right[right_row]."""
    total = np.float32(0)
    for k in range(left.shape[1]):
        total += left[left_row, k] * right[right_row, k]
    return total  # type: ignore[return-value]


@ordered_kernel
def add_row(out: Array, out_row: int, matrix: Array, row: int, factor: float) -> None:
    """out[out_row] += factor * matrix[row]."""
    single_factor = np.float32(factor)
    for k in range(out.shape[1]):
        out[out_row, k] += single_factor * matrix[row, k]
