"""Stage: every word's score, date, shape and flags."""

from typing import Any

import numpy as np
import pyarrow as pa

from semshift.corpus.tokens.minor_words import is_minor
from semshift.methods.arrays import Array, matrix_blocks
from semshift.methods.change import scores, shapes
from semshift.methods.change.evidence import Statistics
from semshift.methods.vectors.similarity import cosine_matrices
from semshift.pipeline.run import Run
from semshift.store.records import Change, Lexicon, Ranking, Stream, Vectors
from semshift.study.ranking import LEVEL, stands_out

_MOSTLY = 0.7
_MOST_NAMES = 0.3
"""If more words than this are capitalised, as German nouns are, capitals do not mark names."""


def _published(part: Vectors) -> tuple[dict[str, Any], list[int], Array]:
    """The published method has a distance, but no interval, test or shape."""
    words, periods, _ = part.vectors.shape
    rows, columns = np.triu_indices(periods, 1)

    def score(block: slice) -> Array:
        cells = cosine_matrices(part.vectors[block])[:, rows, columns]
        known = np.isfinite(cells).sum(axis=1)
        return 1 - np.nansum(cells, axis=1, dtype=float) / np.where(known, known, np.nan)

    blank = pa.nulls(words, pa.string())
    table = dict.fromkeys(scores.Scores._fields, np.full(words, np.nan)) | {
        "score": np.concatenate([score(block) for block in matrix_blocks(words, periods)]),
        "change_at": blank,
        "shape": blank,
        "few_documents": np.zeros(words, bool),
    }
    return (
        table,
        [],
        1 - scores.median_word(cosine_matrices(part.vectors[scores.typical_rows(words, periods)])),
    )


def _corrected(change: Change, labels: list[str]) -> tuple[dict[str, Any], list[int], Array]:
    blocks = matrix_blocks(len(change.totals), len(labels))
    sample = scores.gaps_of(change.evidence(scores.typical_rows(len(change.totals), len(labels))))
    median, odd = scores.median_word(sample), scores.level_odd_periods(sample)
    typical = scores.typical_gaps(sample)

    def levelled(block: slice) -> Array:
        gaps = scores.gaps_of(change.evidence(block))
        for period in odd:
            period.level(gaps)
        return gaps

    each = (scores.score_overall(change.evidence(block), levelled(block), typical) for block in blocks)
    overall = scores.Scores(*map(np.concatenate, zip(*each, strict=True)))
    overall = overall._replace(q=scores.benjamini_hochberg(overall.p))
    changed, (shape, cut) = (
        stands_out(overall.low, overall.q, overall.typical),
        np.zeros((2, len(overall.q)), int),
    )
    for block in blocks:
        excess, totals, own = levelled(block) - typical, change.totals[block], changed[block]
        cut[block] = shapes.change_points(excess, totals)
        shape[block][own] = shapes.classify_shapes(excess[own], scores.pair_weights(totals[own]))
    table = overall._asdict() | {
        "change_at": pa.array(np.array([*labels, None])[cut], pa.string()),
        "shape": pa.array(np.array(shapes.SHAPES)[shape], mask=np.isnan(overall.score)),
        "few_documents": (overall.q < LEVEL)
        & ~(Statistics.of(change.summary).without_top > overall.score / 2),
    }
    return table, [period.filled[period.at] for period in odd], median


def _word_columns(stream: Stream, lexicon: Lexicon, language: str) -> dict[str, Any]:
    analysed = stream.vocabulary.take(lexicon.numbers[: len(lexicon.known)])
    words, named = analysed["word"].to_pylist(), np.asarray(analysed["name"]) > _MOSTLY
    shares: Array = np.asarray(analysed["count"]) / max(len(stream.tokens), 1)
    return {
        "word": words,
        "count": lexicon.counts[: len(words)].sum(axis=1),
        "name": named & (language == "en" or named.mean() < _MOST_NAMES),
        "minor": (np.asarray(analysed["function"]) > _MOSTLY)
        | np.vectorize(is_minor)(np.array(words, object), language, shares),
    }


def make_ranking(
    run: Run, stream: Stream, lexicon: Lexicon, basis: Change | Vectors, labels: list[str], language: str
) -> Ranking:
    def compute() -> Ranking:
        columns, odd, typical = _corrected(basis, labels) if isinstance(basis, Change) else _published(basis)
        table = pa.table(_word_columns(stream, lexicon, language) | columns)
        return Ranking(table, np.array(odd, np.int64), typical)

    return run.folder.stage(Ranking, [basis.name, language], compute)
