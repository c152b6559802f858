"""Stages: context vectors for the whole corpus, and every word's noise-corrected evidence."""

from dataclasses import replace
from functools import partial

import numpy as np

from semshift.methods.arrays import Array, batches
from semshift.methods.change import estimator
from semshift.methods.change.evidence import Evidence
from semshift.methods.change.units import (
    CONTEXT_DIM,
    MOST_USES,
    weigh_contexts,
)
from semshift.methods.vectors import cooccurrence
from semshift.methods.vectors.svd import joint_projection, usual_passes
from semshift.pipeline.run import Run
from semshift.store.folder import StudyFolder, digest
from semshift.store.parts import streamed
from semshift.store.records import Change, Contexts, Counts, Index, Lexicon
from semshift.study.units import UnitReader

_USES_A_TASK = 400_000
_SLICES = 8


def make_contexts(run: Run, lexicon: Lexicon, counts: list[Counts]) -> Contexts:
    def compute() -> Contexts:
        with run.passes("Context vectors", usual_passes(CONTEXT_DIM)) as mapper:
            size = len(lexicon.numbers)
            slices = batches(
                np.sum([np.diff(part.indptr) for part in counts], axis=0) + 1,
                sum(len(p.data) for p in counts) // _SLICES + size,
            )
            pooled = list(
                run.here.map(
                    lambda rows: cooccurrence.add_up([part.matrix()[rows] for part in counts]), slices
                )
            )
            totals = np.concatenate([matrix.sum(axis=1) for matrix in pooled]).astype(np.float64)
            shares = (totals / np.sqrt(totals.sum())).astype(np.float32)
            matrices = [
                cooccurrence.ppmi(matrix, shares, np.ones(matrix.shape[0], bool), rows.start)
                for matrix, rows in zip(pooled, slices, strict=True)
            ]
            projection = joint_projection(
                matrices, CONTEXT_DIM, tolerance=0.05, seed=run.settings.seed, mapper=mapper
            )
            vectors = list(mapper(lambda matrix: matrix @ projection, matrices))
            return Contexts(weigh_contexts(np.concatenate(vectors), lexicon.counts.sum(axis=1)))

    return run.folder.stage(Contexts, [[part.name for part in counts], run.settings.seed], compute)


def _weigh_block(folder: StudyFolder, reader: UnitReader, seed: int, rows: Array) -> str:
    # Mapped anew, so that the block's part of the index leaves memory with it.
    reader = replace(reader, index=folder.read(Index, reader.index.name))

    def weigh(row: int) -> Evidence:
        y, w, which = reader.read(row)
        return estimator.weigh_evidence(y, w, reader.units.period[which], reader.periods, seed << 32 | row)

    def compute() -> Change:
        return Change(*map(np.stack, zip(*map(weigh, rows.tolist()), strict=True)))

    return folder.stage(Change, [reader.contexts.name, "block", digest(rows)], compute).name


def make_change(run: Run, reader: UnitReader, rows: Array) -> Change:
    """Weigh the evidence for the analysed words in `rows`, a block of them at a time."""

    def compute() -> Change:
        work = np.minimum(reader.lexicon.counts[rows].sum(axis=1), MOST_USES) + 500 + 20 * reader.periods
        blocks = [rows[block] for block in batches(work, _USES_A_TASK)]
        task = partial(_weigh_block, run.folder, reader, run.settings.seed)
        names = list(run.each("Testing for change", task, blocks, run.anywhere))

        def joined(field: str) -> Array:
            first = getattr(run.folder.read(Change, names[0]), field)
            chunks = (getattr(run.folder.read(Change, name), field) for name in names)
            return streamed(first.dtype, (len(rows), *first.shape[1:]), chunks)

        return Change(*map(joined, Change.files()))

    return run.folder.stage(Change, [reader.contexts.name, digest(rows)], compute)
