"""A word's story in a few sentences, put together from its numbers."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from semshift.corpus.tokens.minor_words import is_minor
from semshift.errors import SemshiftError
from semshift.methods.arrays import Array
from semshift.study.ranking import LEVEL

if TYPE_CHECKING:
    from semshift.study.study import Study

_NAMED, _WEIGHED = 4, 30
_MOST_TRIED, _SHORTLIST = 400, 6
_SHAPES = {
    "step": "changed in one step, {}",
    "drift": "drifted gradually, most clearly {}",
    "spike": "changed for a time and then came back, with its sharpest turn {}",
    "recurring": "moved away and back more than once, most sharply {}",
}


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
    def movement(self) -> str:
        sides = [
            f"{', '.join(words)} ({period})" for words, period in zip(self.contexts, self.pair, strict=True)
        ]
        return f"Its contexts moved from {sides[0]} to {sides[1]}." if all(self.contexts) else ""


def q_text(q: float) -> str:
    return "" if q != q else "< 0.001" if q < 0.001 else f"{q:.3f}"


def _when(study: "Study", row: dict[str, Any]) -> str:
    """A change across blank periods cannot be dated more closely than the gap."""
    cut = study.periods.index(row["change_at"])
    before = np.flatnonzero(np.isfinite(np.diag(study.distances(row["word"]))[:cut]))[-1]
    return (
        f"in {row['change_at']}"
        if before == cut - 1
        else f"somewhere between {study.periods[before]} and {row['change_at']}"
    )


def _verdict(study: "Study", row: dict[str, Any]) -> str:
    word = f"“{row['word']}”"
    if study.kind == "paper":
        return (
            f"{word} has a mean distance of {row['score']:.3f} between its periods. "
            "The published method gives no test, date or shape."
        )
    if np.isnan(row["score"]):
        return f"{word} is in too few separate documents to test."
    q = "q " + q_text(row["q"]) if row["q"] < 0.001 else f"q = {q_text(row['q'])}"
    numbers = (
        f"Its score is {row['score']:.3f} (95% interval {row['low']:.3f} to {row['high']:.3f}; {q}), against "
        f"{row['typical']:.3f} for the typical word."
    )
    if row["shape"] != "stable":
        how = "almost certainly" if row["q"] < 0.001 else "very probably" if row["q"] < 0.01 else "probably"
        opening = f"The contexts of {word} {how} {_SHAPES[row['shape']].format(_when(study, row))}."
    elif row["q"] < LEVEL:
        opening = f"The contexts of {word} moved, but not surely more than the typical word's."
    else:
        opening = f"There is no sure sign that the contexts of {word} changed."
    cautions = (
        " A few documents carry half of it." * row["few_documents"] + " It is probably a name." * row["name"]
    )
    return f"{opening} {numbers}{cautions}"


def _telling_pair(study: "Study", row: dict[str, Any]) -> tuple[str, str]:
    """The two periods that surely differ most; for a lasting change, one on each side of it."""
    if pd.isna(row["shape"]) or row["shape"] == "stable":
        return study.pair_of(row["word"])
    noise, time = (
        1 / np.maximum(study.frequency(row["word"])["documents"].to_numpy(), 1),
        np.arange(len(study.periods)),
    )
    merits, cut = study.distances(row["word"]) - noise - noise[:, None], study.periods.index(row["change_at"])
    allowed = (
        (time[:, None] < cut) & (time >= cut) if row["shape"] in ("step", "drift") else time[:, None] < time
    )
    a, b = np.unravel_index(np.nanargmax(np.where(allowed, merits, np.nan)), merits.shape)
    return study.periods[a], study.periods[b]


def _typical_use(study: "Study", word: str, period: str, contexts: pd.DataFrame) -> Array:
    """Of the uses that stand among the period's own contexts, the one that is easiest to read."""
    uses = study.texts.uses(study.texts.number(word), study.period_index(period))
    uses = uses[:: len(uses) // _MOST_TRIED + 1]
    weights = dict(zip(contexts["context"].tolist(), contexts["support"].abs() ** 0.5, strict=True))
    merits = [
        sum(weights.get(near, 0) for near in set(around))
        for around in study.texts.around(uses, study.settings.window)
    ]
    best = uses[np.argsort(np.negative(merits), kind="stable")[:_SHORTLIST]]
    lines = study.quoter.sentences(best)
    lengths = np.array([len(left + right) for left, right in zip(lines["left"], lines["right"], strict=True)])
    return best[[np.argmin(np.abs(np.log((lengths + 1) / 130)) + 0.1 * np.arange(len(best)))]]


def summarise(study: "Study", word: str) -> Summary:
    row = study.result(word)
    text, pair = _verdict(study, row), _telling_pair(study, row)
    try:
        sides = study.leading_contexts(word, *pair, count=_WEIGHED, raw=False)
    except SemshiftError:  # a study of vectors alone
        return Summary(text, pair, ([], []), study.quoter.sentences(np.zeros(0, np.int64)))
    fading, rising = (
        [own for own in side["context"].tolist() if not is_minor(own, study.manifest.language, 0)][:_NAMED]
        for side in sides
    )
    uses = [_typical_use(study, word, period, side) for period, side in zip(pair, sides, strict=True)]
    return Summary(text, pair, (fading, rising), study.quoter.sentences(np.concatenate(uses)))
