"""The two runs of stages that a build shares with the evaluations."""

from typing import NamedTuple

import numpy as np

from semshift.corpus.collection import Collection
from semshift.encoders.encoder import CONTEXT
from semshift.methods.arrays import Array
from semshift.pipeline import indexing
from semshift.pipeline.budget import check_room_to_measure
from semshift.pipeline.change import make_change, make_contexts
from semshift.pipeline.dating import Dating, date_documents
from semshift.pipeline.reading import Reading, read_corpus
from semshift.pipeline.run import Run
from semshift.pipeline.timeline import Timeline, make_timeline
from semshift.pipeline.vectors import make_counts, make_vectors
from semshift.store.records import Change, Contexts, Counts, Documents, Index, Lexicon, Vectors
from semshift.study.estimate import Size
from semshift.study.units import UnitReader


class Prepared(NamedTuple):
    reading: Reading
    dating: Dating
    timeline: Timeline
    word_index: Index
    documents: Documents


class Measured(NamedTuple):
    counts: list[Counts]
    vectors: Vectors
    contexts: Contexts | None
    change: Change | None


def prepare(run: Run, collection: Collection) -> Prepared:
    """From files to an indexed stream of words, placed in periods."""
    reading = read_corpus(run, collection)
    dating = date_documents(reading.catalogue.table, reading.catalogue.tokens, run.settings)
    stream = indexing.make_stream(run, reading)
    index = run.meanwhile(indexing.make_index, stream)
    documents = indexing.make_documents(run, reading.catalogue, dating, stream)
    origins = np.asarray(documents.table["origin"].combine_chunks().dictionary_encode().indices)
    timeline = make_timeline(
        run,
        stream,
        documents.period,
        len(dating.periods),
        repeats=documents.original >= 0,
        opens=np.diff(origins, prepend=-1) != 0,
    )
    return Prepared(reading, dating, timeline, index.result(), documents)


def measure(
    run: Run, timeline: Timeline, index: Index, lexicon: Lexicon, rows: Array | None = None
) -> Measured:
    """The published vectors and, unless the preset is the paper's, the corrected evidence."""
    size = Size.of(len(timeline.stream.tokens), lexicon)
    # Until the pairs are counted, allow for text so repetitive that a quarter as many meet.
    check_room_to_measure(run.folder, run.settings, size._replace(cells=size.cells // 4))
    counts = make_counts(run, timeline, lexicon)
    check_room_to_measure(run.folder, run.settings, size._replace(cells=sum(len(own.data) for own in counts)))
    wanted = not run.settings.preset or run.settings.encoder == CONTEXT
    contexts = make_contexts(run, lexicon, counts) if wanted else None
    if run.settings.preset or not contexts:
        return Measured(counts, make_vectors(run, lexicon, counts), contexts, None)
    vectors = run.meanwhile(make_vectors, lexicon, counts)
    reader = UnitReader(timeline.stream, index, timeline.placement, lexicon, contexts, run.settings.window)
    change = make_change(run, reader, np.arange(len(lexicon.known)) if rows is None else rows)
    return Measured(counts, vectors.result(), contexts, change)
