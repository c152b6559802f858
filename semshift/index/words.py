"""Every word of the corpus, found however it was typed."""

import difflib
from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semshift.corpus.tokens.spelling import Speller, normalise, without_accents
from semshift.errors import UnknownWordError
from semshift.methods.arrays import Array
from semshift.store.build import Build
from semshift.store.records import Stream

_SUGGESTED_FROM = 60_000
_LONGEST_TYPED = 60
_LEAST_LIKENESS = 0.7


class _Spelling(NamedTuple):
    word: str
    plain: str
    """In lower case, without accents."""


def _plain(word: str) -> str:
    word = word.lower()
    return word if word.isascii() else without_accents(word)


def _might_be_alike(word: str, other: str) -> bool:
    """A quick sieve, since difflib is slow."""
    return abs(len(word) - len(other)) < 3 and (word[:1] == other[:1] or word[1:3] == other[1:3])


class Words:
    def __init__(self, build: Build) -> None:
        self._table = build.part(Stream).vocabulary
        self.speller = Speller(build.settings, build.manifest.tokenizer, build.manifest.language)

    def __len__(self) -> int:
        return len(self._table)

    def spell(self, numbers: Array) -> list[str]:
        return self._table["word"].take(numbers).to_pylist()

    def word(self, number: int) -> str:
        return self._table["word"][number].as_py()

    def count(self, number: int) -> int:
        """Its uses, also in documents that were set aside."""
        return self._table["count"][number].as_py()

    def lookup(self, typed: str) -> int | None:
        """The number of the word, however its case and accents were typed."""
        for word in (typed.strip(), self.speller.typed(typed), normalise(typed.strip())):
            number = bisect_left(range(len(self)), word, key=self.word)
            if word and number < len(self) and self.word(number) == word:
                return number
        return None

    def number(self, typed: str) -> int:
        number = self.lookup(typed)
        if number is None:
            raise UnknownWordError(typed, self.suggest(typed))
        return number

    def occurring(self, words: list[str]) -> set[str]:
        """Those of these words, spelt as the study does, that the corpus holds."""
        column = self._table["word"]
        return set(column.filter(pc.is_in(column, pa.array(words, pa.string()))).to_pylist())

    @cached_property
    def _commonest(self) -> list[_Spelling]:
        counts = np.asarray(self._table["count"])
        words = self.spell(np.argsort(-counts, kind="stable")[:_SUGGESTED_FROM])
        return [_Spelling(word, _plain(word)) for word in words if word]

    def complete(self, typed: str, count: int = 8) -> list[str]:
        """The commonest words that begin so, accents aside; an exact match first."""
        prefix = without_accents(normalise(typed.strip()))
        found = [spelling for spelling in self._commonest if spelling.plain.startswith(prefix)]
        found.sort(key=lambda spelling: spelling.plain != prefix)
        return [spelling.word for spelling in found[:count]]

    def suggest(self, typed: str, count: int = 5) -> list[str]:
        wanted = without_accents(normalise(typed.strip()[:_LONGEST_TYPED]))
        # From the rarest up, so that the commonest word with each plain spelling is the one left.
        word_of = {plain: word for word, plain in reversed(self._commonest) if _might_be_alike(plain, wanted)}
        closest = difflib.get_close_matches(wanted, word_of, count, _LEAST_LIKENESS)
        suggestions = [word_of[plain] for plain in closest] + self.complete(typed)
        return list(dict.fromkeys(suggestions))[:count]
