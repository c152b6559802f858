import numpy as np
import pytest

from semshift.methods.change.row_sums import add_row, dot, sum_rows


@pytest.mark.parametrize("dim", [1, 40, 96])
@pytest.mark.parametrize("count", [0, 3, 4, 11])
def test_row_operations_equal_numpys(dim, count):
    random = np.random.default_rng(0)
    matrix = random.standard_normal((20, dim), np.float32)
    rows = random.permutation(20).astype(np.uint32)
    out = np.ones((2, dim), np.float32)

    sum_rows(matrix, rows, 2, 2 + count, out, 1)
    np.testing.assert_allclose(out[1], matrix[rows[2 : 2 + count]].sum(axis=0), atol=1e-5)
    add_row(out, 0, matrix, 5, 0.5)
    np.testing.assert_allclose(out[0], 1 + 0.5 * matrix[5], atol=1e-6)
    assert dot(out, 0, matrix, 7) == pytest.approx(out[0] @ matrix[7], abs=1e-4)
