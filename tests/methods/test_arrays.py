import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semshift.methods import arrays


@given(st.lists(st.integers(0, 30), max_size=20), st.integers(1, 40))
def test_batches_cover_every_item_once(sizes, limit):
    runs = arrays.batches(np.array(sizes, int), limit)
    covered = [item for run in runs for item in range(run.start, run.stop)]
    assert covered == list(range(len(sizes)))


@pytest.mark.parametrize("rows", range(1, 9))
def test_aligned_zeros_start_a_cache_line(rows):
    matrix = arrays.aligned_zeros(rows, 3)
    assert matrix.ctypes.data % 64 == 0
    np.testing.assert_array_equal(matrix, np.zeros((rows, 3), np.float32), strict=True)


@given(st.lists(st.integers(0, 4), min_size=1, max_size=20))
def test_each_item_is_found_in_its_own_run(sizes):
    expected = np.repeat(np.arange(len(sizes)), sizes)
    found = arrays.run_holding(np.arange(sum(sizes)), arrays.bounds_of(sizes))
    assert found.tolist() == expected.tolist()
