"""A built study. Answers are DataFrames."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from semshift.errors import SemshiftError
from semshift.methods.arrays import Array
from semshift.methods.change.scores import gaps_of
from semshift.methods.usage.sus import SCORES
from semshift.progress import Advance, ignore
from semshift.store import records
from semshift.store.folder import StudyFolder, fingerprint
from semshift.store.notebook import Notebook
from semshift.store.published import Published
from semshift.store.records import Change, Counts, Map, Ranking, Vectors
from semshift.study import ranking
from semshift.study.analyst import Analyst
from semshift.study.carriers import Carriers
from semshift.study.citing import methods_paragraph
from semshift.study.contexts import context_change
from semshift.study.grouping import Grouping
from semshift.study.lines import Lines, Order, find_lines
from semshift.study.matrices import matrices_of
from semshift.study.neighbours import Neighbourhood
from semshift.study.notices import list_notices
from semshift.study.quoting import COLUMNS, Quoter
from semshift.study.report import CorpusReport, corpus_report, metadata_mix, other_periods
from semshift.study.summary import Summary, summarise
from semshift.study.texts import Texts
from semshift.study.timeline import Span, When, find_period, find_periods, find_span
from semshift.study.units import UnitReader
from semshift.study.usages import Comparison, WordUsages
from semshift.study.vocabulary import Vocabulary

Kind = Literal["paper", "corrected"]


class Study:
    """A word may be typed in any case, and a period by its label or by any date within it."""

    def __init__(self, published: Published, notes: Path | None = None) -> None:
        self._published, self.path = published, published.folder.path
        self.manifest, self.settings = published.manifest, published.settings
        self.build_id = fingerprint(self.manifest.parts, self.manifest.usages, self.manifest.encoder)
        self.texts, self.grouping = Texts(published), Grouping(published)
        self.quoter, self._vocabulary = Quoter(published, self.texts), Vocabulary(published, self.texts)
        self.analyst = Analyst(published, self.texts, self.quoter)
        self._neighbourhood = Neighbourhood(published, self._vocabulary)
        self.notebook = Notebook(notes or published.folder.notes)
        self.periods: list[str] = list(self.texts.labels)
        self.kind: Kind = "corrected" if published.has(Change) else "paper"
        """The best matrices that this study has."""
        self._ranked, self._row = lru_cache(maxsize=16)(self._rank), self._vocabulary.row

    def __repr__(self) -> str:
        return f"<Study {self.path}: {len(self.words):,} words, {len(self.periods)} periods>"

    # The corpus

    @cached_property
    def notices(self) -> list[str]:
        return list_notices(self._published)

    @cached_property
    def report(self) -> CorpusReport:
        return corpus_report(self._published)

    def documents(self) -> pd.DataFrame:
        """id, date, period (missing if set aside), tokens, origin, reason, duplicate_of, metadata."""
        return self.texts.table()

    def metadata_mix(self, field: str) -> pd.DataFrame:
        """Periods down, the field's commonest values across, as shares of the period's tokens."""
        return metadata_mix(self.texts, field)

    def other_periods(self, periods: str) -> pd.DataFrame:
        """period, documents, tokens: what a build with this `periods` setting would have."""
        return other_periods(self.texts.documents, periods)

    def methods(self) -> str:
        """A paragraph for a paper, with this study's settings, and then the works to cite."""
        return methods_paragraph(self)

    def period_index(self, when: When) -> int:
        return find_period(self.manifest.periods, when)

    # Words and their lines

    @cached_property
    def words(self) -> list[str]:
        """The analysed words, commonest first."""
        return list(self._vocabulary.rows)

    def find(self, typed: str) -> str:
        """The word as the study spells it. An unknown one raises an error with suggestions."""
        return self._vocabulary.find(typed)

    def has(self, word: str) -> bool:
        """Whether the word, as the study spells it, is analysed."""
        return word in self._vocabulary.rows

    def screen(self, typed: Iterable[str]) -> dict[str, list[str]]:
        """Sort a list of headwords into "analysed", "too rare" and "absent"."""
        return self._vocabulary.screen(typed)

    def pair_of(self, word: str, a: When | None = None, b: When | None = None) -> tuple[str, str]:
        """The labels of two periods: those given, or else the word's first and last with enough uses."""
        if self.has(word):
            usable = np.flatnonzero(self._vocabulary.lexicon.known[self._row(word)]).tolist()
        else:
            usable = list(self.analyst.sizes(self.texts.number(word)))
        usable = usable if len(usable) > 1 else [0, len(self.periods) - 1]
        first, last = (
            self.period_index(when) if when else end for when, end in ((a, usable[0]), (b, usable[-1]))
        )
        return self.periods[first], self.periods[last]

    def frequency(self, word: str) -> pd.DataFrame:
        """period, count, documents, per_million (missing where the period has no texts)."""
        return self.texts.frequency(self.texts.number(word))

    def frequencies(self, words: Sequence[str]) -> Array:
        """Uses per million of many analysed words, (words, periods)."""
        counts = self._vocabulary.lexicon.counts[[self._row(word) for word in words]]
        return 1e6 * counts / np.maximum(self.texts.period_tokens, 1)

    def lines(
        self,
        word: str,
        period: Span | None = None,
        *,
        near: str | None = None,
        reach: int | None = None,
        where: Mapping[str, str] | None = None,
    ) -> Lines:
        """Any word's lines, to count and to page through. `period` may list several, with commas
        between. `near` is a second word within `reach` words, by default the study's window."""
        self._published.require_texts()
        periods, second = (
            find_periods(self.manifest.periods, period),
            self.texts.number(near) if near else None,
        )
        found = find_lines(
            self.texts, self.texts.number(word), periods, where or {}, second, reach or self.settings.window
        )
        return Lines(self.texts, self.quoter, *found)

    def concordance(
        self,
        word: str,
        period: Span | None = None,
        *,
        order: Order = "date",
        offset: int = 0,
        limit: int | None = None,
        **filters: Any,
    ) -> pd.DataFrame:
        """document, date, period, start, end, left, match, right. The `filters` are those of `lines`."""
        return self.lines(word, period, **filters).page(offset, limit, order)[COLUMNS]

    def paragraph(self, position: int) -> pd.Series:
        """The line at a `position`, widened to its paragraph, with its document's metadata."""
        return self.quoter.paragraph(int(position))

    # Change

    def matrices(self, words: Sequence[str], kind: Kind = "paper") -> Array:
        """Many words' matrices at once, (words, periods, periods)."""
        if kind not in ("paper", "corrected"):
            raise SemshiftError(f'There is no kind of matrix called "{kind}". Choose "paper" or "corrected".')
        basis = self._published.part(Vectors) if kind == "paper" else self._published.part(Change)
        return matrices_of(basis, [self._row(word) for word in words])

    def similarity(self, word: str, kind: Kind = "paper") -> pd.DataFrame:
        """Period by period; NaN where the word has too few uses."""
        return pd.DataFrame(self.matrices([word], kind)[0].astype(float), self.periods, self.periods)

    def distances(self, word: str) -> Array:
        """The cells that the word's score is the mean of."""
        if self.kind == "paper":
            return 1 - self.matrices([word])[0]
        return gaps_of(self._published.part(Change).evidence([self._row(word)]))[0]

    def against_typical(self, word: str, since: When) -> pd.DataFrame:
        """period, and how far the `word` and the `typical` word are there from where they were `since`."""
        first = self.period_index(since)
        own, typical = self.distances(word)[first], self._published.part(Ranking).typical[first]
        return pd.DataFrame({"period": self.periods, "word": own, "typical": typical})

    def context_change(self, word: str, a: When, b: When, *, raw: bool | None = None) -> pd.DataFrame:
        """context, ppmi_a, ppmi_b, delta, count_a, count_b, support; from rising to fading.

        `raw` orders by delta alone, as the paper does. It is the default under its preset.
        """
        self._published.require_texts()
        row, raw = self._row(word), bool(self.settings.preset) if raw is None else raw
        periods = (self._vocabulary.require_known(row, self.period_index(when)) for when in (a, b))
        early, late = (self._published.nth(Counts, period) for period in periods)
        return context_change(early, late, row, self._vocabulary.contexts, raw=raw)

    def leading_contexts(
        self, word: str, a: When, b: When, *, count: int, raw: bool
    ) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The two ends of `context_change`: the contexts that fade most, and those that rise most."""
        table = self.context_change(word, a, b, raw=raw)
        merit = table["delta" if raw else "support"].to_numpy()
        return table[::-1][: min(count, np.sum(merit < 0))], table[: min(count, np.sum(merit > 0))]

    def _rank(self, sides: tuple[range, ...]) -> pd.DataFrame:
        table = self._published.part(Ranking).table.to_pandas()
        table["cluster"] = self.grouping.labels(None).astype(int)
        table = ranking.between_periods(self._published, table, *sides) if sides else table
        return ranking.best_first(table)[ranking.COLUMNS]

    def ranking(self, between: tuple[Span, Span] | None = None) -> pd.DataFrame:
        """Every analysed word, best first, over all periods or between two periods or runs."""
        if between and len(between) != 2:
            raise SemshiftError(
                '`between` takes two periods or two runs of them, as in ("1959:1974", "2007:2022").'
            )
        return self._ranked(
            tuple(find_span(self.manifest.periods, side) for side in between or ())
        ).reset_index(drop=True)

    def result(self, word: str) -> dict[str, Any]:
        """One word's row of the ranking, and its `rank`."""
        table = self._ranked(())
        at = table.index.get_loc(self._row(word))
        return table.iloc[at].to_dict() | {"rank": at + 1}

    @cached_property
    def starters(self) -> list[str]:
        """A few good words to begin with."""
        table = self._ranked(())
        return ranking.starters(table, self._vocabulary.lexicon.known.sum(axis=1)[table.index])

    def summary(self, word: str) -> Summary:
        return summarise(self, self.find(word))

    @cached_property
    def _units(self) -> UnitReader:
        self._published.part(Change)
        parts: Any = map(
            self._published.part,
            (records.Stream, records.Index, records.Placement, records.Lexicon, records.Contexts),
        )
        return UnitReader(*parts, window=self.settings.window)  # type: ignore[misc]

    def carriers(self, word: str) -> Carriers:
        """The `.documents()` and metadata `.values(field)` that add most to the word's score."""
        return Carriers(self.texts, self.quoter, self._units, self._row(word), self.result(word)["score"])

    # Words among other words

    def neighbours(self, word: str, period: When, count: int = 20) -> pd.DataFrame:
        """word, similarity: the nearest words in one period."""
        label = self.periods[self._vocabulary.require_known(self._row(word), self.period_index(period))]
        table = self.neighbours_over_time(word, count)
        return table[table["period"] == label][["word", "similarity"]].reset_index(drop=True)

    def neighbours_over_time(self, word: str, count: int = 10) -> pd.DataFrame:
        """period, rank, word, similarity, and whether it first `arrives` there or `leaves` for good."""
        return self.neighbours_of_each([word], count)[0]

    def neighbours_of_each(self, words: Sequence[str], count: int = 10) -> list[pd.DataFrame]:
        return self._neighbourhood.over_time(list(map(self._row, words)), count)

    def word_path(self, word: str, count: int = 10) -> pd.DataFrame:
        """word, period, x, y, own: the word in each period, and its main neighbours, on one plane."""
        return self._neighbourhood.path(self._row(word), count)

    def compare(self, words: Sequence[str]) -> pd.DataFrame:
        """word, other, period, similarity, for each pair of the words; NaN where one is too rare."""
        return self._neighbourhood.between(list(dict.fromkeys(map(self._row, words))))

    def alike(self, word: str, count: int = 12) -> pd.DataFrame:
        """word, distance: those whose matrices look most like this one's."""
        rows, distances = self.grouping.alike(self._row(word), count)
        return pd.DataFrame({"word": self._vocabulary.contexts[rows], "distance": distances})

    def map(self, clusters: int | None = None) -> pd.DataFrame:
        """The ranking, with each word's x and y, and its cluster at this cut."""
        rows = self._ranked(()).index
        x, y = self._published.part(Map).layout[rows].T
        return self.ranking().assign(x=x, y=y, cluster=self.grouping.labels(clusters)[rows])

    def place(self, word: str) -> list[float]:
        """Where the word is on the map."""
        return self._published.part(Map).layout[self._row(word)].tolist()

    def cluster_of(self, word: str, clusters: int | None = None) -> int:
        return int(self.grouping.labels(clusters)[self._row(word)])

    def clusters(self, count: int | None = None) -> pd.DataFrame:
        """cluster, size, words (the most typical first, minor words last) and matrix (their mean)."""
        rows, minor = [], np.asarray(self._published.part(Ranking).table["minor"])
        for (label, members), mean in zip(
            self.grouping.members(count).items(), self.grouping.means(count), strict=True
        ):
            words = self._vocabulary.contexts[members[np.argsort(minor[members], kind="stable")]]
            rows.append((label, len(members), words.tolist(), mean))
        return pd.DataFrame(rows, columns=["cluster", "size", "words", "matrix"])

    def cluster_mates(
        self, word: str, clusters: int | None = None, size: int = 12
    ) -> tuple[list[str], Array]:
        """The word and its nearest cluster-mates, and a SciPy linkage over them."""
        rows, tree = self.grouping.mates(self._row(word), clusters, size)
        return self._vocabulary.contexts[rows].tolist(), tree

    # Usages

    def usages(self, word: str, pair: Sequence[When] = (), advance: Advance = ignore) -> WordUsages:
        """The word's usages in all periods, or at least in two. Encodes them if nobody has yet."""
        record = self.analyst.analyse(self.texts.number(word), self.usage_pair(word, pair), advance)
        return WordUsages(record, self.texts, self.quoter, self.manifest.language)

    def usage_pair(self, word: str, pair: Sequence[When]) -> list[int]:
        periods = [self.period_index(when) for when in pair]
        if len(set(periods)) < len(periods):
            raise SemshiftError("Choose two different periods.")
        self.analyst.check(self.texts.number(word), periods)
        return periods

    def compare_usages(self, word: str, a: When, b: When, *, reg_m: float | None = None) -> Comparison:
        return self.usages(word, (a, b)).compare(self.period_index(a), self.period_index(b), reg_m)

    def usage_shift(self, word: str, a: When, b: When, *, reg_m: float | None = None) -> pd.DataFrame:
        """The concordance's columns, and sus, for the sampled usages of both periods."""
        return self.compare_usages(word, a, b, reg_m=reg_m).usages

    def usage_sample(self, word: str, a: When, b: When) -> pd.DataFrame:
        """The same usages without their SUS, so without the encoder."""
        samples = [
            self.analyst.positions(self.texts.number(word), own) for own in self.usage_pair(word, (a, b))
        ]
        return self.quoter.sentences(np.concatenate(samples))

    def usage_scores(self) -> pd.DataFrame:
        """Word-level scores, first period against last, each with its rank (1 is the highest)
        among the words whose usages have been analysed."""
        scores = pd.DataFrame.from_dict(self.analyst.scores(), "index", float, list(SCORES))
        ranks = scores.rank(ascending=False, method="min").astype(int).add_suffix("_rank")
        return scores.join(ranks).rename_axis("word").reset_index()

    def earliest_like(self, position: int, advance: Advance = ignore) -> pd.DataFrame:
        """The first usages like the one at this `position` of `usage_shift`, with their similarity."""
        found = self.analyst.earliest(int(position), advance)
        return self.quoter.sentences(np.array(found["positions"], np.int64)).assign(
            similarity=found["similarity"]
        )


def open_study(path: str | os.PathLike[str], *, notes: str | os.PathLike[str] | None = None) -> Study:
    """`notes` is the notebook's file, if it is not in the study's folder."""
    folder = StudyFolder(path)
    manifest = folder.manifest()
    if faults := folder.faults(manifest, thoroughly=False):
        raise SemshiftError(faults[0])
    return Study(Published(folder, manifest), Path(notes) if notes else None)
