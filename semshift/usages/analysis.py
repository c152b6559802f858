"""From a word's sampled usages to all that is stored about them."""

from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from semshift.methods.arrays import Array
from semshift.methods.clustering.layout import tsne
from semshift.methods.usage import sus
from semshift.methods.usage.senses import propose_senses
from semshift.store.records import Usages


class Sample(NamedTuple):
    """A word's usages in one period."""

    positions: Array
    vectors: Array  # centred


class _Cells(NamedTuple):
    """The filled cells of transport plans."""

    pair: Array
    old: Array
    new: Array
    mass: Array


def _plan_cells(vectors: dict[int, Array], pairs: list[tuple[int, int]]) -> _Cells:
    plans = []
    for pair, (earlier, later) in enumerate(pairs):
        plan = sus.shift_between(vectors[earlier], vectors[later]).plan
        old, new = np.nonzero(plan)
        plans.append(_Cells(np.full(len(old), pair), old, new, plan[old, new]))
    return _Cells(*map(np.concatenate, zip(*plans, strict=True)))


def _distances(vectors: dict[int, Array], periods: int) -> Array:
    distances = np.full((periods, periods), np.nan, np.float32)
    for period in vectors:
        distances[period, period] = 0
    for earlier, later in combinations(vectors, 2):
        distance = sus.excess_cost(vectors[earlier], vectors[later])
        distances[earlier, later] = distance
        distances[later, earlier] = distance
    return distances


def analyse_usages(samples: dict[int, Sample], periods: int, seed: int) -> Usages:
    """`samples` is by period, in order. Plans are kept for neighbours, and for the first and the last."""
    vectors = {period: sample.vectors.astype(np.float32) for period, sample in samples.items()}
    stacked = np.concatenate(list(vectors.values()))
    sizes = [len(sample.positions) for sample in samples.values()]
    first = min(samples)
    last = max(samples)
    pairs = list(dict.fromkeys([*pairwise(samples), (first, last)]))
    cells = _plan_cells(vectors, pairs)
    scores = sus.word_scores(vectors[first], vectors[last])
    return Usages(
        positions=np.concatenate([sample.positions for sample in samples.values()]),
        period=np.repeat(list(samples), sizes).astype(np.int16),
        vectors=stacked.astype(np.float16),
        layout=tsne(stacked, seed=seed),
        sense=propose_senses(stacked, seed).astype(np.int8),
        pairs=np.array(pairs),
        cell_pair=cells.pair.astype(np.int32),
        cell_old=cells.old.astype(np.int32),
        cell_new=cells.new.astype(np.int32),
        cell_mass=cells.mass,
        distances=_distances(vectors, periods),
        scores=np.array([scores[name] for name in sus.SCORES]),
    )
