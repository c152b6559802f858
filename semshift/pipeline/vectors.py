"""Stages: choose the words, count their contexts by period, and take the joint SVD."""

from collections.abc import Iterable
from functools import partial, reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from semshift.corpus.tokens.spelling import Speller, is_lexical
from semshift.errors import SemshiftError
from semshift.methods.arrays import Array, batches, rows_by_number
from semshift.methods.vectors import cooccurrence
from semshift.methods.vectors.svd import joint_projection, usual_passes
from semshift.pipeline.run import Run
from semshift.pipeline.timeline import Timeline
from semshift.settings import Settings
from semshift.store.folder import StudyFolder
from semshift.store.parts import streamed
from semshift.store.records import Counts, Lexicon, Vectors

MOST_WORDS = 50_000
MOST_CONTEXTS = 20_000
"""Rarer words fill the contexts up to this number; every analysed word is a context anyway."""
FEWEST_WORDS = 3
FEWEST_LISTED_USES = 5
_FEWEST_TALLIED = 20
_VECTOR_BYTES = 1 << 26


def _too_little_text(counts: Array, needed: int, min_count: int) -> SemshiftError:
    reached = np.sort(np.sort(counts, axis=1)[:, -needed])[::-1]
    workable = int(reached[min(len(reached), 50) - 1]) if len(reached) >= FEWEST_WORDS else 0
    return SemshiftError(
        f"There is too little text: fewer than {FEWEST_WORDS} words have {min_count} uses in "
        f"{'two periods' if needed == 2 else 'every period'}. "
        f"Add texts, choose wider --periods, or lower --min-count{f' to {workable}' * (workable > 0)}."
    )


def _choose_words(run: Run, timeline: Timeline, wanted: set[str], stopped: set[str]) -> Lexicon:
    settings, vocabulary = run.settings, timeline.stream.vocabulary
    totals = np.asarray(vocabulary["count"])
    asked = np.asarray(pc.is_in(vocabulary["word"], pa.array(wanted, pa.string())))
    candidates = np.flatnonzero(totals >= np.where(asked, 1, min(settings.min_count, _FEWEST_TALLIED)))
    candidates = candidates[candidates != cooccurrence.BREAK]
    words = vocabulary["word"].take(candidates).to_pylist()
    listed = asked[candidates]
    usable = listed | np.array(
        [
            word.partition("_")[0] not in stopped
            and word not in stopped
            and (settings.preset or is_lexical(word))
            for word in words
        ],
        bool,
    )
    candidates, listed = candidates[usable], listed[usable]
    row_of = rows_by_number(candidates, len(totals))

    def tally(period: int) -> Array:
        tallies = (
            np.bincount(rows + 1, minlength=len(candidates) + 1) for rows in timeline.rows(period, row_of, 1)
        )
        return sum(tallies)[1:]  # type: ignore[index]

    counts = np.stack(list(run.each("Choosing the words", tally, list(range(timeline.periods)))), axis=1)
    needed = len(np.setdiff1d(timeline.placement.period, [-1])) if settings.preset else 2
    known = (
        counts >= np.where(listed, min(settings.min_count, FEWEST_LISTED_USES), settings.min_count)[:, None]
    )
    qualifies = known.sum(axis=1) >= np.where(listed, 2, needed)
    if qualifies.sum() < FEWEST_WORDS:
        raise _too_little_text(counts, needed, settings.min_count)

    order = np.argsort(-counts.sum(axis=1), kind="stable")
    analysed = order[qualifies[order] & (listed[order] | (np.cumsum(qualifies[order]) <= MOST_WORDS))]
    # A context that arrives with a new sense may be frequent in one period alone.
    others = order[~qualifies[order] & (counts.sum(axis=1)[order] >= settings.min_count)]
    rows = np.concatenate(
        [analysed, others[: 0 if settings.preset else max(MOST_CONTEXTS - len(analysed), 0)]]
    )
    return Lexicon(candidates[rows].astype(np.int32), counts[rows], known[analysed])


def make_lexicon(run: Run, timeline: Timeline, speller: Speller) -> Lexicon:
    wanted, stopped = (
        set(map(speller.typed, words)) for words in (run.settings.words, run.settings.stop_words)
    )
    key = [timeline.placement.name, run.settings.pick("min_count", "preset"), sorted(wanted), sorted(stopped)]
    return run.folder.stage(Lexicon, key, lambda: _choose_words(run, timeline, wanted, stopped))


def _count_piece(
    folder: StudyFolder, settings: Settings, timeline: Timeline, lexicon: Lexicon, piece: tuple[int, int]
) -> Counts:
    def compute() -> Counts:
        row_of = rows_by_number(lexicon.numbers, len(timeline.stream.vocabulary))
        each = (
            cooccurrence.count_pairs(rows, len(lexicon.numbers), settings.window)
            for rows in timeline.rows(piece[0], row_of, settings.window, piece[1])
        )
        return _summed(each, lexicon.counts[:, piece[0]], settings)

    return folder.stage(Counts, [lexicon.name, piece, settings.pick("window", "subsample")], compute)


def _summed(matrices: Iterable[sparse.csr_array], uses: Array, settings: Settings) -> Counts:
    total = reduce(lambda *two: cooccurrence.add_up(list(two)), matrices)
    shares = cooccurrence.pair_shares(total, cooccurrence.keep_rates(uses, settings.subsample))
    return Counts(total.data, total.indices, total.indptr, shares)


def make_counts(run: Run, timeline: Timeline, lexicon: Lexicon) -> list[Counts]:
    """Each period's counts. A long period is counted in pieces, which are then added up."""
    settings, periods = run.settings, range(timeline.periods)
    keys = [[lexicon.name, period, settings.pick("window", "subsample")] for period in periods]
    whole = [run.folder.find(Counts, key) for key in keys]
    pieces = [(t, piece) for t in periods if not whole[t] for piece in range(len(timeline.pieces(t)))]
    task = partial(_count_piece, run.folder, settings, timeline, lexicon)
    counted = list(run.each("Counting contexts", task, pieces, run.anywhere))

    def add(period: int) -> Counts:
        own = [part for (at, _), part in zip(pieces, counted, strict=True) if at == period]
        if len(own) == 1:
            return own[0]
        matrices = (part.matrix() for part in own)
        return run.folder.stage(
            Counts, keys[period], lambda: _summed(matrices, lexicon.counts[:, period], settings)
        )

    return list(run.here.map(add, periods))


def make_vectors(run: Run, lexicon: Lexicon, counts: list[Counts]) -> Vectors:
    settings, (words, periods) = run.settings, lexicon.known.shape

    def compute() -> Vectors:
        known = np.ascontiguousarray(lexicon.known.T)
        with run.passes("Joint SVD", usual_passes(settings.dim)) as mapper:
            matrices = list(
                run.here.map(
                    lambda t: cooccurrence.ppmi(counts[t].matrix(), counts[t].shares, known[t]),
                    range(periods),
                )
            )
            if not any(matrix.nnz for matrix in matrices):
                raise SemshiftError(
                    "No frequent word stands near another. Add longer texts, or lower --min-count."
                )
            projection = joint_projection(matrices, settings.dim, seed=settings.seed, mapper=mapper)

        def project(rows: slice) -> Array:
            return np.stack(list(run.here.map(lambda matrix: matrix[rows] @ projection, matrices)), axis=1)

        blocks = batches(np.full(words, 4 * periods * settings.dim), _VECTOR_BYTES)
        return Vectors(streamed(np.float32, (words, periods, projection.shape[1]), map(project, blocks)))

    return run.folder.stage(Vectors, [[part.name for part in counts], settings.pick("dim", "seed")], compute)
