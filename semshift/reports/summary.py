"""A word's story in a few sentences, put together from its numbers."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from semshift.rankings.order import LEVEL
from semshift.reports.labels import SMALLEST_Q, q_text

_SHAPES = {
    "step": "changed in one step, {}",
    "drift": "drifted gradually, most clearly {}",
    "spike": "changed for a time and then came back, with its sharpest turn {}",
    "recurring": "moved away and back more than once, most sharply {}",
}


class Mention(NamedTuple):
    """A context word in a sentence."""

    word: str
    period: str
    trend: str
    """Either "fading" or "rising"."""


def _listing(words: list[str], period: str, trend: str) -> list[str | Mention]:
    parts: list[str | Mention] = []
    for word in words:
        if parts:
            parts.append(", ")
        parts.append(Mention(word, period, trend))
    return [*parts, f" ({period})"]


@dataclass(frozen=True)
class Summary:
    text: str
    """When the word changed, in what shape, and how surely."""
    pair: tuple[str, str]
    """The two periods that show it best."""
    contexts: tuple[list[str], list[str]]
    """Those that faded between them, and those that rose."""
    sentences: pd.DataFrame
    """One typical of each period, as `Lines.page` gives them."""

    @property
    def movement_parts(self) -> list[str | Mention]:
        """`movement`, in pieces, so that a page can make links of its context words."""
        fading, rising = self.contexts
        earlier, later = self.pair
        if not (fading and rising):
            return []
        return [
            "Its contexts moved from ",
            *_listing(fading, earlier, "fading"),
            " to ",
            *_listing(rising, later, "rising"),
            ".",
        ]

    @property
    def movement(self) -> str:
        return "".join(part.word if isinstance(part, Mention) else part for part in self.movement_parts)


def _sureness(q: float) -> str:
    if q < SMALLEST_Q:
        return "almost certainly"
    if q < 0.01:
        return "very probably"
    return "probably"


def _finding(result: Mapping[str, Any], gap_from: str | None) -> str:
    contexts = f"contexts of “{result['word']}”"
    if result["shape"] != "stable":
        period = result["change_at"]
        when = f"somewhere between {gap_from} and {period}" if gap_from else f"in {period}"
        return f"The {contexts} {_sureness(result['q'])} {_SHAPES[result['shape']].format(when)}."
    if result["q"] < LEVEL:
        return f"The {contexts} moved, but not surely more than the typical word's."
    return f"There is no sure sign that the {contexts} changed."


def _numbers(result: Mapping[str, Any]) -> str:
    q = q_text(result["q"])
    sureness = f"q {q}" if result["q"] < SMALLEST_Q else f"q = {q}"
    return (
        f"Its score is {result['score']:.3f} (95% interval {result['low']:.3f} to {result['high']:.3f}; "
        f"{sureness}), against {result['typical']:.3f} for the typical word."
    )


def describe_distance(result: Mapping[str, Any]) -> str:
    """Of a row of a ranking that has only scores."""
    return (
        f"“{result['word']}” has a mean distance of {result['score']:.3f} between its periods. "
        "The published method gives no test, date or shape."
    )


def describe_test(result: Mapping[str, Any], gap_from: str | None) -> str:
    """Of a row of a ranking with tests. `gap_from` is the last known period, if blank ones follow it."""
    if math.isnan(result["score"]):
        return f"“{result['word']}” is in too few separate documents to test."
    sentences = [_finding(result, gap_from), _numbers(result)]
    if result["few_documents"]:
        sentences.append("A few documents carry half of it.")
    if result["name"]:
        sentences.append("It is probably a name.")
    return " ".join(sentences)
