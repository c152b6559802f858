"""Made-up units of words whose true change is known."""

from typing import NamedTuple

import numpy as np

from semshift.methods.change import scores
from semshift.methods.change.estimator import weigh_evidence
from semshift.methods.change.evidence import Evidence
from semshift.methods.change.typical import (
    typical_gaps,
)

DIM = 32


class Word(NamedTuple):
    y: np.ndarray
    w: np.ndarray
    period: np.ndarray


def simulate(random, shifts, sizes):
    """One word's units: bursty, with each period's mean context moved along one axis."""
    period = np.repeat(np.arange(len(sizes)), sizes)
    w = np.sqrt(random.geometric(0.5, len(period))).astype(np.float32)
    means = np.full((len(period), DIM), 0.1)
    means[:, 0] += np.array(shifts)[period]
    noise = random.normal(size=(len(period), DIM)) * np.linspace(0.05, 0.25, DIM)
    y = w[:, None] * means + noise
    return Word(y.astype(np.float32), w, period)


def evidence_of(words, periods):
    each = [weigh_evidence(*word, periods, seed) for seed, word in enumerate(words)]
    return Evidence(
        products=np.stack([evidence.products for evidence in each]),
        totals=np.stack([evidence.totals for evidence in each]),
        summary=np.stack([evidence.summary for evidence in each]),
    )


def overall(evidence):
    gaps = scores.gaps_of(evidence)
    return scores.score_overall(evidence, gaps, typical_gaps(gaps))
