"""The two runs of stages that a build shares with the evaluations."""

from typing import NamedTuple

import numpy as np

from semshift.corpus.collection import Collection
from semshift.index.units import UnitReader
from semshift.methods.arrays import Array
from semshift.pipeline.budget import check_room_to_measure
from semshift.pipeline.dating import Dating, date_documents
from semshift.pipeline.executors.run import Run
from semshift.pipeline.stages.catalogue import Reading, read_corpus
from semshift.pipeline.stages.change import make_change
from semshift.pipeline.stages.contexts import make_contexts
from semshift.pipeline.stages.counts import make_counts
from semshift.pipeline.stages.documents import make_documents
from semshift.pipeline.stages.placement import PlacedCorpus, place_corpus
from semshift.pipeline.stages.positions import make_positions
from semshift.pipeline.stages.stream import make_stream
from semshift.pipeline.stages.vectors import make_vectors
from semshift.rankings import METHODS
from semshift.reports.estimate import Size
from semshift.store.records import Change, Contexts, Counts, Documents, Lexicon, Positions, Vectors
from semshift.usages.embedding import embedder_for


class Prepared(NamedTuple):
    reading: Reading
    dating: Dating
    corpus: PlacedCorpus
    positions: Positions
    documents: Documents


class Measured(NamedTuple):
    counts: list[Counts]
    vectors: Vectors
    contexts: Contexts | None
    change: Change | None


def _opens_a_source(documents: Documents) -> Array:
    """False for the further parts of a file that was too long to be one document."""
    origins = documents.table["origin"].combine_chunks().dictionary_encode()
    return np.diff(np.asarray(origins.indices), prepend=-1) != 0


def prepare(run: Run, collection: Collection) -> Prepared:
    """From files to an indexed stream of words, placed in periods."""
    reading = read_corpus(run, collection)
    dating = date_documents(reading.catalogue.table, reading.catalogue.tokens, run.settings)
    stream = make_stream(run, reading)
    positions = run.meanwhile(make_positions, stream)
    documents = make_documents(run, reading.catalogue, dating, stream)
    corpus = place_corpus(
        run,
        stream,
        documents.period,
        len(dating.periods),
        repeats=documents.original >= 0,
        opens=_opens_a_source(documents),
    )
    return Prepared(reading, dating, corpus, positions.result(), documents)


def _count(run: Run, corpus: PlacedCorpus, lexicon: Lexicon) -> list[Counts]:
    size = Size.of(len(corpus.stream.tokens), lexicon)
    # Until the pairs are counted, allow for text so repetitive that a quarter as many meet.
    check_room_to_measure(run.folder, run.settings, size._replace(cells=size.cells // 4))
    counts = make_counts(run, corpus, lexicon)
    cells = sum(len(period.data) for period in counts)
    check_room_to_measure(run.folder, run.settings, size._replace(cells=cells))
    return counts


def measure(
    run: Run, corpus: PlacedCorpus, positions: Positions, lexicon: Lexicon, rows: Array | None = None
) -> Measured:
    """What the run's ranking methods and its encoder work from. `rows` limits the words that are tested."""
    settings = run.settings
    counts = _count(run, corpus, lexicon)
    bases = {METHODS[name].basis for name in settings.rules.ranking_methods}
    if Change not in bases:
        needs_contexts = embedder_for(settings.encoder).needs_contexts
        contexts = make_contexts(run, lexicon, counts) if needs_contexts else None
        return Measured(counts, make_vectors(run, lexicon, counts), contexts, None)

    contexts = make_contexts(run, lexicon, counts)
    vectors = run.meanwhile(make_vectors, lexicon, counts)
    reader = UnitReader(corpus.stream, positions, corpus.placement, lexicon, contexts, settings.window)
    change = make_change(run, reader, np.arange(len(lexicon.known)) if rows is None else rows)
    return Measured(counts, vectors.result(), contexts, change)
