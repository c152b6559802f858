"""Stages: one vocabulary and one stream of word numbers, its index, and the table of documents."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semshift.corpus.tokens.spelling import SPELLING_SETTINGS
from semshift.corpus.tokens.tags import word_class
from semshift.errors import SemshiftError
from semshift.methods.arrays import Array, batches, bounds_of
from semshift.methods.change.duplicates import find_originals, sketch
from semshift.methods.vectors.cooccurrence import group_positions
from semshift.pipeline.dating import Dating
from semshift.pipeline.reading import Reading
from semshift.pipeline.run import Run
from semshift.store.folder import digest
from semshift.store.parts import streamed
from semshift.store.records import Catalogue, Documents, Index, Shard, Stream

SEGMENT_TOKENS = 1 << 22


def _merge_shards(run: Run, reading: Reading) -> Stream:
    names, tables, sizes = reading.catalogue.names[:, 1].tolist(), [], []
    for name in names:
        shard = run.folder.read(Shard, name)
        tables.append(shard.forms)
        sizes.append(np.diff(shard.offsets))
    merged = pa.concat_tables(tables)
    keys = (
        pc.binary_join_element_wise(merged["form"], merged["lemma"], merged["tag"], "\0")
        .combine_chunks()
        .dictionary_encode()
    )
    form_of = np.asarray(keys.indices)
    forms = merged.take(np.unique(form_of, return_index=True)[1]).to_pydict()
    counts, inner = (
        np.bincount(form_of, merged[column], len(keys.dictionary)) for column in ("count", "inner")
    )

    if run.settings.by_pos and not any(forms["tag"]):
        raise SemshiftError(
            "--by-pos needs tags, and this corpus has none. Tag it (as CoNLL-U, say), or leave the flag out."
        )
    words = reading.speller.words(forms["form"], forms["lemma"], forms["tag"], counts.tolist())
    number_of = {word: number for number, word in enumerate(sorted({"", *words}))}
    numbers = np.array([number_of[word] for word in words], np.int32)
    classes = np.array([word_class(tag) for tag in forms["tag"]], str)
    # A tag says outright what is a name. Without one, a capital inside a sentence has to.
    named = np.where(
        classes == "",
        inner * np.array([form[:1].isupper() for form in forms["form"]], bool),
        counts * (classes == "name"),
    )
    sums = (counts, np.where(classes == "", inner, counts), named, counts * (classes == "function"))
    total, judged, as_name, grammatical = (np.bincount(numbers, each, len(number_of)) for each in sums)
    vocabulary = {"word": list(number_of), "count": total.astype(np.int64)}
    vocabulary |= {"name": as_name / (judged + 1), "function": grammatical / (total + 1)}

    renumberings = np.split(numbers[form_of], np.cumsum([len(table) for table in tables])[:-1])
    chunks = run.here.map(
        lambda i: renumberings[i].take(run.folder.read(Shard, names[i]).tokens), range(len(names))
    )
    offsets = bounds_of(np.concatenate(sizes))
    tokens = streamed(np.int32, (offsets[-1],), chunks)
    return Stream(pa.table(vocabulary), tokens, offsets, bounds_of([len(size) for size in sizes]))


def make_stream(run: Run, reading: Reading) -> Stream:
    with run.reporter.step("Listing the words"):
        return run.folder.stage(
            Stream,
            [
                reading.catalogue.names.tolist(),
                run.settings.pick(*SPELLING_SETTINGS),
                reading.speller.language,
            ],
            lambda: _merge_shards(run, reading),
        )


def make_index(run: Run, stream: Stream) -> Index:
    words, total = len(stream.vocabulary), len(stream.tokens)
    length = max(SEGMENT_TOKENS, 16 * words)
    starts = np.arange(0, total, length)
    edges: list[Array] = []

    def positions() -> Iterator[Array]:
        segments = [stream.tokens[start : start + length] for start in starts]
        for own_edges, own_positions in run.each(
            "Indexing", lambda tokens: group_positions(tokens, words), segments
        ):
            edges.append(own_edges)
            yield own_positions

    # Fields are written in order, so `edges` is full by its turn.
    index = Index(
        starts,
        streamed(np.uint32, (total,), positions()),
        streamed(np.uint32, (len(starts), words + 1), edges),
    )
    return run.folder.stage(Index, stream.name, lambda: index)


def _originals(run: Run, stream: Stream, dating: Dating) -> Array:
    """Of a family of duplicates, the earliest is the original."""
    runs = batches(np.diff(stream.offsets), SEGMENT_TOKENS)
    sketches = np.concatenate(
        [*run.here.map(lambda r: sketch(stream.tokens, stream.offsets[r.start : r.stop + 1]), runs)]
    )
    placed = np.flatnonzero(dating.period >= 0)
    placed = placed[np.argsort(dating.days[placed, 0], kind="stable")]
    found = find_originals(sketches[placed])
    original = np.full(len(sketches), -1, np.int32)
    original[placed] = np.where(found < 0, -1, placed[found])
    return original


def make_documents(run: Run, catalogue: Catalogue, dating: Dating, stream: Stream) -> Documents:
    reasons = pa.array(dating.reason, pa.large_string())
    table = catalogue.table.drop_columns(["fault", "unwanted"]).append_column("reason", reasons)

    def compute() -> Documents:
        originals = _originals(run, stream, dating)
        return Documents(table, catalogue.metadata, dating.days, dating.period, catalogue.tokens, originals)

    key = [stream.name, dating.periods, digest(table, catalogue.metadata, dating.days)]
    return run.folder.stage(Documents, key, compute)
