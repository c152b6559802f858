"""Stage: the table of documents, with their periods, and which of them repeat another."""

import numpy as np
import pyarrow as pa

from semshift.methods.arrays import Array, batches
from semshift.methods.change.duplicates import find_originals, sketch
from semshift.pipeline.dating import Dating
from semshift.pipeline.executors.run import Run
from semshift.store.hashing import digest
from semshift.store.records import Catalogue, Documents, Stream

_TOKENS_A_TASK = 1 << 22


def _originals(run: Run, stream: Stream, dating: Dating) -> Array:
    """Of a family of duplicates, the earliest is the original."""

    def sketch_of(documents: slice) -> Array:
        return sketch(stream.tokens, stream.offsets[documents.start : documents.stop + 1])

    tasks = batches(np.diff(stream.offsets), _TOKENS_A_TASK)
    sketches = np.concatenate(list(run.here.map(sketch_of, tasks)))
    first_days, _ = dating.days.T
    placed = np.flatnonzero(dating.period >= 0)
    by_date = placed[np.argsort(first_days[placed], kind="stable")]
    found = find_originals(sketches[by_date])
    originals = np.full(len(sketches), -1, np.int32)
    originals[by_date] = np.where(found < 0, -1, by_date[found])
    return originals


def make_documents(run: Run, catalogue: Catalogue, dating: Dating, stream: Stream) -> Documents:
    reasons = pa.array(dating.reason, pa.large_string())
    table = catalogue.table.select(["id", "date", "origin"]).append_column("reason", reasons)

    def compute() -> Documents:
        originals = _originals(run, stream, dating)
        return Documents(table, catalogue.metadata, dating.days, dating.period, catalogue.tokens, originals)

    inputs = [stream.name, dating.periods, digest(table, catalogue.metadata, dating.days)]
    return run.folder.stage(Documents, inputs, compute)
