"""Two controls on a corpus whose dates are shuffled: with nothing planted, and with changes planted."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from semshift.corpus.collection import Collection, Corpus
from semshift.errors import SemshiftError
from semshift.evaluation.altered import altered_timeline
from semshift.methods.arrays import Array, present
from semshift.methods.change.units import Units
from semshift.pipeline.indexing import make_index
from semshift.pipeline.phases import Prepared, measure, prepare
from semshift.pipeline.ranking import make_ranking
from semshift.pipeline.run import Run, scratch_run
from semshift.pipeline.vectors import make_lexicon
from semshift.progress import Reporter
from semshift.settings import Settings
from semshift.study.ranking import LEVEL, best_first

MOST_PLANTED = 100
BORROWED = 0.5
"""The share of a second word's uses that a planted word takes over."""
_THINNED_TO = 0.25
_TOKENS_IN_ALL = 50_000_000


class Shuffled(NamedTuple):
    offsets: Array
    period: Array


def _shuffle(prepared: Prepared, random: np.random.Generator) -> Shuffled:
    """Deal the periods out again among the documents, or among blocks where the test uses those."""
    units = Units(*prepared.timeline.placement.units)
    period, placed = units.period.copy(), units.period >= 0
    period[placed] = random.permutation(np.unique(period[placed], return_inverse=True)[1])
    return Shuffled(np.append(units.start, units.stop[-1]), period)


def _rank(outer: Run, prepared: Prepared, shuffled: Shuffled, tokens: Array) -> pd.DataFrame:
    """The ranking, indexed by word number, with the published method's score as `paper`."""
    with scratch_run(outer.settings.model_copy(update={"preset": None}), Reporter(quiet=True)) as run:
        timeline = altered_timeline(run, prepared.timeline.stream, tokens, *shuffled, new_words=["<0>"])
        lexicon, labels = (
            make_lexicon(run, timeline, prepared.reading.speller),
            [str(period) for period in range(timeline.periods)],
        )
        measured = measure(run, timeline, make_index(run, timeline.stream), lexicon)
        ours, paper = (
            make_ranking(
                run, timeline.stream, lexicon, basis, labels, prepared.reading.speller.language
            ).table.to_pandas()
            for basis in (measured.change or measured.vectors, measured.vectors)
        )
        table = ours.assign(paper=paper["score"]).set_axis(lexicon.numbers[: len(ours)].tolist())
        return best_first(table).dropna(subset="score")


def _null_round(run: Run, prepared: Prepared, random: np.random.Generator) -> dict[str, Any]:
    table = _rank(run, prepared, _shuffle(prepared, random), prepared.timeline.stream.tokens)
    return {
        "words": len(table),
        "spearman": {
            "default": stats.spearmanr(table["score"], table["count"])[0],
            "paper": stats.spearmanr(table["paper"], table["count"])[0],
        },
        "p_below_05": (table["p"] < 0.05).mean(),
        "q_below_05": (table["q"] < LEVEL).mean(),
        "interval_covers_zero": ((table["low"] <= 0) & (table["high"] >= 0)).mean(),
        "found": table["word"][table["q"] < LEVEL].tolist(),
    }


def _auc(planted: pd.Series, unchanged: pd.Series) -> float:
    return float(stats.mannwhitneyu(planted, unchanged).statistic / len(planted) / len(unchanged))


def _planted_round(run: Run, prepared: Prepared, random: np.random.Generator) -> dict[str, Any]:
    """From a random period on, some words take over half the uses of a word as frequent as they.

    Twice as many others only become rarer or commoner, by a factor of four.
    """
    stream, shuffled = prepared.timeline.stream, _shuffle(prepared, random)
    lexicon, words, periods = (
        make_lexicon(run, prepared.timeline, prepared.reading.speller),
        len(stream.vocabulary),
        shuffled.period.max() + 1,
    )
    # Commonest first, so neighbours in this list are about as frequent as each other.
    steady = lexicon.numbers[lexicon.counts.sum(axis=1) >= 1.5 * run.settings.min_count * periods]
    steady = steady[np.argsort(-np.asarray(stream.vocabulary["count"])[steady], kind="stable")]
    count = min(MOST_PLANTED, len(steady) // 20)
    if count < 5:
        raise SemshiftError(
            "Too few words are frequent enough to plant changes in. Lower --min-count, or widen --periods."
        )
    pairs = random.permutation(steady[: len(steady) // 2 * 2].reshape(-1, 2))
    (planted, donors), thinned = pairs[:count].T, pairs[count : 2 * count].ravel()
    starts, ramp = random.integers(1, periods, count), np.linspace(0, 1 - _THINNED_TO, periods)
    becomes, rates = np.full(words, words, np.int32), np.zeros((words, periods), np.float32)
    becomes[donors], rates[donors] = planted, BORROWED * (np.arange(periods) >= starts[:, None])
    rates[thinned[::2]], rates[thinned[1::2]] = ramp, ramp[::-1]
    tokens = stream.tokens.copy()
    at = np.flatnonzero(present(rates)[tokens])
    period = shuffled.period[np.searchsorted(shuffled.offsets, at, side="right") - 1]
    at = at[random.random(len(at)) < rates[tokens[at], period]]
    tokens[at] = becomes[tokens[at]]
    table = _rank(run, prepared, shuffled, tokens)
    table = table.assign(rank=-np.arange(len(table)))
    changed, unchanged = table[table.index.isin(planted)], table[table.index.isin(pairs[2 * count :].ravel())]
    return {
        "planted": len(changed),
        "unchanged": len(unchanged),
        "auc": {
            name: _auc(changed[column], unchanged[column])
            for name, column in (("default", "rank"), ("score", "score"), ("paper", "paper"))
        },
        "found": (changed["q"] < LEVEL).mean(),
        "exact_period": np.mean(table["change_at"].reindex(planted).to_numpy() == starts.astype(str)),
        "called_a_step": (changed["shape"] == "step").mean(),
        "frequency_only_flagged": (table["q"][table.index.isin(thinned)] < LEVEL).mean(),
    }


def _combined(rounds: list[Any]) -> Any:
    if isinstance(rounds[0], dict):
        return {name: _combined([own[name] for own in rounds]) for name in rounds[0]}
    if isinstance(rounds[0], list):
        return sorted(set().union(*rounds))
    return round(np.mean(rounds)) if isinstance(rounds[0], int) else np.mean(rounds)


def evaluate_control(
    corpus: Corpus, settings: Settings, reporter: Reporter, *, planted: bool
) -> dict[str, Any]:
    """All words share one shuffle, so its luck moves them together: a small corpus gets several."""
    random = np.random.default_rng(settings.seed)
    with scratch_run(settings, reporter) as run:
        prepared, rounds = prepare(run, Collection(corpus, settings)), []
        count = int(np.clip(_TOKENS_IN_ALL // len(prepared.timeline.stream.tokens), 1, 10))
        with reporter.step("Shuffling and measuring", count) as advance:
            for _ in range(count):
                rounds.append((_planted_round if planted else _null_round)(run, prepared, random))
                advance(1)
    return {"shuffles": count} | _combined(rounds)
