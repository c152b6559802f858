"""SUS and its baselines against people's judgements, by the three tests of Kishino et al."""

import re
import unicodedata
import warnings
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from scipy.spatial.distance import jensenshannon

from semshift.corpus.formats.dwug import find_dwug_sets, read_dwug_table, read_uses
from semshift.corpus.tokens.sentences import sentence_round
from semshift.corpus.tokens.tokenizers import detect_language
from semshift.encoders.encoder import (
    CENTRE_SAMPLE,
    CONTEXT,
    Encoder,
    Passage,
    centred,
    default_encoder,
    find_centre,
)
from semshift.errors import SemshiftError
from semshift.methods.arrays import Array
from semshift.methods.usage import sus
from semshift.pipeline.build import build
from semshift.progress import Reporter
from semshift.settings import Settings
from semshift.study.encoding import AROUND

_RESAMPLES = 500
HEADLINES = {
    "usage": ("usage", "sus"),
    "usage_within": ("usage_within", "sus"),
    "f_sus": ("amount", "f_sus"),
    "g_sus": ("breadth", "g_sus"),
    "default_score": ("amount", sus.SCORES[0]),
}


def _same_word(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _with_gold(folder: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The usages of the first and last grouping with their gold scores, and the words with theirs."""
    uses = read_uses(folder)
    groupings = sorted(uses["grouping"].unique(), key=lambda name: name.zfill(20))
    uses = uses[uses["grouping"].isin([groupings[0], groupings[-1]])].assign(gold=np.nan)
    uses["new"] = uses["grouping"] != groupings[0]
    uses = uses[uses.groupby("word")["new"].transform("nunique") == 2].reset_index(drop=True)
    files = {
        _same_word(file.stem): file
        for file in sorted(folder.glob("clusters/**/*.[ct]sv"), key=lambda f: f.parent.name == "opt")
    }
    words = pd.DataFrame(np.nan, uses["word"].unique(), ["amount", "breadth"])
    for word, own in uses.groupby("word"):
        if file := files.get(_same_word(word)):
            senses = (
                read_dwug_table(file, ["identifier", "cluster"])
                .drop_duplicates("identifier")
                .set_index("identifier")["cluster"]
            )
            own = own.assign(sense=pd.to_numeric(own["identifier"].map(senses), errors="coerce")).query(
                "sense >= 0"
            )
            if own["new"].nunique() == 2:
                shares = pd.crosstab(own["sense"], own["new"], normalize="columns")
                with np.errstate(divide="ignore"):
                    uses.loc[own.index, "gold"] = own["sense"].map(
                        np.log(shares[True]) - np.log(shares[False])
                    )
                words.loc[word] = (
                    jensenshannon(shares[False], shares[True], base=2),
                    stats.entropy(shares[True]) - stats.entropy(shares[False]),
                )
    finite = uses["gold"][np.isfinite(uses["gold"])]
    uses["gold"] = uses["gold"].clip(finite.min(), finite.max())
    if published := next(
        iter(sorted(folder.glob("stats/**/stats_groupings.[ct]sv"), key=lambda f: f.parent.name != "opt")),
        None,
    ):
        table = read_dwug_table(published, ["lemma", "change_graded"])
        if table["lemma"].is_unique:
            graded = pd.to_numeric(table["change_graded"], errors="coerce").set_axis(
                table["lemma"].map(_same_word)
            )
            words["amount"] = graded.reindex(words.index.map(_same_word)).to_numpy()
    if words["amount"].count() < 3:
        raise SemshiftError(
            f"{folder} needs three words or more with usages in two groupings, and "
            "clusters/opt/<lemma>.csv for each."
        )
    return uses, words


def _passage(context: str, start: int, end: int) -> Passage:
    left, right = sentence_round(context, start, end)
    before, after = (re.findall(r"\w+", side.lower()) for side in (context[:start], context[end:]))
    return Passage(left, context[start:end], right, (*before[-AROUND:], *after[:AROUND]))


def _encoder(name: str, uses: pd.DataFrame, settings: Settings) -> Encoder:
    if name != CONTEXT:
        from semshift.encoders.transformer import TransformerEncoder

        return TransformerEncoder(name, **settings.pick("device", "workers"))
    corpus = pd.DataFrame({"text": uses["context"], "date": uses["new"] + 1})
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        return build(
            corpus, folder, quiet=True, periods="1y", min_count=3, usages=0, encoder=CONTEXT
        ).analyst.encoding.encoder


def _predict(old: Array, new: Array) -> tuple[dict[str, Array], dict[str, float], dict[str, float]]:
    """Each method's scores for the usages (old, then new), the amount of change, and the breadth."""
    cost, shift, ratios = (
        sus.cosine_cost(old, new),
        sus.shift_between(old, new),
        sus.log_density_ratios(old, new),
    )
    carried = sus.balanced_plan(cost) * cost
    usages = {
        "sus": (shift.old, shift.new),
        "ldr": ratios,
        "apd": (-cost.mean(axis=1), cost.mean(axis=0)),
        "balanced": (-carried.sum(axis=1) * len(old), carried.sum(axis=0) * len(new)),
        "period_label": (-np.ones(len(old)), np.ones(len(new))),
    }
    amounts = sus.word_scores(old, new)
    spreads = [
        sus.cosine_cost(side, side).sum() / max(len(side) * (len(side) - 1), 1) + 1e-9 for side in (old, new)
    ]
    breadths = {
        "g_sus": amounts.pop("g_sus"),
        "ldr": sus.breadth(*ratios),
        "apd": np.log(spreads[1] / spreads[0]),
    }
    breadths["balanced"] = sus.breadth(*usages["balanced"])
    return {name: np.concatenate(sides) for name, sides in usages.items()}, amounts, breadths


def _spearman(predicted: Array, gold: Array) -> Array:
    """Of each column of `predicted` with `gold`, where that is known."""
    known = np.isfinite(gold)
    with warnings.catch_warnings(action="ignore"):  # a constant has no correlation
        return np.corrcoef(stats.rankdata(np.column_stack([gold, predicted])[known], axis=0).T)[0, 1:]


def _with_intervals(
    names: pd.Index, words: int, correlate: Callable[[Array], Array]
) -> dict[str, dict[str, float]]:
    """Resample whole words: a word's usages are not independent."""
    draws = np.random.default_rng(0).integers(0, words, (_RESAMPLES, words))
    bounds = pd.DataFrame([correlate(draw) for draw in draws]).quantile([0.025, 0.975]).to_numpy()
    figures = zip(names, correlate(np.arange(words)), *bounds, strict=True)
    return {
        name: {"spearman": value, "low": low, "high": high}
        for name, value, low, high in figures
        if np.isfinite(value)
    }


def score_vectors(uses: pd.DataFrame, words: pd.DataFrame, vectors: Array) -> dict[str, Any]:
    members = [
        own.sort_values("new", kind="stable").index.to_numpy() for _, own in uses.groupby("word", sort=False)
    ]
    new, gold = uses["new"].to_numpy(), uses["gold"].to_numpy()
    by_usage, amounts, breadths = zip(
        *(_predict(vectors[own[~new[own]]], vectors[own[new[own]]]) for own in members), strict=True
    )
    table = pd.concat(map(pd.DataFrame, by_usage, members)).sort_index()
    predicted = table.to_numpy()

    def across(draw: Array, period: bool | None = None) -> Array:
        rows = np.concatenate([members[word] for word in draw])
        rows = rows if period is None else rows[new[rows] == period]
        return _spearman(predicted[rows], gold[rows])

    def by_word(scores: pd.DataFrame, truth: Array) -> dict[str, dict[str, float]]:
        return _with_intervals(
            scores.columns, len(words), lambda draw: _spearman(scores.to_numpy()[draw], truth[draw])
        )

    return {
        "usage": _with_intervals(table.columns, len(words), across),
        "usage_within": _with_intervals(
            table.columns, len(words), lambda draw: (across(draw, False) + across(draw, True)) / 2
        ),
        "amount": by_word(pd.DataFrame(amounts), words["amount"].to_numpy()),
        "breadth": by_word(pd.DataFrame(breadths), words["breadth"].to_numpy()),
    }


def evaluate_dwug(folder: Path, settings: Settings, reporter: Reporter) -> dict[str, Any]:
    """Where the folder holds several sets, the headline figures are their means."""
    parts = {}
    for part in find_dwug_sets(folder):
        uses, words = _with_gold(part)
        name = settings.encoder or default_encoder(
            settings.language or detect_language(" ".join(uses["context"][:1000]))
        )
        encoder = _encoder(name, uses, settings)
        with reporter.step(f"Encoding {part.resolve().name}", len(uses)) as advance:
            vectors = encoder.encode(
                list(map(_passage, uses["context"], uses["start"], uses["end"])), advance
            )
        centre = find_centre(
            vectors[np.random.default_rng(settings.seed).permutation(len(vectors))[:CENTRE_SAMPLE]]
        )
        tests = score_vectors(uses, words, centred(vectors, centre).astype(np.float32))
        parts[part.resolve().name] = {
            "encoder": name,
            "words": len(words),
            "usages": len(uses),
            "tests": tests,
        }
    headlines = {
        key: np.mean([part["tests"][test].get(method, {}).get("spearman", np.nan) for part in parts.values()])  # type: ignore[index]
        for key, (test, method) in HEADLINES.items()
    }
    return headlines | {"parts": parts}
