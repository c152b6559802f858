"""The analysed words, and the periods in which each has enough uses."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from semshift.errors import TooLittleDataError
from semshift.index.occurrences import Occurrences
from semshift.index.words import Words
from semshift.methods.arrays import Array
from semshift.store.build import Build
from semshift.store.records import Lexicon
from semshift.wording import counted


class Vocabulary:
    def __init__(self, build: Build, words: Words, occurrences: Occurrences) -> None:
        self._build = build
        self._words = words
        self._occurrences = occurrences

    @property
    def lexicon(self) -> Lexicon:
        return self._build.part(Lexicon)

    @cached_property
    def contexts(self) -> Array:
        """The word of each row. The analysed ones come first."""
        return np.array(self._words.spell(self.lexicon.numbers), object)

    @cached_property
    def rows(self) -> dict[str, int]:
        """Of the analysed words."""
        analysed = self.contexts[: len(self.lexicon.known)].tolist()
        return {word: row for row, word in enumerate(analysed)}

    def find(self, typed: str) -> str:
        if typed in self.rows:
            return typed
        return self._words.word(self._words.number(typed))

    def screen(self, typed: Iterable[str]) -> dict[str, list[str]]:
        spelt = (word if word in self.rows else self._words.speller.typed(word) for word in typed)
        words = list(dict.fromkeys(spelt))
        occurring = self._words.occurring(words)
        kinds: dict[str, list[str]] = {"analysed": [], "too rare": [], "absent": []}
        for word in words:
            if word in self.rows:
                kinds["analysed"].append(word)
            elif word in occurring:
                kinds["too rare"].append(word)
            else:
                kinds["absent"].append(word)
        return kinds

    def row(self, typed: str) -> int:
        word = self.find(typed)
        if word in self.rows:
            return self.rows[word]
        settings = self._build.settings
        counts = self._occurrences.frequency(self._words.number(word))["count"]
        where = "every period" if settings.rules.needs_every_period else "two periods"
        raise TooLittleDataError(
            f"“{word}” has too little data to analyse: {counted(counts.sum(), 'use')}, "
            f"and at most {counts.max():,} in a period. "
            f"A word needs {settings.min_count} in {where}, and must not be a number or a stop word. "
            "To include it, build with a lower --min-count."
        )

    def require_known(self, row: int, period: int) -> None:
        known = self.lexicon.known[row]
        if known[period]:
            return
        labels = np.array(self._build.manifest.labels)
        raise TooLittleDataError(
            f"“{self.contexts[row]}” has too few uses in {labels[period]}: "
            f"{self.lexicon.counts[row, period]}, where it needs {self._build.settings.min_count}. "
            f"Choose from {', '.join(labels[known])}."
        )
