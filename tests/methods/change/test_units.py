from itertools import takewhile

import numpy as np
import pytest

from semshift.methods.change.units import Units, unit_vectors
from semshift.methods.vectors.cooccurrence import BREAK

WORD = 2
WINDOW = 3
ROW_OF = np.array([-1, 0, 1, 2, -1, 3, 4, 5, -1], np.int32)


def slow_usages(document, contexts):
    usages = []
    for position in np.flatnonzero(document == WORD):
        leftwards = document[:position][::-1]
        rightwards = document[position + 1 :]
        near = []
        for side in (leftwards, rightwards):
            near.extend(takewhile(lambda word: word != BREAK, side[:WINDOW]))
        rows = [ROW_OF[word] for word in near if ROW_OF[word] >= 0]
        if rows:
            total = contexts[rows].sum(axis=0)
            usages.append(total / np.linalg.norm(total))
    return usages


@pytest.mark.parametrize("padding", [0, 24], ids=["as built", "padded with zeros, as older studies are"])
def test_unit_vectors_equal_a_plain_loop(padding):
    random = np.random.default_rng(0)
    tokens = random.integers(0, 9, 400).astype(np.int32)
    contexts = np.pad(random.normal(size=(6, 40)), ((0, 0), (0, padding))).astype(np.float32)
    starts = np.array([0, 3, 90, 91, 250])
    stops = np.array([3, 90, 91, 250, 400])
    units = Units(starts, stops, np.array([0, 1, 0, -1, 1], np.int16), starts, stops)

    expected = {}
    for unit in np.flatnonzero(units.period >= 0):
        usages = slow_usages(tokens[starts[unit] : stops[unit]], contexts)
        if usages:
            expected[unit] = usages
    counts = np.array([len(usages) for usages in expected.values()])
    sums = np.array([np.sum(usages, axis=0) for usages in expected.values()])

    positions = np.flatnonzero(tokens == WORD)
    y, w, indices = unit_vectors(tokens, positions, units, np.ones(2), ROW_OF, contexts, WINDOW)
    assert indices.tolist() == list(expected)
    np.testing.assert_allclose(w**2, counts, rtol=1e-5)
    np.testing.assert_allclose(y, sums / np.sqrt(counts)[:, None], atol=1e-5)
