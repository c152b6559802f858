"""Tokens that were found by someone else: a segmenter, or whoever annotated the file."""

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
"""The form, its lemma and its tag; the last two may be empty."""

_DESCRIBING = ["form", "lemma", "tag"]
_WORDLIKE = re.compile(rf"[^\W_]|{GAP}")
_STOPS = frozenset('.!?:"\u201c\u201e\u00ab\u00bb\u3002')


class Tokenised(NamedTuple):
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
    starts: Array
    ends: Array


NO_TOKENS = Tagged([], *np.zeros((3, 0), np.int32))


def form_table(forms: Sequence[str], lemmas: Sequence[str], tags: Sequence[str]) -> pa.Table:
    return pa.table([pa.array(column, pa.string()) for column in (forms, lemmas, tags)], _DESCRIBING)


@kernel
def _tally(tokens: Array, inner: Array, forms: int) -> Array:
    counts = np.zeros((2, forms), np.int64)
    for at in range(len(tokens)):
        counts[0, tokens[at]] += 1
        counts[1, tokens[at]] += inner[at]
    return counts


def tokenised(
    forms: pa.Table, tokens: Array, starts: Array, lengths: Array, inner: Array, offsets: Array
) -> Tokenised:
    """Count the forms of a `form_table`, and drop those that no token has."""
    counts, inside = _tally(tokens.astype(np.int32, copy=False), inner, len(forms))
    table = forms.select(_DESCRIBING).append_column("count", [counts]).append_column("inner", [inside])
    if not counts.all():
        table, tokens = table.filter(counts > 0), (np.cumsum(counts > 0) - 1)[tokens]
    return Tokenised(
        table, tokens.astype(np.min_scalar_type(max(len(table), 256))), starts, lengths, inner, offsets
    )


def spliced(sources: Sequence[Tokenised], places: Array) -> Tokenised:
    """Take texts from several sources; `places` is (texts, 2): the source, and the text in it."""
    chosen = [np.flatnonzero(places[:, 0] == at) for at in range(len(sources))]
    sizes = np.zeros(len(places), np.int64)
    for source, texts in zip(sources, chosen, strict=True):
        sizes[texts] = np.diff(source.offsets)[places[texts, 1]]
    offsets, first_forms = bounds_of(sizes), bounds_of([len(source.forms) for source in sources])
    tokens, starts, lengths, inner = (
        np.empty(offsets[-1], kind) for kind in (np.int32, np.uint32, np.uint16, bool)
    )
    for source, texts, first in zip(sources, chosen, first_forms, strict=False):
        here, there = (
            runs_of(offsets[texts], sizes[texts]),
            runs_of(source.offsets[places[texts, 1]], sizes[texts]),
        )
        tokens[here], starts[here] = source.tokens[there] + first, source.starts[there]
        lengths[here], inner[here] = source.lengths[there], source.inner[there]
    return tokenised(
        pa.concat_tables([source.forms for source in sources]), tokens, starts, lengths, inner, offsets
    )


def join_tagged(documents: Sequence[Tagged]) -> Tokenised:
    """Punctuation is dropped, so that a window reaches as far as it does in plain text."""
    number_of: dict[Form, int] = defaultdict(count().__next__)
    tokens = np.concatenate(
        [np.fromiter(map(number_of.__getitem__, own.forms), np.int32)[own.tokens] for own in documents]
    )
    starts, ends = (np.concatenate([getattr(own, name) for own in documents]) for name in ("starts", "ends"))
    wordlike = np.array([bool(_WORDLIKE.search(form)) for form, _, _ in number_of], bool)
    stops = np.array([form[-1:] in _STOPS for form, _, _ in number_of], bool)
    kept, offsets = wordlike[tokens] & (ends > starts), bounds_of([len(own.tokens) for own in documents])
    inner = ~np.roll(stops[tokens], 1)
    inner[offsets[:-1][np.diff(offsets) > 0]] = False
    lengths = np.minimum(ends - starts, LONGEST_TOKEN)[kept].astype(np.uint16)
    forms = form_table(*([form[field] for form in number_of] for field in range(3)))
    return tokenised(
        forms, tokens[kept], starts[kept].astype(np.uint32), lengths, inner[kept], bounds_of(kept)[offsets]
    )
