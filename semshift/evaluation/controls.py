"""Two controls on a corpus whose dates are shuffled: with nothing planted, and with changes planted."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from semshift.corpus.collection import Collection, Corpus
from semshift.errors import SemshiftError
from semshift.evaluation.altered import altered_corpus
from semshift.methods.arrays import Array, present, run_holding
from semshift.methods.change.units import Units
from semshift.pipeline.executors.run import Run, scratch_run
from semshift.pipeline.phases import Prepared, measure, prepare
from semshift.pipeline.stages.lexicon import make_lexicon
from semshift.pipeline.stages.positions import make_positions
from semshift.pipeline.stages.ranking import make_ranking
from semshift.progress import Reporter
from semshift.rankings import Corrected, Paper, RankingMethod
from semshift.rankings.order import LEVEL, best_first
from semshift.settings import Settings

MOST_PLANTED = 100
BORROWED = 0.5
"""The share of a second word's uses that a planted word takes over."""
_FEWEST_PLANTED = 5
_WORDS_FOR_EACH_PLANTED = 20
_THINNED_TO = 0.25
_TOKENS_IN_ALL = 50_000_000
_MOST_SHUFFLES = 10
_NOTHING = "<0>"
"""The word that takes the place of thinned uses. It is numbered after all others."""


class Shuffled(NamedTuple):
    offsets: Array
    period: Array


class _Planting(NamedTuple):
    """Word numbers, by what is done to them."""

    planted: Array
    donors: Array
    """Whose uses the planted words take over."""
    starts: Array
    """The period in which each does."""
    thinned: Array
    """They only grow rarer or commoner, by turns."""
    unchanged: Array


def _shuffle(prepared: Prepared, random: np.random.Generator) -> Shuffled:
    """Deal the periods out again among the documents, or among blocks where the test uses those."""
    units = Units(*prepared.corpus.placement.units)
    period = units.period.copy()
    placed = period >= 0
    _, without_empty_periods = np.unique(period[placed], return_inverse=True)
    period[placed] = random.permutation(without_empty_periods)
    return Shuffled(np.append(units.start, units.stop[-1]), period)


def _rank(settings: Settings, prepared: Prepared, shuffled: Shuffled, tokens: Array) -> pd.DataFrame:
    """The ranking, indexed by word number, with the published method's score as `paper`."""
    speller = prepared.reading.speller
    with scratch_run(settings.model_copy(update={"preset": None}), Reporter(quiet=True)) as run:
        corpus = altered_corpus(run, prepared.corpus.stream, tokens, *shuffled, new_words=[_NOTHING])
        lexicon = make_lexicon(run, corpus, speller)
        labels = [str(period) for period in range(corpus.periods)]
        measured = measure(run, corpus, make_positions(run, corpus.stream), lexicon)
        assert measured.change is not None

        def ranking(method: RankingMethod) -> pd.DataFrame:
            return make_ranking(
                run, method, corpus.stream, lexicon, labels, speller.language
            ).table.to_pandas()

        table = ranking(Corrected(measured.change)).assign(paper=ranking(Paper(measured.vectors))["score"])
        return best_first(table.set_axis(lexicon.analysed.tolist())).dropna(subset="score")


def _null_round(run: Run, prepared: Prepared, random: np.random.Generator) -> dict[str, Any]:
    table = _rank(run.settings, prepared, _shuffle(prepared, random), prepared.corpus.stream.tokens)
    return {
        "words": len(table),
        "spearman": {
            "default": stats.spearmanr(table["score"], table["count"]).statistic,
            "paper": stats.spearmanr(table["paper"], table["count"]).statistic,
        },
        "p_below_05": (table["p"] < 0.05).mean(),
        "q_below_05": (table["q"] < LEVEL).mean(),
        "interval_covers_zero": ((table["low"] <= 0) & (table["high"] >= 0)).mean(),
        "found": table["word"][table["q"] < LEVEL].tolist(),
    }


def _choose_planting(run: Run, prepared: Prepared, periods: int, random: np.random.Generator) -> _Planting:
    lexicon = make_lexicon(run, prepared.corpus, prepared.reading.speller)
    counts = np.asarray(prepared.corpus.stream.vocabulary["count"])
    steady = lexicon.numbers[lexicon.counts.sum(axis=1) >= 1.5 * run.settings.min_count * periods]
    count = min(MOST_PLANTED, len(steady) // _WORDS_FOR_EACH_PLANTED)
    if count < _FEWEST_PLANTED:
        raise SemshiftError(
            "Too few words are frequent enough to plant changes in. Lower --min-count, or widen --periods."
        )
    # Commonest first, so that the two of a pair are about as frequent as each other.
    steady = steady[np.argsort(-counts[steady], kind="stable")]
    even = len(steady) - len(steady) % 2
    pairs = random.permutation(steady[:even].reshape(-1, 2))
    changed, thinned, unchanged = np.split(pairs, [count, 2 * count])
    planted, donors = changed.T
    starts = random.integers(1, periods, count)
    return _Planting(planted, donors, starts, thinned.ravel(), unchanged.ravel())


def _plant(prepared: Prepared, shuffled: Shuffled, planting: _Planting, random: np.random.Generator) -> Array:
    """The corpus's tokens, with some uses of each word replaced by what that word becomes."""
    stream = prepared.corpus.stream
    words = len(stream.vocabulary)
    periods = shuffled.period.max() + 1
    becomes = np.full(words, words, np.int32)
    becomes[planting.donors] = planting.planted
    rates = np.zeros((words, periods), np.float32)
    rates[planting.donors] = np.where(np.arange(periods) >= planting.starts[:, None], BORROWED, 0)
    ramp = np.linspace(0, 1 - _THINNED_TO, periods)
    rates[planting.thinned[::2]] = ramp
    rates[planting.thinned[1::2]] = ramp[::-1]

    tokens = stream.tokens.copy()
    candidates = np.flatnonzero(present(rates)[tokens])
    period = shuffled.period[run_holding(candidates, shuffled.offsets)]
    replaced = candidates[random.random(len(candidates)) < rates[tokens[candidates], period]]
    tokens[replaced] = becomes[tokens[replaced]]
    return tokens


def _auc(planted: pd.Series, unchanged: pd.Series) -> float:
    return float(stats.mannwhitneyu(planted, unchanged).statistic / len(planted) / len(unchanged))


def _planted_round(run: Run, prepared: Prepared, random: np.random.Generator) -> dict[str, Any]:
    """From a random period on, some words take over half the uses of a word as frequent as they.

    Twice as many others only become rarer or commoner, by a factor of four.
    """
    shuffled = _shuffle(prepared, random)
    planting = _choose_planting(run, prepared, shuffled.period.max() + 1, random)
    table = _rank(run.settings, prepared, shuffled, _plant(prepared, shuffled, planting, random))
    table["height"] = -np.arange(len(table))
    changed = table[table.index.isin(planting.planted)]
    unchanged = table[table.index.isin(planting.unchanged)]
    thinned = table[table.index.isin(planting.thinned)]
    dates = table["change_at"].reindex(planting.planted).to_numpy()
    return {
        "planted": len(changed),
        "unchanged": len(unchanged),
        "auc": {
            "default": _auc(changed["height"], unchanged["height"]),
            "score": _auc(changed["score"], unchanged["score"]),
            "paper": _auc(changed["paper"], unchanged["paper"]),
        },
        "found": (changed["q"] < LEVEL).mean(),
        "exact_period": np.mean(dates == planting.starts.astype(str)),
        "called_a_step": (changed["shape"] == "step").mean(),
        "frequency_only_flagged": (thinned["q"] < LEVEL).mean(),
    }


def _combined(rounds: list[Any]) -> Any:
    """Numbers are averaged, and lists joined."""
    first = rounds[0]
    if isinstance(first, dict):
        return {name: _combined([result[name] for result in rounds]) for name in first}
    if isinstance(first, list):
        return sorted(set().union(*rounds))
    if isinstance(first, int):
        return round(np.mean(rounds))
    return np.mean(rounds)


def evaluate_control(
    corpus: Corpus, settings: Settings, reporter: Reporter, *, planted: bool
) -> dict[str, Any]:
    """All words share one shuffle, so its luck moves them together: a small corpus gets several."""
    random = np.random.default_rng(settings.seed)
    one_round = _planted_round if planted else _null_round
    rounds = []
    with scratch_run(settings, reporter) as run:
        prepared = prepare(run, Collection(corpus, settings))
        shuffles = int(np.clip(_TOKENS_IN_ALL // len(prepared.corpus.stream.tokens), 1, _MOST_SHUFFLES))
        with reporter.step("Shuffling and measuring", shuffles) as advance:
            for _ in range(shuffles):
                rounds.append(one_round(run, prepared, random))
                advance(1)
    return {"shuffles": shuffles} | _combined(rounds)
