import numpy as np
import pytest
from scipy import sparse

from semshift.methods.vectors import svd

DIM = 12


def test_the_gram_product_equals_scipys():
    random = np.random.default_rng(0)
    matrix = sparse.csr_array(random.poisson(0.2, (50, 70)).astype(np.float32))
    block = random.standard_normal((70, svd.BLOCK), np.float32)
    np.testing.assert_allclose(svd.gram_product(block, matrix), matrix.T @ (matrix @ block), atol=1e-4)


@pytest.mark.parametrize(("columns", "rank"), [(40, 40), (700, 700), (700, 5)])
def test_joint_vectors_equal_a_dense_svd(columns, rank):
    random = np.random.default_rng(0)
    values = random.random((rank, columns))
    filled = random.random((rank, columns)) < 0.1
    decay = (1 + np.arange(columns)) ** -0.3
    distinct_rows = values * filled * decay
    stacked = distinct_rows[random.integers(0, rank, 600)].astype(np.float32)

    u, s, _ = np.linalg.svd(stacked, full_matrices=False)
    expected = u[:, :DIM] * np.sqrt(s[:DIM])
    periods = [sparse.csr_array(period) for period in np.split(stacked, 3)]
    found = stacked @ svd.joint_projection(periods, DIM)
    # Each dimension's sign is arbitrary, so the inner products are compared.
    np.testing.assert_allclose(found @ found.T, expected @ expected.T, atol=2e-3)
