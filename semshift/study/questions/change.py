"""Questions about how far words changed, when, and through which contexts and documents."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from semshift.errors import SemshiftError
from semshift.index.units import UnitReader
from semshift.index.when import Era, When
from semshift.methods.arrays import Array
from semshift.rankings import METHODS, RankingMethod
from semshift.store.records import Change, Counts
from semshift.study.answers.carriers import Carriers
from semshift.study.answers.clustering import Clustering
from semshift.study.answers.contexts import LeadingContexts, context_change, leading_contexts
from semshift.study.answers.ranking import RankingFilter, WordRanking, choose_starters
from semshift.study.questions.corpus import CorpusQuestions


class ChangeQuestions(CorpusQuestions):
    def _method(self, name: str) -> RankingMethod:
        if name not in METHODS:
            choices = " or ".join(f'"{known}"' for known in reversed(METHODS))
            raise SemshiftError(f'There is no kind of matrix called "{name}". Choose {choices}.')
        method = METHODS[name]
        return method(self._build.part(method.basis))

    @cached_property
    def ranking_method(self) -> RankingMethod:
        """The one that leads this study. It says which columns and matrices there are to show."""
        return self._method(next(iter(self.manifest.rankings)))

    @cached_property
    def _clustering(self) -> Clustering:
        return Clustering(self._build)

    @cached_property
    def _ranking(self) -> WordRanking:
        return WordRanking(self._build, self.ranking_method, self._clustering.labels(None))

    # Matrices

    def matrices(self, words: Sequence[str], kind: str = "paper") -> Array:
        """Many words' matrices at once, (words, periods, periods)."""
        return self._method(kind).similarities(self._rows(words))

    def leading_matrices(self, words: Sequence[str]) -> Array:
        """Those of the method that ranks the study."""
        return self.matrices(words, self.ranking_method.name)

    def similarity(self, word: str, kind: str = "paper") -> pd.DataFrame:
        """Period by period; NaN where the word has too few uses."""
        [matrix] = self.matrices([word], kind)
        return pd.DataFrame(matrix.astype(float), self.periods, self.periods)

    def distances(self, word: str) -> Array:
        """The cells that the word's score is the mean of."""
        [matrix] = self.ranking_method.distances(self._rows([word]))
        return matrix

    def against_typical(self, word: str, since: When) -> pd.DataFrame:
        """period, and how far the `word` and the `typical` word are there from where they were `since`."""
        first = self.period_index(since)
        distances = {"word": self.distances(word)[first], "typical": self._ranking.typical[first]}
        return pd.DataFrame({"period": self.periods} | distances)

    # Contexts

    def orders_contexts_raw(self, raw: bool | None = None) -> bool:
        """As asked, or else as the preset has it."""
        return self.settings.rules.orders_contexts_raw if raw is None else raw

    def _counts(self, row: int, when: When) -> Counts:
        period = self.period_index(when)
        self._vocabulary.require_known(row, period)
        return self._build.nth(Counts, period)

    def context_change(self, word: str, a: When, b: When, *, raw: bool | None = None) -> pd.DataFrame:
        """context, ppmi_a, ppmi_b, delta, count_a, count_b, support; from rising to fading.

        `raw` orders by delta alone, as the paper does. It is the default under its preset.
        """
        self._build.require_texts()
        row = self._vocabulary.row(word)
        earlier = self._counts(row, a)
        later = self._counts(row, b)
        return context_change(
            earlier, later, row, self._vocabulary.contexts, raw=self.orders_contexts_raw(raw)
        )

    def leading_contexts(
        self, word: str, a: When, b: When, *, count: int, raw: bool | None = None
    ) -> LeadingContexts:
        """The two ends of `context_change`: the contexts that fade most, and those that rise most."""
        return leading_contexts(
            self.context_change(word, a, b, raw=raw), count, raw=self.orders_contexts_raw(raw)
        )

    # The ranking

    def ranking(self, between: tuple[Era, Era] | None = None) -> pd.DataFrame:
        """Every analysed word, best first, over all periods or between two periods or runs."""
        if not between:
            return self._ranking.overall.reset_index(drop=True)
        if len(between) != 2:
            raise SemshiftError(
                '`between` takes two periods or two runs of them, as in ("1959:1974", "2007:2022").'
            )
        earlier, later = map(self._index.calendar.era, between)
        return self._ranking.between(earlier, later).reset_index(drop=True)

    def filtered_ranking(self, wanted: RankingFilter, between: tuple[Era, Era] | None = None) -> pd.DataFrame:
        """The rows of `ranking` that pass. They keep their index, which is their rank less one."""
        return wanted.apply(self.ranking(between))

    def result(self, word: str) -> dict[str, Any]:
        """One word's row of the ranking, and its `rank`."""
        table = self._ranking.overall
        place = table.index.get_loc(self._vocabulary.row(word))
        return table.iloc[place].to_dict() | {"rank": place + 1}

    @cached_property
    def starters(self) -> list[str]:
        """A few good words to begin with."""
        table = self._ranking.overall
        periods_known = np.sum(self._vocabulary.lexicon.known, axis=1)
        return choose_starters(table, periods_known[table.index])

    @cached_property
    def _units(self) -> UnitReader:
        self._build.part(Change)  # raises, with the remedy, unless the score is made of units
        return UnitReader.of(self._build)

    def carriers(self, word: str) -> Carriers:
        """The `.documents()` and metadata `.values(field)` that add most to the word's score."""
        return Carriers(self._index, self._units, self._vocabulary.row(word), self.result(word)["score"])
