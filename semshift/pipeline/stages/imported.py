"""Stage: the parts of a study made from the user's own vectors, which has no texts."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from semshift.corpus.collection import Collection
from semshift.corpus.files.sources import Source, naming_damage
from semshift.corpus.formats.word_vectors import read_vectors
from semshift.corpus.time.dates import read_date
from semshift.corpus.time.intervals import Interval
from semshift.errors import SemshiftError
from semshift.methods.arrays import Array, present
from semshift.methods.vectors.alignment import agreement, procrustes
from semshift.pipeline.executors.run import Run
from semshift.pipeline.stages.lexicon import FEWEST_WORDS, MOST_WORDS
from semshift.store.hashing import digest
from semshift.store.parts import Record
from semshift.store.records import Documents, Lexicon, Positions, Stream, Vectors

_ALIGNED_ABOVE = 0.3


class Imported(NamedTuple):
    periods: list[Interval]
    parts: list[Record]
    notice: str


class _File(NamedTuple):
    period: Interval
    date: str
    """As its name spells it."""
    source: Source


def _dated_files(collection: Collection) -> list[_File]:
    files = []
    for source in collection.sources:
        spelling = collection.date_in_name(source).spelling
        date = read_date(spelling)
        if not date:
            raise SemshiftError(f"{source.name} needs one date in its name, as in 1950.vec or 1950-1959.vec.")
        files.append(_File(date.interval, spelling, source))
    files.sort(key=lambda file: file.period)
    overlap = any(earlier.period.stop > later.period.start for earlier, later in pairwise(files))
    if len(files) < 2 or overlap:
        raise SemshiftError(
            "Give one file of vectors for each of two periods or more, "
            "with dates in their names that do not overlap."
        )
    return files


def _stacked(run: Run, files: list[_File]) -> tuple[list[str], Array]:
    """The words that enough files have, and their vectors (words, periods, dim)."""

    def read(file: _File) -> dict[str, Array]:
        with naming_damage(file.source):
            return read_vectors(file.source, run.settings.encoding)

    periods = list(run.each("Reading vectors", read, files))
    seen = Counter(word for period in periods for word, vector in period.items() if word and vector.any())
    needed = run.settings.rules.periods_needed(len(periods))
    words = [word for word, count in seen.most_common(MOST_WORDS) if count >= needed]
    dims = [len(next(iter(period.values()), ())) for period in periods]
    if len(set(dims)) > 1 or len(words) < FEWEST_WORDS:
        sizes = ", ".join(
            f"{file.source.name}: {len(period):,} words of {dim} dimensions"
            for file, period, dim in zip(files, periods, dims, strict=True)
        )
        raise SemshiftError(
            f"The files must have one number of dimensions, and share {FEWEST_WORDS} words or more ({sizes})."
        )
    blank = np.zeros(dims[0], np.float32)
    return words, np.array([[period.get(word, blank) for period in periods] for word in words])


def _empty_corpus(files: list[_File], vocabulary: list[str]) -> list[Record]:
    """Each file is a document without tokens."""
    zeros = np.zeros(len(vocabulary), np.int64)
    stream = Stream(
        vocabulary=pa.table({"word": vocabulary, "count": zeros, "name": zeros, "function": zeros}),
        tokens=np.zeros(0, np.int32),
        offsets=np.zeros(len(files) + 1, np.int64),
        shard_edges=np.zeros(1, np.int64),
    )
    positions = Positions(
        starts=np.zeros(1, np.int64),
        positions=np.zeros(0, np.uint32),
        edges=np.zeros((1, len(vocabulary) + 1), np.uint32),
    )
    names = [str(file.source.name) for file in files]
    dates = [file.date for file in files]
    documents = Documents(
        table=pa.table({"id": names, "date": dates, "origin": names, "reason": ["" for _ in files]}),
        metadata=pa.table({}),
        days=np.array([file.period for file in files]),
        period=np.arange(len(files), dtype=np.int16),
        tokens=np.zeros(len(files), np.int64),
        original=np.full(len(files), -1),
    )
    return [stream, positions, documents]


def import_vectors(run: Run, collection: Collection) -> Imported:
    files = _dated_files(collection)
    words, vectors = _stacked(run, files)
    align = run.settings.align
    if align is None:
        align = agreement(vectors) < _ALIGNED_ABOVE
    if align:
        vectors = procrustes(vectors)

    vocabulary = sorted({"", *words})
    number_of = {word: number for number, word in enumerate(vocabulary)}
    lexicon = Lexicon(
        numbers=np.array([number_of[word] for word in words]),
        counts=np.zeros((len(words), len(files)), np.int64),
        known=present(vectors),
    )
    records = [*_empty_corpus(files, vocabulary), lexicon, Vectors(vectors)]
    inputs = [digest(vectors), words, [str(file.source.name) for file in files]]
    how = "rotated into one space by Procrustes's method" if align else "taken as already aligned"
    return Imported(
        periods=[file.period for file in files],
        parts=[run.folder.add(record, inputs) for record in records],
        notice=f"Built from your own vectors, {how}. "
        "Without texts there are no counts, tests, contexts or sentences.",
    )
