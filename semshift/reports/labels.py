"""What numbers, flags and cut sentences are called and look like, on every page and command."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from semshift.corpus.tokens.sentences import REACH

SMALLEST_Q = 0.001
FLAGS = {"name": "probable name", "minor": "minor word", "few_documents": "few documents"}
_PROBABLY_CUT = REACH - 40


class ScoreLabel(NamedTuple):
    title: str
    short: str
    """For a narrow column."""


USAGE_SCORES = {
    "usage_change": ScoreLabel("Usage change", "Usages"),
    "f_sus": ScoreLabel("f_SUS", "f_SUS"),
    "g_sus": ScoreLabel("g_SUS", "g_SUS"),
    "apd": ScoreLabel("APD", "APD"),
    "balanced": ScoreLabel("Balanced cost", "Balanced"),
    "ldr": ScoreLabel("LDR", "LDR"),
}


def flags_of(row: Mapping[str, Any]) -> str:
    """Of a row of the ranking."""
    return ", ".join(label for column, label in FLAGS.items() if row[column])


def shown_dates(ranking: pd.DataFrame) -> pd.Series:
    """`change_at`, but none for a stable word."""
    return ranking["change_at"].where(ranking["shape"] != "stable")


def q_text(q: float) -> str:
    if math.isnan(q):
        return ""
    if q < SMALLEST_Q:
        return f"< {SMALLEST_Q}"
    return f"{q:.3f}"


def opened(left: str) -> str:
    """Mark a sentence that was too long to quote from its start."""
    if len(left) > _PROBABLY_CUT and not left[0].isupper():
        return "… " + left
    return left


def closed(right: str) -> str:
    """Mark a sentence that was too long to quote to its end."""
    if len(right) > _PROBABLY_CUT and right[-1].isalnum():
        return right + " …"
    return right
