"""Questions about a word among the words that keep the same company."""

from collections.abc import Sequence
from functools import cached_property

import pandas as pd

from semshift.index.when import When
from semshift.study.answers.neighbourhood import Neighbourhood
from semshift.study.questions.corpus import CorpusQuestions


class NeighbourQuestions(CorpusQuestions):
    @cached_property
    def _neighbourhood(self) -> Neighbourhood:
        return Neighbourhood(self._index)

    def neighbours(self, word: str, period: When, count: int = 20) -> pd.DataFrame:
        """word, similarity: the nearest words in one period."""
        row = self._vocabulary.row(word)
        index = self.period_index(period)
        self._vocabulary.require_known(row, index)
        table = self.neighbours_over_time(word, count)
        return table.loc[table["period"] == self.periods[index], ["word", "similarity"]].reset_index(
            drop=True
        )

    def neighbours_over_time(self, word: str, count: int = 10) -> pd.DataFrame:
        """period, rank, word, similarity, and whether it first `arrives` there or `leaves` for good."""
        [table] = self.neighbours_of_each([word], count)
        return table

    def neighbours_of_each(self, words: Sequence[str], count: int = 10) -> list[pd.DataFrame]:
        return self._neighbourhood.over_time(self._rows(words), count)

    def word_path(self, word: str, count: int = 10) -> pd.DataFrame:
        """word, period, x, y, own: the word in each period, and its main neighbours, on one plane."""
        return self._neighbourhood.path(self._vocabulary.row(word), count)

    def compare(self, words: Sequence[str]) -> pd.DataFrame:
        """word, other, period, similarity, for each pair of the words; NaN where one is too rare."""
        return self._neighbourhood.between(list(dict.fromkeys(self._rows(words))))
