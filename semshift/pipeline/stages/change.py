"""Stage: every word's noise-corrected evidence, a block of words at a time."""

from dataclasses import replace
from functools import partial

import numpy as np

from semshift.index.units import UnitReader
from semshift.methods.arrays import Array, batches
from semshift.methods.change.estimator import weigh_evidence
from semshift.methods.change.evidence import Evidence
from semshift.methods.change.units import MOST_USES
from semshift.pipeline.executors.run import Run
from semshift.store.folder import StudyFolder
from semshift.store.hashing import digest
from semshift.store.parts import streamed
from semshift.store.records import Change, Positions

_USES_A_TASK = 400_000
# What a word costs besides its uses, counted in uses.
_COST_OF_A_WORD = 500
_COST_OF_A_PERIOD = 20


def _weigh_block(folder: StudyFolder, reader: UnitReader, seed: int, rows: Array) -> str:
    # Mapped anew, so that the block's share of the positions leaves memory with it.
    reader = replace(reader, positions=folder.read(Positions, reader.positions.name))

    def weigh(row: int) -> Evidence:
        units = reader.read(row)
        word_seed = seed << 32 | row
        return weigh_evidence(units.y, units.w, units.period, reader.periods, word_seed)

    def compute() -> Change:
        by_word = [weigh(row) for row in rows.tolist()]
        return Change(
            products=np.stack([word.products for word in by_word]),
            totals=np.stack([word.totals for word in by_word]),
            summary=np.stack([word.summary for word in by_word]),
        )

    return folder.stage(Change, [reader.contexts.name, "block", digest(rows)], compute).name


def _joined(folder: StudyFolder, blocks: list[str], words: int) -> Change:
    def column(field: str) -> Array:
        first = getattr(folder.read(Change, blocks[0]), field)
        chunks = (getattr(folder.read(Change, name), field) for name in blocks)
        return streamed(first.dtype, (words, *first.shape[1:]), chunks)

    return Change.from_contents({field: column(field) for field in Change.field_names()})


def make_change(run: Run, reader: UnitReader, rows: Array) -> Change:
    """For the analysed words in `rows`."""

    def compute() -> Change:
        uses = np.minimum(reader.lexicon.counts[rows].sum(axis=1), MOST_USES)
        costs = uses + _COST_OF_A_WORD + _COST_OF_A_PERIOD * reader.periods
        blocks = [rows[block] for block in batches(costs, _USES_A_TASK)]
        task = partial(_weigh_block, run.folder, reader, run.settings.seed)
        names = list(run.each("Testing for change", task, blocks, run.anywhere))
        return _joined(run.folder, names, len(rows))

    return run.folder.stage(Change, [reader.contexts.name, digest(rows)], compute)
