"""Sums and products of the rows of matrices, for compiled code."""

import numpy as np

from semshift.methods.arrays import Array, kernel
from semshift.methods.vectors import lanes


@kernel
def sum_rows(matrix: Array, rows: Array, first: int, stop: int, out: Array, out_row: int) -> None:
    """out[out_row] = the sum of matrix[rows[first:stop]]."""
    dim = matrix.shape[1]
    for lane in range(0, dim, lanes.WIDTH):
        total = lanes.zeros()
        for index in range(np.uint32(first), np.uint32(stop)):
            total = lanes.add_scaled(total, lanes.load(matrix, rows[index] * dim + lane), 1)
        lanes.store(out, out_row * dim + lane, total)


@kernel
def dot(left: Array, left_row: int, right: Array, right_row: int) -> float:
    total = np.float32(0)
    for k in range(left.shape[1]):
        total += left[left_row, k] * right[right_row, k]
    return total  # type: ignore[return-value]


@kernel
def add_row(out: Array, out_row: int, matrix: Array, row: int, factor: float) -> None:
    dim = out.shape[1]
    for lane in range(0, dim, lanes.WIDTH):
        at = out_row * dim + lane
        lanes.store(
            out, at, lanes.add_scaled(lanes.load(out, at), lanes.load(matrix, row * dim + lane), factor)
        )
