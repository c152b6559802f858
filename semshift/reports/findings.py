"""All that a study can say about one word, for its report."""

from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from semshift.reports.summary import Summary

CONTEXTS = 12
SENTENCES = 5


class ChangeFindings(NamedTuple):
    """Each is as the `Study` call of that name gives it."""

    summary: Summary
    similarity: dict[str, pd.DataFrame]
    """By kind."""
    against_typical: pd.DataFrame
    neighbours_over_time: pd.DataFrame
    word_path: pd.DataFrame
    leading_contexts: tuple[pd.DataFrame, pd.DataFrame] | None
    carriers: pd.DataFrame | None


class UsageFindings(NamedTuple):
    usages: pd.DataFrame
    chance: tuple[float, float]


@dataclass(frozen=True)
class Findings:
    word: str
    pair: tuple[str, str]
    corpus: str
    periods: list[str]
    notices: list[str]
    methods: str
    frequency: pd.DataFrame
    lines: dict[str, pd.DataFrame]
    """The first of each period in the pair."""
    change: ChangeFindings | None
    """None if the word is too rare to analyse."""
    usages: UsageFindings | None
    """None unless they have been analysed."""
