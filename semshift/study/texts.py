"""Finding words in the corpus. Every count and every line comes from here."""

import difflib
from bisect import bisect_left
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from semshift.corpus.tokens.spelling import Speller, normalise, without_accents
from semshift.errors import UnknownWordError
from semshift.methods.arrays import Array, bounds_of, runs_of
from semshift.methods.positions import positions_of, uses_by_document
from semshift.methods.vectors.cooccurrence import BREAK
from semshift.store.published import Published
from semshift.store.records import Documents, Index, Stream
from semshift.study.fields import Fields

_SUGGESTED_FROM = 60_000


class Texts:
    def __init__(self, published: Published) -> None:
        self._published = published
        self.stream, self.documents = published.part(Stream), published.part(Documents)
        self.speller = Speller(published.settings, published.manifest.tokenizer, published.manifest.language)
        self.fields = Fields(self.documents)
        self._counts = lru_cache(maxsize=256)(self._count)
        self.labels = [period.label for period in published.manifest.periods]

    def words(self, numbers: Array) -> list[str]:
        return self.stream.vocabulary["word"].take(numbers).to_pylist()

    def lookup(self, typed: str) -> int | None:
        """The number of the word, however its case and accents were typed."""
        words = self.stream.vocabulary["word"]
        for word in (typed.strip(), self.speller.typed(typed), normalise(typed.strip())):
            number = bisect_left(words, word, key=lambda scalar: scalar.as_py())
            if word and number < len(words) and words[number].as_py() == word:
                return number
        return None

    def occur(self, words: list[str]) -> list[bool]:
        vocabulary, wanted = self.stream.vocabulary["word"], pa.array(words, pa.string())
        present = set(vocabulary.filter(pc.is_in(vocabulary, wanted)).to_pylist())
        return [word in present for word in words]

    def number(self, typed: str) -> int:
        if (number := self.lookup(typed)) is None:
            raise UnknownWordError(typed, self.suggest(typed))
        return number

    @cached_property
    def _commonest(self) -> list[tuple[str, str]]:
        counts = np.asarray(self.stream.vocabulary["count"])
        words = self.words(np.argsort(-counts, kind="stable")[:_SUGGESTED_FROM])
        return [
            (word, word.lower() if word.isascii() else without_accents(word.lower()))
            for word in words
            if word
        ]

    def complete(self, typed: str, count: int = 8) -> list[str]:
        """The commonest words that begin so, accents aside; an exact match first."""
        prefix = without_accents(normalise(typed.strip()))
        found = [(plain != prefix, word) for word, plain in self._commonest if plain.startswith(prefix)]
        return [word for _, word in sorted(found, key=lambda pair: pair[0])[:count]]

    def suggest(self, typed: str, count: int = 5) -> list[str]:
        wanted = without_accents(normalise(typed.strip()[:60]))
        near = {
            plain: word
            for word, plain in reversed(self._commonest)
            if abs(len(plain) - len(wanted)) < 3 and (plain[:1] == wanted[:1] or plain[1:3] == wanted[1:3])
        }
        close = [near[plain] for plain in difflib.get_close_matches(wanted, near, count, 0.7)]
        return list(dict.fromkeys(close + self.complete(typed)))[:count]

    def positions(self, number: int) -> Array:
        index = self._published.part(Index)
        return positions_of(number, index.starts, index.positions, index.edges)

    def document_of(self, positions: Array) -> Array:
        return np.searchsorted(self.stream.offsets, positions, side="right") - 1

    def uses(self, number: int, period: int | None = None, *, repeats: bool = True) -> Array:
        """The word's positions in one period or in all, in order of date."""
        positions = self.positions(number)
        documents, uses = uses_by_document(positions, self.stream.offsets)
        placed = self.documents.period[documents]
        kept = np.flatnonzero(
            (placed >= 0 if period is None else placed == period)
            & (repeats | (self.documents.original[documents] < 0))
        )
        kept = kept[np.argsort(self.documents.days[documents[kept], 0], kind="stable")]
        return positions[runs_of(bounds_of(uses)[kept], uses[kept])]

    def by_period(self, documents: Array, weights: Array | None = None) -> Array:
        return np.bincount(self.documents.period[documents] + 1, weights, len(self.labels) + 1)[1:].astype(
            np.int64
        )

    @cached_property
    def period_tokens(self) -> Array:
        return self.by_period(np.arange(len(self.documents.period)), self.documents.tokens)

    @cached_property
    def _period_documents(self) -> Array:
        return self.by_period(np.arange(len(self.documents.period)))

    def period_sizes(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"period": self.labels, "documents": self._period_documents, "tokens": self.period_tokens}
        )

    def _count(self, number: int) -> tuple[Array, Array]:
        documents, uses = uses_by_document(self.positions(number), self.stream.offsets)
        return self.by_period(documents, uses), self.by_period(documents)

    def frequency(self, number: int) -> pd.DataFrame:
        counts, documents = self._counts(number)
        per_million = 1e6 * counts / np.where(self.period_tokens > 0, self.period_tokens, np.nan)
        return pd.DataFrame(
            {
                "period": self.labels,
                "count": counts,
                "documents": documents,
                "per_million": per_million,
            }
        )

    def around(self, positions: Array, reach: int) -> list[tuple[str, ...]]:
        """The words within `reach` of each position, in its own document."""
        documents, steps = self.document_of(positions), np.r_[-reach:0, 1 : reach + 1]
        places = positions[:, None] + steps
        inside = (places >= self.stream.offsets[documents, None]) & (
            places < self.stream.offsets[documents + 1, None]
        )
        numbers = np.where(inside, self.stream.tokens[places * inside], BREAK)
        words = self.words(numbers.ravel())
        return [tuple(filter(None, words[at : at + len(steps)])) for at in range(0, len(words), len(steps))]

    def table(self) -> pd.DataFrame:
        documents = self.documents
        frame = documents.table.to_pandas()
        frame.insert(2, "period", pd.Series(self.labels).reindex(documents.period).array)
        frame.insert(3, "tokens", documents.tokens)
        frame["duplicate_of"] = frame["id"].reindex(documents.original).array
        frame["reason"] = frame["reason"].where(frame["reason"] != "")
        metadata = documents.metadata.to_pandas()
        return frame.join(metadata.rename(columns=lambda name: name + "_metadata" * (name in frame)))
