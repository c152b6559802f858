"""Stage: one vocabulary, and the whole corpus as one stream of its word numbers."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semshift.corpus.tokens.spelling import SPELLING_SETTINGS
from semshift.corpus.tokens.tags import word_class
from semshift.errors import SemshiftError
from semshift.methods.arrays import Array, bounds_of
from semshift.pipeline.executors.run import Run
from semshift.pipeline.stages.catalogue import Reading
from semshift.store.parts import streamed
from semshift.store.records import Stream, TokenShard


class _Forms(NamedTuple):
    """The corpus's distinct forms, each with its lemma and tag."""

    forms: list[str]
    lemmas: list[str]
    tags: list[str]
    counts: Array
    inner: Array
    """The uses that open no sentence."""


def _merge_forms(tables: list[pa.Table]) -> tuple[_Forms, Array]:
    """Return the distinct forms of all shards, and which of them each shard's forms are, end to end."""
    merged = pa.concat_tables(tables)
    joined = pc.binary_join_element_wise(merged["form"], merged["lemma"], merged["tag"], "\0")
    form_of_row = np.asarray(joined.combine_chunks().dictionary_encode().indices)
    _, first_rows = np.unique(form_of_row, return_index=True)
    distinct = merged.take(first_rows)
    forms = _Forms(
        forms=distinct["form"].to_pylist(),
        lemmas=distinct["lemma"].to_pylist(),
        tags=distinct["tag"].to_pylist(),
        counts=np.bincount(form_of_row, merged["count"]),
        inner=np.bincount(form_of_row, merged["inner"]),
    )
    return forms, form_of_row


def _vocabulary(words: list[str], forms: _Forms, number_of_form: Array) -> pa.Table:
    def by_word(uses: Array) -> Array:
        return np.bincount(number_of_form, uses, len(words))

    classes = np.array([word_class(tag) for tag in forms.tags], str)
    is_tagged = classes != ""
    is_capitalised = np.array([form[:1].isupper() for form in forms.forms], bool)
    # A tag says outright what is a name. Without one, a capital inside a sentence has to.
    telling_uses = np.where(is_tagged, forms.counts, forms.inner)
    is_name = np.where(is_tagged, classes == "name", is_capitalised)

    counts = by_word(forms.counts)
    as_name = by_word(np.where(is_name, telling_uses, 0))
    as_function_word = by_word(np.where(classes == "function", forms.counts, 0))
    return pa.table(
        {
            "word": words,
            "count": counts.astype(np.int64),
            "name": as_name / (by_word(telling_uses) + 1),
            "function": as_function_word / (counts + 1),
        }
    )


def _merge_shards(run: Run, reading: Reading) -> Stream:
    names = reading.catalogue.shard_names.tolist()
    tables = []
    document_sizes = []
    for name in names:
        shard = run.folder.read(TokenShard, name)
        tables.append(shard.forms)
        document_sizes.append(np.diff(shard.offsets))
    forms, form_of_row = _merge_forms(tables)
    if run.settings.by_pos and not any(forms.tags):
        raise SemshiftError(
            "--by-pos needs tags, and this corpus has none. Tag it (as CoNLL-U, say), or leave the flag out."
        )

    word_of_form = reading.speller.words(forms.forms, forms.lemmas, forms.tags, forms.counts.tolist())
    words = sorted({"", *word_of_form})
    number_of = {word: number for number, word in enumerate(words)}
    number_of_form = np.array([number_of[word] for word in word_of_form], np.int32)
    row_edges = bounds_of([len(table) for table in tables])

    def renumbered(shard: int) -> Array:
        numbers = number_of_form[form_of_row[row_edges[shard] : row_edges[shard + 1]]]
        return numbers.take(run.folder.read(TokenShard, names[shard]).tokens)

    offsets = bounds_of(np.concatenate(document_sizes))
    return Stream(
        vocabulary=_vocabulary(words, forms, number_of_form),
        tokens=streamed(np.int32, (offsets[-1],), run.here.map(renumbered, range(len(names)))),
        offsets=offsets,
        shard_edges=bounds_of([len(sizes) for sizes in document_sizes]),
    )


def make_stream(run: Run, reading: Reading) -> Stream:
    spelling = [run.settings.pick(*SPELLING_SETTINGS), reading.speller.language]
    inputs = [reading.catalogue.shard_names.tolist(), spelling]
    with run.reporter.step("Listing the words"):
        return run.folder.stage(Stream, inputs, lambda: _merge_shards(run, reading))
