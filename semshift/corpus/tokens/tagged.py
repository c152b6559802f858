"""Tokens as arrays: one document's as an annotator or a segmenter found them, and a whole batch's."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple, TypeAlias

import numpy as np
import pyarrow as pa

from semshift.corpus.tokens.scanner import GAP, LONGEST_TOKEN
from semshift.methods.arrays import Array, bounds_of, kernel, runs_of

Form: TypeAlias = tuple[str, str, str]
"""The word as written, its lemma and its tag; the last two may be empty.

A plain tuple, since readers make millions.
"""

_FORM_COLUMNS = ["form", "lemma", "tag"]
_WORDLIKE = re.compile(rf"[^\W_]|{GAP}")
_SENTENCE_STOPS = frozenset('.!?:"\u201c\u201e\u00ab\u00bb\u3002')


class Tokenised(NamedTuple):
    """The tokens of a batch of texts, without punctuation."""

    forms: pa.Table
    """The distinct forms: form, lemma, tag, count, and inner, the uses that open no sentence."""
    tokens: Array
    """Each token's row in `forms`."""
    starts: Array
    """In characters, from the start of the text."""
    lengths: Array
    inner: Array
    """Whether the token opens no sentence."""
    offsets: Array
    """Text i holds tokens[offsets[i] : offsets[i + 1]]."""


class Tagged(NamedTuple):
    """One document's tokens, punctuation included."""

    forms: list[Form]
    tokens: Array
    """Each token's place in `forms`."""
    starts: Array
    ends: Array


NO_TOKENS = Tagged(
    forms=[], tokens=np.zeros(0, np.int32), starts=np.zeros(0, np.int32), ends=np.zeros(0, np.int32)
)


def form_table(forms: Sequence[str], lemmas: Sequence[str], tags: Sequence[str]) -> pa.Table:
    columns = [pa.array(column, pa.string()) for column in (forms, lemmas, tags)]
    return pa.table(columns, _FORM_COLUMNS)


@kernel
def _count_forms(tokens: Array, inner: Array, form_count: int) -> tuple[Array, Array]:
    """How many tokens each form has, and how many of those open no sentence."""
    counts = np.zeros(form_count, np.int64)
    inner_counts = np.zeros(form_count, np.int64)
    for at in range(len(tokens)):
        counts[tokens[at]] += 1
        inner_counts[tokens[at]] += inner[at]
    return counts, inner_counts


def tokenised(
    forms: pa.Table, tokens: Array, starts: Array, lengths: Array, inner: Array, offsets: Array
) -> Tokenised:
    """Count the forms of a `form_table`, and drop those that no token has."""
    counts, inner_counts = _count_forms(tokens.astype(np.int32, copy=False), inner, len(forms))
    forms = forms.select(_FORM_COLUMNS)
    forms = forms.append_column("count", [counts])
    forms = forms.append_column("inner", [inner_counts])
    is_used = counts > 0
    if not is_used.all():
        forms = forms.filter(is_used)
        new_numbers = np.cumsum(is_used) - 1
        tokens = new_numbers[tokens]
    number_type = np.promote_types(np.min_scalar_type(len(forms)), np.uint16)
    return Tokenised(forms, tokens.astype(number_type), starts, lengths, inner, offsets)


def spliced(sources: Sequence[Tokenised], places: Array) -> Tokenised:
    """Take texts from several sources; `places` is (texts, 2): the source, and the text in it."""
    source_numbers, text_in_source = places.T
    texts_by_source = [np.flatnonzero(source_numbers == number) for number in range(len(sources))]
    sizes = np.zeros(len(places), np.int64)
    for source, texts in zip(sources, texts_by_source, strict=True):
        sizes[texts] = np.diff(source.offsets)[text_in_source[texts]]
    offsets = bounds_of(sizes)

    token_count = offsets[-1]
    tokens = np.empty(token_count, np.int32)
    starts = np.empty(token_count, np.uint32)
    lengths = np.empty(token_count, np.uint16)
    inner = np.empty(token_count, bool)
    # The sources' forms are put end to end, so each source's numbers start after the last one's.
    first_forms = bounds_of([len(source.forms) for source in sources])[:-1]
    for source, texts, first_form in zip(sources, texts_by_source, first_forms, strict=True):
        copied = runs_of(source.offsets[text_in_source[texts]], sizes[texts])
        filled = runs_of(offsets[texts], sizes[texts])
        tokens[filled] = source.tokens[copied] + first_form
        starts[filled] = source.starts[copied]
        lengths[filled] = source.lengths[copied]
        inner[filled] = source.inner[copied]

    forms = pa.concat_tables([source.forms for source in sources])
    return tokenised(forms, tokens, starts, lengths, inner, offsets)


def _merge_forms(documents: Sequence[Tagged]) -> tuple[list[Form], Array]:
    """The distinct forms of all the documents, and each token's number among them."""
    number_of: dict[Form, int] = defaultdict(count().__next__)
    tokens = []
    for document in documents:
        new_numbers = np.fromiter(map(number_of.__getitem__, document.forms), np.int32)
        tokens.append(new_numbers[document.tokens])
    return list(number_of), np.concatenate(tokens)


def _opens_no_sentence(words: Sequence[str], tokens: Array, offsets: Array) -> Array:
    is_stop = np.array([word[-1:] in _SENTENCE_STOPS for word in words], bool)
    follows_a_stop = np.roll(is_stop[tokens], 1)
    inner = ~follows_a_stop
    has_tokens = np.diff(offsets) > 0
    first_tokens = offsets[:-1][has_tokens]
    inner[first_tokens] = False
    return inner


def join_tagged(documents: Sequence[Tagged]) -> Tokenised:
    """Punctuation is dropped, so that a window reaches as far as it does in plain text."""
    forms, tokens = _merge_forms(documents)
    words = [word for word, _, _ in forms]
    lemmas = [lemma for _, lemma, _ in forms]
    tags = [tag for _, _, tag in forms]

    starts = np.concatenate([document.starts for document in documents])
    ends = np.concatenate([document.ends for document in documents])
    lengths = np.minimum(ends - starts, LONGEST_TOKEN)
    offsets = bounds_of([len(document.tokens) for document in documents])
    inner = _opens_no_sentence(words, tokens, offsets)

    is_wordlike = np.array([bool(_WORDLIKE.search(word)) for word in words], bool)
    kept = is_wordlike[tokens] & (lengths > 0)
    return tokenised(
        forms=form_table(words, lemmas, tags),
        tokens=tokens[kept],
        starts=starts[kept].astype(np.uint32),
        lengths=lengths[kept].astype(np.uint16),
        inner=inner[kept],
        offsets=bounds_of(kept)[offsets],
    )
