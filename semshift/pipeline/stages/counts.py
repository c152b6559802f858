"""Stage: each period's co-occurrence counts. A long period is counted in pieces, which are then added up."""

from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

from scipy import sparse

from semshift.methods.arrays import Array, rows_by_number
from semshift.methods.vectors import cooccurrence
from semshift.pipeline.executors.run import Run
from semshift.pipeline.stages.placement import PlacedCorpus
from semshift.settings import Settings
from semshift.store.folder import StudyFolder
from semshift.store.records import Counts, Lexicon


class _Piece(NamedTuple):
    period: int
    place: int
    """Among the period's `pieces`."""


def _inputs(lexicon: Lexicon, settings: Settings, what: _Piece | int) -> list[Any]:
    return [lexicon.name, what, settings.pick("window", "subsample")]


def _summed(matrices: Iterable[sparse.csr_array], uses: Array, settings: Settings) -> Counts:
    """Only two matrices are in memory at once."""
    rest = iter(matrices)
    total = next(rest)
    for matrix in rest:
        total = cooccurrence.add_up([total, matrix])
    shares = cooccurrence.pair_shares(total, cooccurrence.keep_rates(uses, settings.subsample))
    return Counts(total.data, total.indices, total.indptr, shares)


def _count_piece(
    folder: StudyFolder, settings: Settings, corpus: PlacedCorpus, lexicon: Lexicon, piece: _Piece
) -> Counts:
    def compute() -> Counts:
        row_of = rows_by_number(lexicon.numbers, len(corpus.stream.vocabulary))
        documents = corpus.pieces(piece.period)[piece.place]
        matrices = (
            cooccurrence.count_pairs(rows, len(lexicon.numbers), settings.window)
            for rows in corpus.rows(documents, row_of, settings.window)
        )
        return _summed(matrices, lexicon.counts[:, piece.period], settings)

    return folder.stage(Counts, _inputs(lexicon, settings, piece), compute)


def make_counts(run: Run, corpus: PlacedCorpus, lexicon: Lexicon) -> list[Counts]:
    settings = run.settings
    periods = range(corpus.periods)
    pieces = []
    for period in periods:
        if not run.folder.find(Counts, _inputs(lexicon, settings, period)):
            pieces += [_Piece(period, place) for place in range(len(corpus.pieces(period)))]
    task = partial(_count_piece, run.folder, settings, corpus, lexicon)
    counted = dict(zip(pieces, run.each("Counting contexts", task, pieces, run.anywhere), strict=True))

    def whole(period: int) -> Counts:
        parts = [part for piece, part in counted.items() if piece.period == period]
        if len(parts) == 1:
            return parts[0]
        add_up = partial(_summed, map(Counts.matrix, parts), lexicon.counts[:, period], settings)
        return run.folder.stage(Counts, _inputs(lexicon, settings, period), add_up)

    return list(run.here.map(whole, periods))
