"""SUS and its baselines against people's judgements, by the three tests of Kishino et al."""

import re
import warnings
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from semshift.corpus.formats.dwug import find_dwug_sets
from semshift.corpus.tokens.sentences import sentence_round
from semshift.corpus.tokens.tokenizers import detect_language
from semshift.encoders.context import REACH
from semshift.encoders.encoder import Encoder, Passage, default_encoder
from semshift.encoders.model import Model, load_model
from semshift.evaluation.gold import Gold, read_gold
from semshift.index.index import Index
from semshift.methods.arrays import Array
from semshift.methods.usage import sus
from semshift.pipeline.build import run_build
from semshift.progress import Reporter
from semshift.settings import Settings, make_settings
from semshift.store.build import open_build
from semshift.store.folder import StudyFolder
from semshift.usages.centring import centred, find_centre
from semshift.usages.embedding import embedder_for
from semshift.usages.sampling import CENTRE_SAMPLE

Correlations = dict[str, dict[str, float]]
"""By method: spearman, low, high."""
_RESAMPLES = 500
_USES_TO_TELL_THE_LANGUAGE = 1000
HEADLINES = {
    "usage": ("usage", "sus"),
    "usage_within": ("usage_within", "sus"),
    "f_sus": ("amount", "f_sus"),
    "g_sus": ("breadth", "g_sus"),
    "default_score": ("amount", "usage_change"),
}
"""Each one's test and method."""


class _Predictions(NamedTuple):
    """For one word, by method."""

    usages: dict[str, Array]
    """The old, then the new."""
    amount: dict[str, float]
    breadth: dict[str, float]


def _passage(context: str, start: int, end: int) -> Passage:
    left, right = sentence_round(context, start, end)
    before = re.findall(r"\w+", context[:start].lower())
    after = re.findall(r"\w+", context[end:].lower())
    return Passage(left, context[start:end], right, (*before[-REACH:], *after[:REACH]))


def _encoder(name: str, uses: pd.DataFrame, settings: Settings) -> Encoder:
    embedder = embedder_for(name)
    if not embedder.needs_contexts:
        return load_model(Model(name, device=settings.device, workers=settings.workers))
    # The uses themselves are the corpus, with the old in the year 1 and the new in the year 2.
    corpus = pd.DataFrame({"text": uses["context"], "date": np.where(uses["new"], 2, 1)})
    for_contexts = make_settings(periods="1y", min_count=3, usages=0, encoder=name)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        run_build(corpus, folder, for_contexts, Reporter(quiet=True))
        return embedder(Index(open_build(StudyFolder(folder)))).encoder


def _spread(vectors: Array) -> float:
    """The mean distance between two different usages."""
    pairs = max(len(vectors) * (len(vectors) - 1), 1)
    return sus.cosine_cost(vectors, vectors).sum() / pairs + 1e-9


def _predict(old: Array, new: Array) -> _Predictions:
    cost = sus.cosine_cost(old, new)
    shift = sus.shift_between(old, new)
    carried = sus.balanced_plan(cost) * cost
    sides = {
        "sus": (shift.old, shift.new),
        "ldr": sus.log_density_ratios(old, new),
        "apd": (-cost.mean(axis=1), cost.mean(axis=0)),
        "balanced": (-carried.sum(axis=1) * len(old), carried.sum(axis=0) * len(new)),
        "period_label": (-np.ones(len(old)), np.ones(len(new))),
    }
    amount = sus.word_scores(old, new)
    breadth = {
        "g_sus": amount.pop("g_sus"),
        "ldr": sus.breadth(*sides["ldr"]),
        "apd": np.log(_spread(new) / _spread(old)),
        "balanced": sus.breadth(*sides["balanced"]),
    }
    return _Predictions({method: np.concatenate(both) for method, both in sides.items()}, amount, breadth)


def _spearman(predicted: Array, gold: Array) -> Array:
    """Of each column of `predicted` with `gold`, where that is known."""
    known = np.isfinite(gold)
    ranks = stats.rankdata(np.column_stack([gold, predicted])[known], axis=0)
    with warnings.catch_warnings(action="ignore"):  # a constant has no correlation
        with_gold = np.corrcoef(ranks.T)[0]
    return with_gold[1:]


def _with_intervals(methods: pd.Index, words: int, correlate: Callable[[Array], Array]) -> Correlations:
    """`correlate` takes a draw of words. Whole words are resampled: their usages are not independent."""
    draws = np.random.default_rng(0).integers(0, words, (_RESAMPLES, words))
    resampled = pd.DataFrame([correlate(draw) for draw in draws], columns=methods)
    table = pd.DataFrame(
        {
            "spearman": pd.Series(correlate(np.arange(words)), methods),
            "low": resampled.quantile(0.025),
            "high": resampled.quantile(0.975),
        }
    )
    return table.dropna(subset="spearman").to_dict("index")


def _by_word(scores: list[dict[str, float]], gold: pd.Series) -> Correlations:
    table = pd.DataFrame(scores)
    predicted = table.to_numpy()
    truth = gold.to_numpy()
    return _with_intervals(table.columns, len(truth), lambda draw: _spearman(predicted[draw], truth[draw]))


def score_vectors(gold: Gold, vectors: Array) -> dict[str, Correlations]:
    """By test."""
    is_new = gold.uses["new"].to_numpy()
    truth = gold.uses["gold"].to_numpy()
    rows_of_word = []
    predictions = []
    for _, uses in gold.uses.groupby("word", sort=False):
        old = uses.index[~uses["new"]].to_numpy()
        new = uses.index[uses["new"]].to_numpy()
        rows_of_word.append(np.append(old, new))
        predictions.append(_predict(vectors[old], vectors[new]))
    by_usage = [pd.DataFrame(word.usages, rows) for word, rows in zip(predictions, rows_of_word, strict=True)]
    table = pd.concat(by_usage).sort_index()
    predicted = table.to_numpy()

    def correlate(rows: Array) -> Array:
        return _spearman(predicted[rows], truth[rows])

    def rows_of(draw: Array) -> Array:
        return np.concatenate([rows_of_word[word] for word in draw])

    def within_periods(draw: Array) -> Array:
        rows = rows_of(draw)
        return (correlate(rows[~is_new[rows]]) + correlate(rows[is_new[rows]])) / 2

    words = len(gold.words)
    return {
        "usage": _with_intervals(table.columns, words, lambda draw: correlate(rows_of(draw))),
        "usage_within": _with_intervals(table.columns, words, within_periods),
        "amount": _by_word([word.amount for word in predictions], gold.words["amount"]),
        "breadth": _by_word([word.breadth for word in predictions], gold.words["breadth"]),
    }


def _evaluate_set(folder: Path, settings: Settings, reporter: Reporter) -> dict[str, Any]:
    gold = read_gold(folder)
    uses = gold.uses
    language = settings.language or detect_language(" ".join(uses["context"][:_USES_TO_TELL_THE_LANGUAGE]))
    name = settings.encoder or default_encoder(language)
    encoder = _encoder(name, uses, settings)
    passages = list(map(_passage, uses["context"], uses["start"], uses["end"]))
    with reporter.step(f"Encoding {folder.resolve().name}", len(uses)) as advance:
        vectors = encoder.encode(passages, advance)
    sample = np.random.default_rng(settings.seed).permutation(len(vectors))[:CENTRE_SAMPLE]
    vectors = centred(vectors, find_centre(vectors[sample])).astype(np.float32)
    tests = score_vectors(gold, vectors)
    return {"encoder": name, "words": len(gold.words), "usages": len(uses), "tests": tests}


def evaluate_dwug(folder: Path, settings: Settings, reporter: Reporter) -> dict[str, Any]:
    """Where the folder holds several sets, the headline figures are their means."""
    sets = {part.resolve().name: _evaluate_set(part, settings, reporter) for part in find_dwug_sets(folder)}
    headlines = {}
    for headline, (test, method) in HEADLINES.items():
        found = [result["tests"][test].get(method, {}) for result in sets.values()]
        headlines[headline] = np.mean([figures.get("spearman", np.nan) for figures in found])
    return headlines | {"parts": sets}
