"""Choosing the periods, the contexts and the sentences that show a word's change best."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from semshift.corpus.tokens.minor_words import is_minor
from semshift.index.index import Index
from semshift.methods.arrays import Array

WEIGHED = 30
"""The contexts on each side by which a typical sentence is chosen."""
_NAMED = 4
_MOST_TRIED = 400
_SHORTLIST = 6
_EASIEST_LENGTH = 130
_COST_OF_A_PLACE = 0.1


def has_changed(result: Mapping[str, Any]) -> bool:
    """Of a row of the ranking."""
    return pd.notna(result["shape"]) and result["shape"] != "stable"


def gap_before(result: Mapping[str, Any], distances: Array, labels: list[str]) -> str | None:
    """The last period before the change in which the word is known, if blank ones lie between."""
    cut = labels.index(result["change_at"])
    last_known = np.flatnonzero(np.isfinite(np.diag(distances)[:cut]))[-1]
    return labels[last_known] if last_known < cut - 1 else None


def telling_pair(
    result: Mapping[str, Any], distances: Array, documents: Array, labels: list[str]
) -> tuple[str, str]:
    """The two periods that surely differ most; for a lasting change, one on each side of it.

    merit(s, t) = distance(s, t) - 1 / documents(s) - 1 / documents(t)
    """
    noise = 1 / np.maximum(documents, 1)
    merits = distances - noise - noise[:, None]
    time = np.arange(len(labels))
    if result["shape"] in ("step", "drift"):
        cut = labels.index(result["change_at"])
        allowed = np.outer(time < cut, time >= cut)
    else:
        allowed = np.less.outer(time, time)
    earlier, later = np.unravel_index(np.nanargmax(np.where(allowed, merits, np.nan)), merits.shape)
    return labels[earlier], labels[later]


def named_contexts(contexts: pd.DataFrame, language: str) -> list[str]:
    words = [word for word in contexts["context"].tolist() if not is_minor(word, language, 0)]
    return words[:_NAMED]


def typical_use(index: Index, word: str, period: str, contexts: pd.DataFrame) -> int:
    """Of the uses that stand among the period's leading contexts, the position of the easiest to read."""
    uses = index.occurrences.by_date(index.words.number(word), index.calendar.period(period))
    uses = uses[:: len(uses) // _MOST_TRIED + 1]
    weight_of = dict(zip(contexts["context"].tolist(), contexts["support"].abs() ** 0.5, strict=True))
    surroundings = index.occurrences.around(uses, index.build.settings.window)
    merits = np.array([sum(weight_of.get(near, 0) for near in set(around)) for around in surroundings])
    shortlist = uses[np.argsort(-merits, kind="stable")[:_SHORTLIST]]

    lines = index.quoter.sentences(shortlist)
    lengths = (lines["left"] + lines["right"]).str.len().to_numpy()
    awkwardness = np.abs(np.log((lengths + 1) / _EASIEST_LENGTH))
    return int(shortlist[np.argmin(awkwardness + _COST_OF_A_PLACE * np.arange(len(shortlist)))])
