from typing import NamedTuple

import numpy as np
import pytest


class Blobs(NamedTuple):
    points: np.ndarray
    labels: np.ndarray


@pytest.fixture(scope="module")
def blobs():
    """Six hundred points in eight clear clusters."""
    random = np.random.default_rng(0)
    labels = random.integers(0, 8, 600)
    centres = 2 * random.normal(size=(8, 20))
    return Blobs(centres[labels] + random.normal(size=(600, 20)), labels)
