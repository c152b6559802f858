import numpy as np
import pytest

from semshift.methods.change.shapes import SHAPES, classify_shapes


@pytest.mark.parametrize(
    ("states", "shape"),
    [
        ([0, 1], "step"),
        ([0, 0, 0, 1, 1, 1, 1, 1], "step"),
        ([0, np.nan, 0, np.nan, np.nan, 1, 1, 1], "step"),
        (range(8), "drift"),
        ([0, 0, 0, 1, 1, 0, 0, 0], "spike"),
        ([0, 1, 0, 0, 1, 0, 1, 0], "recurring"),
    ],
)
def test_shapes_are_named(states, shape):
    gaps = np.subtract.outer(states, states) ** 2.0
    weights = np.isfinite(gaps).astype(float)
    np.fill_diagonal(weights, 0)
    [found] = classify_shapes(gaps[None], weights[None])
    assert SHAPES[found] == shape
