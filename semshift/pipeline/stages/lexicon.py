"""Stage: choose the words that are analysed, and those that count as contexts."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semshift.corpus.tokens.spelling import Speller, is_lexical
from semshift.errors import SemshiftError
from semshift.methods.arrays import Array, rows_by_number
from semshift.methods.vectors.cooccurrence import BREAK
from semshift.pipeline.executors.run import Run
from semshift.pipeline.stages.placement import PlacedCorpus
from semshift.settings import Settings
from semshift.store.records import Lexicon

MOST_WORDS = 50_000
MOST_CONTEXTS = 20_000
"""Rarer words fill the contexts up to this number; every analysed word is a context anyway."""
FEWEST_WORDS = 3
FEWEST_LISTED_USES = 5
_FEWEST_TALLIED = 20
_WORKABLE_WORDS = 50


def _too_little_text(counts: Array, periods_needed: int, min_count: int) -> SemshiftError:
    where = "two periods" if periods_needed == 2 else "every period"
    remedy = "lower --min-count"
    if len(counts) >= FEWEST_WORDS:
        # The highest --min-count that each word would pass.
        passed = np.sort(counts, axis=1)[:, -periods_needed]
        workable = np.sort(passed)[-_WORKABLE_WORDS:][0]
        if workable:
            remedy += f" to {workable}"
    return SemshiftError(
        f"There is too little text: fewer than {FEWEST_WORDS} words have {min_count} uses in {where}. "
        f"Add texts, choose wider --periods, or {remedy}."
    )


def _candidates(vocabulary: pa.Table, is_listed: Array, stopped: set[str], settings: Settings) -> Array:
    """The numbers of the words that are worth counting by period."""

    def is_usable(word: str) -> bool:
        without_tag, _, _ = word.partition("_")
        if word in stopped or without_tag in stopped:
            return False
        return settings.rules.analyses_numbers or is_lexical(word)

    fewest = np.where(is_listed, 1, min(settings.min_count, _FEWEST_TALLIED))
    numbers = np.flatnonzero(np.asarray(vocabulary["count"]) >= fewest)
    numbers = numbers[numbers != BREAK]
    usable = np.array([is_usable(word) for word in vocabulary["word"].take(numbers).to_pylist()], bool)
    return numbers[usable | is_listed[numbers]]


def _count_by_period(run: Run, corpus: PlacedCorpus, numbers: Array) -> Array:
    """(words, periods)"""
    row_of = rows_by_number(numbers, len(corpus.stream.vocabulary))

    def count(period: int) -> Array:
        tally = np.zeros(len(numbers) + 1, np.int64)  # the first place takes all other tokens
        for rows in corpus.rows(corpus.documents(period), row_of, window=1):
            tally += np.bincount(rows + 1, minlength=len(tally))
        return tally[1:]

    return np.column_stack(list(run.each("Choosing the words", count, list(range(corpus.periods)))))


def _choose_words(run: Run, corpus: PlacedCorpus, listed: set[str], stopped: set[str]) -> Lexicon:
    settings = run.settings
    vocabulary = corpus.stream.vocabulary
    is_listed = np.asarray(pc.is_in(vocabulary["word"], pa.array(listed, pa.string())))
    numbers = _candidates(vocabulary, is_listed, stopped, settings)
    counts = _count_by_period(run, corpus, numbers)

    commonest_first = np.argsort(-counts.sum(axis=1), kind="stable")
    numbers = numbers[commonest_first]
    counts = counts[commonest_first]
    is_listed = is_listed[numbers]

    filled_periods = len(np.setdiff1d(corpus.placement.period, [-1]))
    periods_needed = settings.rules.periods_needed(filled_periods)
    uses_needed = np.where(is_listed, min(settings.min_count, FEWEST_LISTED_USES), settings.min_count)
    known = counts >= uses_needed[:, None]
    qualifies = known.sum(axis=1) >= np.where(is_listed, 2, periods_needed)
    if qualifies.sum() < FEWEST_WORDS:
        raise _too_little_text(counts, periods_needed, settings.min_count)

    analysed = np.flatnonzero(qualifies & (is_listed | (np.cumsum(qualifies) <= MOST_WORDS)))
    contexts = analysed
    if settings.rules.has_rare_contexts:
        # A context that arrives with a new sense may be frequent in one period alone.
        others = np.flatnonzero(~qualifies & (counts.sum(axis=1) >= settings.min_count))
        room = max(MOST_CONTEXTS - len(analysed), 0)
        contexts = np.append(analysed, others[:room])
    return Lexicon(numbers[contexts].astype(np.int32), counts[contexts], known[analysed])


def make_lexicon(run: Run, corpus: PlacedCorpus, speller: Speller) -> Lexicon:
    listed = set(map(speller.typed, run.settings.words))
    stopped = set(map(speller.typed, run.settings.stop_words))
    inputs = [
        corpus.placement.name,
        run.settings.pick("min_count", "preset"),
        sorted(listed),
        sorted(stopped),
    ]
    return run.folder.stage(Lexicon, inputs, lambda: _choose_words(run, corpus, listed, stopped))
