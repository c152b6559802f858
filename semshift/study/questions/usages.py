"""Questions about a word's usages. A `pair` is two periods, or empty for all that have enough usages."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from semshift.errors import SemshiftError
from semshift.index.when import When
from semshift.methods.usage.sus import SCORES, default_reg_m
from semshift.progress import Advance, ignore
from semshift.study.answers.comparison import Comparison
from semshift.study.answers.word_usages import WordUsages
from semshift.study.questions.corpus import CorpusQuestions
from semshift.usages.analyst import Analyst
from semshift.usages.earliest import EarliestSearch


class SearchExtent(NamedTuple):
    tried: int
    earlier: int
    """All the usages before the one that is searched for."""


class UsageQuestions(CorpusQuestions):
    @cached_property
    def _analyst(self) -> Analyst:
        return Analyst(self._index)

    @property
    def encoder_title(self) -> str:
        """What reads the usages, in words."""
        return self._analyst.embedder.title

    # Samples

    def sample_sizes(self, word: str) -> dict[str, int]:
        """By period, for those that have enough usages."""
        sizes = self._analyst.sampler.sizes(self._index.words.number(word))
        return {self.periods[period]: size for period, size in sizes.items()}

    def _checked_pair(self, word: str, pair: Sequence[When]) -> list[int]:
        periods = [self.period_index(when) for when in pair]
        if len(set(periods)) < len(periods):
            raise SemshiftError("Choose two different periods.")
        self._analyst.sampler.check(self._index.words.number(word), periods)
        return periods

    def check_usages(self, word: str, pair: Sequence[When] = ()) -> None:
        """Raise, with the reason, if they cannot be compared."""
        self._checked_pair(word, pair)

    def usage_sample(self, word: str, a: When, b: When) -> pd.DataFrame:
        """The usages of `usage_shift` without their SUS, so without the encoder."""
        number = self._index.words.number(word)
        samples = [self._analyst.sampler.positions(number, side) for side in self._checked_pair(word, (a, b))]
        return self._index.quoter.sentences(np.concatenate(samples))

    # What is there already

    def has_usages(self, word: str, pair: Sequence[When] = ()) -> bool:
        """Whether `usages` would answer at once."""
        periods = [self.period_index(when) for when in pair]
        return self._analyst.is_stored(self._index.words.number(word), periods)

    def unread_usages(self, word: str, pair: Sequence[When] = ()) -> int:
        """How many `usages` would have to read first."""
        number = self._index.words.number(word)
        sizes = self._analyst.sampler.sizes(number)
        return sum(sizes[period] for period in self._analyst.unread(number, self._checked_pair(word, pair)))

    def words_with_usages(self) -> list[str]:
        """Those that have been analysed over all periods."""
        return list(self._analyst.scores())

    # Comparisons

    def usages(self, word: str, pair: Sequence[When] = (), advance: Advance = ignore) -> WordUsages:
        """The word's usages in all periods, or at least in two. Encodes them if nobody has yet."""
        number = self._index.words.number(word)
        record = self._analyst.analyse(number, self._checked_pair(word, pair), advance)
        return WordUsages(self._index, record)

    def default_reg_m(self, word: str, a: When, b: When) -> float:
        sizes = self._analyst.sampler.sizes(self._index.words.number(word))
        earlier, later = self._checked_pair(word, (a, b))
        return default_reg_m(sizes[earlier], sizes[later])

    def compare_usages(self, word: str, a: When, b: When, *, reg_m: float | None = None) -> Comparison:
        return self.usages(word, (a, b)).compare(self.period_index(a), self.period_index(b), reg_m)

    def usage_shift(self, word: str, a: When, b: When, *, reg_m: float | None = None) -> pd.DataFrame:
        """The concordance's columns, and sus, for the sampled usages of both periods."""
        return self.compare_usages(word, a, b, reg_m=reg_m).usages

    def _scores_by_word(self) -> pd.DataFrame:
        return pd.DataFrame.from_dict(self._analyst.scores(), "index", float, list(SCORES))

    def usage_scores(self) -> pd.DataFrame:
        """Word-level scores, first period against last, of the words analysed over all periods.

        Each comes with its rank among them, where 1 is the highest.
        """
        scores = self._scores_by_word()
        ranks = scores.rank(ascending=False, method="min").astype(int).add_suffix("_rank")
        return scores.join(ranks).rename_axis("word").reset_index()

    def ranked_scores(self, word: str, comparison: Comparison) -> pd.DataFrame:
        """score, value, rank, of: a comparison's word-level scores among the other words' `usage_scores`."""
        others = self._scores_by_word().drop(self.find(word), errors="ignore")
        values = np.array([comparison.scores[name] for name in SCORES])
        ranks = np.sum(others.to_numpy() > values, axis=0) + 1
        return pd.DataFrame({"score": SCORES, "value": values, "rank": ranks, "of": len(others) + 1})

    # The earliest like usage

    def _search(self, usage: int | str, word: str | None) -> EarliestSearch:
        return EarliestSearch(self._analyst, self._position(usage, word))

    def has_earliest(self, key: str, word: str | None = None) -> bool:
        """Whether `earliest_like` would answer at once."""
        return self._search(key, word).is_done

    def earliest_extent(self, key: str, word: str | None = None) -> SearchExtent:
        search = self._search(key, word)
        return SearchExtent(len(search.candidates), len(search.earlier))

    def earliest_like(
        self, position: int | str, advance: Advance = ignore, *, word: str | None = None
    ) -> pd.DataFrame:
        """The first usages like the one with this position or key in `usage_shift`, with their similarity."""
        found = self._search(position, word).run(advance)
        lines = self._index.quoter.sentences(np.array(found.positions, np.int64))
        return lines.assign(similarity=found.similarity)
