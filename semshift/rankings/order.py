"""The order of a ranking."""

import numpy as np
import pandas as pd

from semshift.methods.arrays import Array

LEVEL = 0.05
"""The false-discovery rate below which a change is taken as real."""
_CAUTION = 1.5
"""In margins of the interval: among thousands of words, the top is full of lucky rare ones."""


def stands_out(low: Array, q: Array, typical: Array) -> Array:
    """Surely changed, and surely by more than the typical word. In real text nearly all drift."""
    return (q < LEVEL) & (low > typical)


def best_first(table: pd.DataFrame) -> pd.DataFrame:
    """Without intervals, by score. With them, in four tiers:

    1. the words that stand out;
    2. the names and minor words that do;
    3. the other words that surely changed;
    4. the rest, by p.

    The first three are ordered by merit = score - typical - 1.5 (score - low).
    """
    score = table["score"].to_numpy()
    low = table["low"].to_numpy()
    if np.isnan(low).all():
        return table.iloc[np.argsort(-score, kind="stable")]

    q = table["q"].to_numpy()
    typical = table["typical"].to_numpy()
    changed = q < LEVEL
    outstanding = stands_out(low, q, typical)
    ordinary = ~(table["name"] | table["minor"]).to_numpy()
    tier = np.select([outstanding & ordinary, outstanding, changed], [1, 2, 3], default=4)
    merit = np.where(changed, score - typical - _CAUTION * (score - low), -table["p"])
    return table.iloc[np.lexsort((-merit, tier))]
