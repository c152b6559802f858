"""A built study, and the questions that draw on several of its subjects."""

import os
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeVar

import numpy as np
import pandas as pd

from semshift.errors import SemshiftError
from semshift.index.when import When
from semshift.notebook import Notebook
from semshift.reports.citing import methods_paragraph
from semshift.reports.commands import build_command
from semshift.reports.findings import CONTEXTS, SENTENCES, ChangeFindings, Findings, UsageFindings
from semshift.reports.summary import Summary, describe_distance, describe_test
from semshift.store.build import Build, open_build
from semshift.store.folder import StudyFolder
from semshift.study.answers import story
from semshift.study.answers.kept import current_key
from semshift.study.questions.clusters import ClusterQuestions
from semshift.study.questions.neighbours import NeighbourQuestions
from semshift.study.questions.usages import UsageQuestions

Answer = TypeVar("Answer")
_MOST_KEPT_LINES_REMEMBERED = 1 << 16


def _if_possible(ask: Callable[[], Answer]) -> Answer | None:
    """None where the word has too few uses, or the study lacks texts or tests."""
    try:
        return ask()
    except SemshiftError:
        return None


class Study(ClusterQuestions, NeighbourQuestions, UsageQuestions):
    """A word may be typed in any case, and a period by its label or by any date within it."""

    def __init__(self, build: Build, notes: Path | None = None) -> None:
        super().__init__(build)
        find_kept = lru_cache(_MOST_KEPT_LINES_REMEMBERED)(partial(current_key, self._index))
        self.notebook = Notebook(notes or build.folder.notes, find_kept)

    def __repr__(self) -> str:
        return f"<Study {self.path}: {len(self.words):,} words, {len(self.periods)} periods>"

    def pair_of(self, word: str, a: When | None = None, b: When | None = None) -> tuple[str, str]:
        """The labels of two periods: those given, or else the word's first and last with enough uses."""
        if self.has(word):
            known = self._vocabulary.lexicon.known[self._vocabulary.row(word)]
            usable = [self.periods[period] for period in np.flatnonzero(known)]
        else:
            usable = list(self.sample_sizes(word))
        if len(usable) < 2:
            usable = self.periods
        earlier = self.periods[self.period_index(a)] if a else usable[0]
        later = self.periods[self.period_index(b)] if b else usable[-1]
        return earlier, later

    def summary(self, word: str) -> Summary:
        word = self.find(word)
        result = self.result(word)
        distances = self.distances(word)
        gap_from = None
        if story.has_changed(result):
            documents = self.frequency(word)["documents"].to_numpy()
            pair = story.telling_pair(result, distances, documents, self.periods)
            gap_from = story.gap_before(result, distances, self.periods)
        else:
            pair = self.pair_of(word)
        is_tested = "q" in self.ranking_method.columns
        text = describe_test(result, gap_from) if is_tested else describe_distance(result)

        leading = _if_possible(partial(self.leading_contexts, word, *pair, count=story.WEIGHED, raw=False))
        if not leading:
            return Summary(text, pair, ([], []), self._index.quoter.sentences(np.zeros(0, np.int64)))
        fading = story.named_contexts(leading.fading, self.manifest.language)
        rising = story.named_contexts(leading.rising, self.manifest.language)
        uses = [
            story.typical_use(self._index, word, period, contexts)
            for period, contexts in zip(pair, leading, strict=True)
        ]
        return Summary(text, pair, (fading, rising), self._index.quoter.sentences(np.array(uses)))

    def methods(self) -> str:
        """A paragraph for a paper, with this study's settings, and then the works to cite."""
        encoder = self._analyst.embedder.citation if self._analyst.has_compared else None
        clusters = self.cluster_count()
        return methods_paragraph(self._index, self.ranking_method, clusters=clusters, encoder=encoder)

    def build_command(self, suffix: str, **changes: object) -> str:
        """The command for a study like this one, in a folder beside it, with these settings changed."""
        return build_command(self.settings, f"{self.path.name}-{suffix}", **changes)

    def _change_findings(self, word: str, pair: tuple[str, str]) -> ChangeFindings:
        earlier, later = pair
        return ChangeFindings(
            summary=self.summary(word),
            similarity={kind: self.similarity(word, kind) for kind in self.ranking_method.matrices},
            against_typical=self.against_typical(word, earlier),
            neighbours_over_time=self.neighbours_over_time(word),
            word_path=self.word_path(word),
            leading_contexts=_if_possible(
                lambda: self.leading_contexts(word, earlier, later, count=CONTEXTS)
            ),
            carriers=_if_possible(lambda: self.carriers(word).documents(SENTENCES)),
        )

    def _usage_findings(self, word: str, pair: tuple[str, str]) -> UsageFindings | None:
        if not self.has_usages(word, pair):
            return None
        comparison = self.compare_usages(word, *pair)
        return UsageFindings(comparison.usages, comparison.chance)

    def _first_lines(self, word: str, pair: tuple[str, str]) -> dict[str, pd.DataFrame]:
        if not self.has_texts:
            return {}
        return {period: self.lines(word, period).page(limit=SENTENCES) for period in pair}

    def findings(self, word: str, a: When | None = None, b: When | None = None) -> Findings:
        """All that the report on a word shows. It encodes no usages."""
        word = self.find(word)
        pair = self.pair_of(word, a, b)
        return Findings(
            word=word,
            pair=pair,
            corpus=self.manifest.corpus,
            periods=self.periods,
            notices=self.notices,
            methods=self.methods(),
            frequency=self.frequency(word),
            lines=self._first_lines(word, pair),
            change=self._change_findings(word, pair) if self.has(word) else None,
            usages=_if_possible(partial(self._usage_findings, word, pair)),
        )


def open_study(path: str | os.PathLike[str], *, notes: str | os.PathLike[str] | None = None) -> Study:
    """`notes` is the notebook's file, if it is not in the study's folder."""
    return Study(open_build(StudyFolder(path)), Path(notes) if notes else None)
