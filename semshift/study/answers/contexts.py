"""Which context words a word gained and lost between two periods."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from semshift.methods.arrays import Array
from semshift.methods.vectors.cooccurrence import ppmi
from semshift.store.records import Counts

_FEWEST_PAIRS = 3
_LEAST_DELTA = 0.5
_LEAST_SURPLUS = 0.5


class _Company(NamedTuple):
    """A word's row in one period, with a value for each context word."""

    pairs: Array
    ppmi: Array


class LeadingContexts(NamedTuple):
    fading: pd.DataFrame
    rising: pd.DataFrame


def _company(counts: Counts, row: int) -> _Company:
    pairs = counts.row(row)
    association = ppmi(pairs, counts.shares, np.ones(1, bool), row)
    return _Company(pairs.toarray()[0].astype(float), association.toarray()[0].astype(float))


def _support(earlier: _Company, later: _Company) -> Array:
    """support = delta sqrt(the pairs on the higher side - those that the other side predicts).

    It is zero where the pairs are few or the difference is slight.
    """
    delta = later.ppmi - earlier.ppmi
    growth = max(later.pairs.sum(), 1) / max(earlier.pairs.sum(), 1)
    rises = delta > 0
    seen = np.where(rises, later.pairs, earlier.pairs)
    predicted = np.where(rises, (earlier.pairs + 1) * growth, (later.pairs + 1) / growth)
    is_supported = (seen >= _FEWEST_PAIRS) & (np.abs(delta) >= _LEAST_DELTA)
    surplus = np.where(is_supported, np.maximum(seen - predicted, _LEAST_SURPLUS), 0)
    return delta * np.sqrt(surplus)


def _merit(raw: bool) -> str:
    """The column to order by. PPMI alone is highest for a rare word met once."""
    return "delta" if raw else "support"


def context_change(a: Counts, b: Counts, row: int, words: Array, *, raw: bool) -> pd.DataFrame:
    """The contexts that rise in `b` come first, and those that fade come last."""
    earlier = _company(a, row)
    later = _company(b, row)
    columns = {
        "context": words,
        "ppmi_a": earlier.ppmi,
        "ppmi_b": later.ppmi,
        "delta": later.ppmi - earlier.ppmi,
        "count_a": earlier.pairs.astype(np.int64),
        "count_b": later.pairs.astype(np.int64),
        "support": _support(earlier, later),
    }
    met = np.flatnonzero(earlier.pairs + later.pairs)
    order = met[np.lexsort((-columns["delta"][met], -columns[_merit(raw)][met]))]
    return pd.DataFrame({name: values[order] for name, values in columns.items()})


def leading_contexts(change: pd.DataFrame, count: int, *, raw: bool) -> LeadingContexts:
    """The two ends of a `context_change`."""
    merit = change[_merit(raw)].to_numpy()
    fading = change[::-1][: min(count, np.count_nonzero(merit < 0))]
    rising = change[: min(count, np.count_nonzero(merit > 0))]
    return LeadingContexts(fading, rising)
