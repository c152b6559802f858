"""Stages for a study made from the user's own vectors, which has no texts."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pyarrow as pa

from semshift.corpus.collection import Collection, naming_damage
from semshift.corpus.files.sources import Source
from semshift.corpus.formats.word_vectors import read_vectors
from semshift.corpus.time.dates import Interval, read_date
from semshift.errors import SemshiftError
from semshift.methods.arrays import Array, present
from semshift.methods.vectors.alignment import agreement, procrustes
from semshift.pipeline.run import Run
from semshift.pipeline.vectors import FEWEST_WORDS, MOST_WORDS
from semshift.store.folder import digest
from semshift.store.parts import Record
from semshift.store.records import Documents, Index, Lexicon, Stream, Vectors

_ALIGNED_ABOVE = 0.3


def _dated(collection: Collection) -> list[tuple[Interval, str, Source]]:
    files = []
    for source in collection.sources:
        spelling, _ = collection.date_in_name(source)
        if not (date := read_date(spelling)):
            raise SemshiftError(f"{source.name} needs one date in its name, as in 1950.vec or 1950-1959.vec.")
        files.append((date[0], spelling, source))
    files.sort(key=lambda file: file[0])
    if len(files) < 2 or any(a[0].stop > b[0].start for a, b in pairwise(files)):
        raise SemshiftError(
            "Give one file of vectors for each of two periods or more, with dates in their names that "
            "do not overlap."
        )
    return files


def _stacked(run: Run, sources: list[Source]) -> tuple[list[str], Array]:
    def read(source: Source) -> dict[str, Array]:
        with naming_damage(source):
            return read_vectors(source, run.settings.encoding)

    periods = list(run.each("Reading vectors", read, sources))
    seen = Counter(word for period in periods for word, vector in period.items() if word and vector.any())
    words = [
        word
        for word, count in seen.most_common(MOST_WORDS)
        if count >= (len(periods) if run.settings.preset else 2)
    ]
    dims = [len(next(iter(period.values()), ())) for period in periods]
    if len(set(dims)) > 1 or len(words) < FEWEST_WORDS:
        sizes = ", ".join(
            f"{s.name}: {len(p):,} words of {dim} dimensions"
            for s, p, dim in zip(sources, periods, dims, strict=True)
        )
        raise SemshiftError(
            f"The files must have one number of dimensions, and share {FEWEST_WORDS} words or more ({sizes})."
        )
    blank = np.zeros(dims[0], np.float32)
    return words, np.array([[period.get(word, blank) for period in periods] for word in words])


def import_vectors(run: Run, collection: Collection) -> tuple[list[Interval], list[Record], list[str]]:
    """Return the periods, the parts, and what the user should be told."""
    periods, spellings, sources = map(list, zip(*_dated(collection), strict=True))
    words, vectors = _stacked(run, sources)
    align = agreement(vectors) < _ALIGNED_ABOVE if run.settings.align is None else run.settings.align
    vectors = procrustes(vectors) if align else vectors

    vocabulary, count = sorted({"", *words}), len(periods)
    number_of, nothing = {word: at for at, word in enumerate(vocabulary)}, np.zeros(len(vocabulary), np.int64)
    names = [str(source.name) for source in sources]
    table = pa.table({"id": names, "date": spellings, "origin": names, "reason": [""] * count})
    records: list[Record] = [
        Stream(
            pa.table({"word": vocabulary} | dict.fromkeys(["count", "name", "function"], nothing)),
            np.zeros(0, np.int32),
            np.zeros(count + 1, np.int64),
            np.zeros(1, np.int64),
        ),
        Index(np.zeros(1, np.int64), np.zeros(0, np.uint32), np.zeros((1, len(vocabulary) + 1), np.uint32)),
        Documents(
            table,
            pa.table({}),
            np.array(periods),
            np.arange(count, dtype=np.int16),
            np.zeros(count, np.int64),
            np.full(count, -1),
        ),
        Lexicon(
            np.array([number_of[word] for word in words]),
            np.zeros((len(words), count), np.int64),
            present(vectors),
        ),
        Vectors(vectors),
    ]
    key = [digest(vectors), words, names]
    parts = [run.folder.stage(type(record), key, lambda record=record: record) for record in records]  # type: ignore[misc]
    how = "rotated into one space by Procrustes's method" if align else "taken as already aligned"
    return (
        periods,
        parts,
        [
            f"Built from your own vectors, {how}. Without texts there are no counts, tests, contexts or "
            "sentences."
        ],
    )
