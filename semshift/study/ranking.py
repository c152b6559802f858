"""The order of the ranking, over all periods or between two."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd

from semshift.errors import SemshiftError
from semshift.methods.arrays import Array, present, unit_length
from semshift.methods.change.scores import score_between
from semshift.store.published import Published
from semshift.store.records import Change, Lexicon, Vectors

LEVEL = 0.05
"""The false-discovery rate below which a change is taken as real."""
COLUMNS = ["word", "score", "low", "high", "p", "q", "change_at", "shape", "count", "cluster"]
COLUMNS += ["typical", "name", "minor", "few_documents"]
_CAUTION = 1.5
"""In margins of the interval: among thousands of words, the top is full of lucky rare ones."""
FLAGS = {"name": "probable name", "minor": "minor word", "few_documents": "few documents"}


def flags_of(row: Mapping[str, Any]) -> str:
    return ", ".join(label for column, label in FLAGS.items() if row[column])


def stands_out(low: Array, q: Array, typical: Array) -> Array:
    """Surely changed, and surely by more than the typical word. In real text nearly all drift."""
    return (q < LEVEL) & (low > typical)


def best_first(table: pd.DataFrame) -> pd.DataFrame:
    """The words that stand out, by a cautious bound on how far they pass the typical word, with
    names and minor words after the others. Then the others that surely changed, and last the rest, by p."""
    low, q, typical, score = (table[name].to_numpy() for name in ("low", "q", "typical", "score"))
    if np.isnan(low).all():
        return table.iloc[np.argsort(-score, kind="stable")]
    outstanding = stands_out(low, q, typical)
    ordinary = outstanding & ~(table["name"] | table["minor"]).to_numpy()
    excess, margin = score - typical, score - low
    merit = np.where(q < LEVEL, excess - _CAUTION * margin, -table["p"])
    return table.iloc[np.lexsort((-merit, ~(q < LEVEL), ~outstanding, ~ordinary))]


def select(
    table: pd.DataFrame,
    *,
    fewest: int = 0,
    shape: str = "",
    names: str = "",
    q: float | None = None,
    at: str = "",
    words: Collection[str] | None = None,
    broad: bool = False,
) -> pd.DataFrame:
    """Filter a ranking. `names` is "without" or "only"; `broad` drops changes that a few documents carry."""
    kept = table["count"] >= fewest
    if shape:
        kept &= table["shape"] == shape
    if names:
        kept &= table["name"] == (names == "only")
    if q:
        kept &= table["q"] < q
    if at:
        kept &= (table["change_at"] == at) & (table["shape"] != "stable")
    if words is not None:
        kept &= table["word"].isin(words)
    return table[kept & ~(table["few_documents"] & broad)]


def between_periods(published: Published, table: pd.DataFrame, a: range, b: range) -> pd.DataFrame:
    """Score again between two runs of periods. Shape and date still describe the whole span."""
    if set(a) & set(b):
        raise SemshiftError("The two sides share a period. Choose two that do not overlap.")
    lexicon = published.part(Lexicon)
    table = table.assign(count=lexicon.counts[: len(table), [*a, *b]].sum(axis=1))
    sides = [slice(side.start, side.stop) for side in (a, b)]
    if published.has(Change):
        return table.assign(**score_between(published.part(Change).evidence(), sides)._asdict())
    early, late = (unit_length(published.part(Vectors).vectors[:, side]) for side in sides)
    pairs = present(early).sum(axis=1) * present(late).sum(axis=1)
    cosines = np.einsum("wd,wd->w", early.sum(axis=1), late.sum(axis=1), dtype=float)
    return table.assign(score=1 - cosines / np.where(pairs, pairs, np.nan))


def starters(table: pd.DataFrame, periods_known: Array, count: int = 6) -> list[str]:
    """High-ranked, ordinary words with a nearly whole heatmap, that changed at different times."""
    plain = table[
        ~(table["name"] | table["minor"] | table["few_documents"])
        & (periods_known >= 0.75 * periods_known.max())
    ]
    top = (plain if len(plain) else table)[: 2 * count]
    top = top[~top["word"].str[:3].duplicated()]  # not both "ending" and "ended"
    turns = top.groupby(top["change_at"].fillna("")).cumcount()
    return top["word"].iloc[np.argsort(turns.to_numpy(), kind="stable")][:count].tolist()
