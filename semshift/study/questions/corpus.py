"""Questions about the corpus, its words and their lines."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from semshift.index.index import Index
from semshift.index.lines import Lines, Order, find_lines
from semshift.index.quoting import COLUMNS
from semshift.index.when import Era, When
from semshift.methods.arrays import Array
from semshift.reports import corpus
from semshift.reports.notices import list_notices
from semshift.store.build import Build


class CorpusQuestions:
    def __init__(self, build: Build) -> None:
        self._build = build
        self._index = Index(build)
        self._vocabulary = self._index.vocabulary
        self.path = build.folder.path
        self.manifest = build.manifest
        self.settings = build.settings
        self.build_key = build.key
        """The same for two builds only if they hold the same."""
        self.periods: list[str] = build.manifest.labels
        self.has_texts = build.has_texts
        """False for a study of vectors alone."""

    # The corpus

    @cached_property
    def notices(self) -> list[str]:
        return list_notices(self._index)

    @cached_property
    def report(self) -> corpus.CorpusReport:
        return corpus.corpus_report(self._index)

    def documents(self) -> pd.DataFrame:
        """id, date, period (missing if set aside), tokens, origin, reason, duplicate_of, metadata."""
        return self._index.documents.table()

    def set_aside(self) -> pd.DataFrame:
        """origin, date, reason, of every document that is in no period."""
        return corpus.set_aside(self._index).to_pandas()

    def period_sizes(self) -> pd.DataFrame:
        """period, documents, tokens."""
        return self._index.documents.period_sizes()

    def other_periods(self, periods: str) -> pd.DataFrame:
        """period, documents, tokens: what a build with this `periods` setting would have."""
        return corpus.other_periods(self._index, periods)

    def period_index(self, when: When) -> int:
        return self._index.calendar.period(when)

    # Metadata

    @property
    def fields(self) -> list[str]:
        return self._index.fields.names

    @property
    def group_fields(self) -> list[str]:
        """Those whose values repeat, as a genre's do and a title's do not."""
        return self._index.fields.with_groups

    def groups(self, field: str, *, most: int) -> list[str] | None:
        """The field's values, sorted; None if it makes no groups, or more than `most`."""
        if field not in self.group_fields:
            return None
        values = self._index.fields.groups(field).values
        if len(values) > most:
            return None
        return sorted(filter(None, values.to_pylist()))

    def metadata_mix(self, field: str) -> pd.DataFrame:
        """Periods down, the field's commonest values across, as shares of the period's tokens."""
        return corpus.metadata_mix(self._index, field)

    # Words

    @cached_property
    def words(self) -> list[str]:
        """The analysed words, commonest first."""
        return list(self._vocabulary.rows)

    def occurs(self, typed: str) -> bool:
        """Whether the corpus holds the word at all."""
        return self._index.words.lookup(typed) is not None

    def find(self, typed: str) -> str:
        """The word as the study spells it. An unknown one raises an error with suggestions."""
        return self._vocabulary.find(typed)

    def has(self, word: str) -> bool:
        """Whether the word, as the study spells it, is analysed."""
        return word in self._vocabulary.rows

    def complete(self, typed: str) -> list[str]:
        """The commonest words that begin so."""
        return self._index.words.complete(typed)

    def screen(self, typed: Iterable[str]) -> dict[str, list[str]]:
        """Sort a list of headwords into "analysed", "too rare" and "absent"."""
        return self._vocabulary.screen(typed)

    def _rows(self, words: Iterable[str]) -> list[int]:
        return [self._vocabulary.row(word) for word in words]

    def frequency(self, word: str) -> pd.DataFrame:
        """period, count, documents, per_million (missing where the period has no texts)."""
        return self._index.occurrences.frequency(self._index.words.number(word))

    def frequencies(self, words: Sequence[str]) -> Array:
        """Uses per million of many analysed words, (words, periods)."""
        counts = self._vocabulary.lexicon.counts[self._rows(words)]
        return 1e6 * counts / np.maximum(self._index.documents.period_tokens, 1)

    # Lines

    def lines(
        self,
        word: str,
        period: Era | None = None,
        *,
        near: str | None = None,
        reach: int | None = None,
        where: Mapping[str, str] | None = None,
    ) -> Lines:
        """Any word's lines, to count and to page through.

        `period` may list several, with commas between. `near` is a second word within `reach` words,
        by default the study's window.
        """
        self._build.require_texts()
        periods = self._index.calendar.periods(period)
        second = self._index.words.number(near) if near else None
        number = self._index.words.number(word)
        reach = reach or self.settings.window
        return find_lines(self._index, number, periods, where=where or {}, near=second, reach=reach)

    def concordance(
        self,
        word: str,
        period: Era | None = None,
        *,
        order: Order = "date",
        offset: int = 0,
        limit: int | None = None,
        **filters: Any,
    ) -> pd.DataFrame:
        """document, date, period, start, end, left, match, right. The `filters` are those of `lines`."""
        return self.lines(word, period, **filters).page(offset, limit, order)[COLUMNS]

    def _position(self, usage: int | str, word: str | None) -> int:
        """`usage` is a line's `key` or its `position`. It must be of the `word`, if that is given."""
        number = self._index.words.number(word) if word else None
        return self._index.locator.position(usage, number)

    def line(self, key: str, word: str | None = None) -> pd.DataFrame:
        """One row of `Lines.page`, found by its key."""
        return self._index.quoter.sentences(np.array([self._position(key, word)]))

    def paragraph(self, position: int | str, word: str | None = None) -> pd.Series:
        """The line with this position or key, widened to its paragraph, with its document's metadata."""
        return self._index.quoter.paragraph(self._position(position, word))
