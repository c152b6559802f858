"""Phrases that the user lists, each made one token."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from semshift.corpus.tokens.scanner import LONGEST_TOKEN
from semshift.corpus.tokens.spelling import Speller
from semshift.corpus.tokens.tagged import Tokenised, form_table, tokenised
from semshift.corpus.tokens.tokenizers import tokenise
from semshift.methods.arrays import Array, bounds_of, run_holding
from semshift.methods.vectors.cooccurrence import index_positions

_ABSENT = -1
"""The number of a word that is in a phrase but in none of the texts."""


class _Match(NamedTuple):
    """Tokens in a row that have a phrase's words."""

    first: int
    last: int
    phrase: str


def _untagged_words(found: Tokenised, speller: Speller) -> list[str]:
    """The word of each form. Phrases are matched whatever their tags."""
    settings = speller.settings.model_copy(update={"by_pos": False})
    untagged = Speller(settings, speller.tokenizer, speller.language)
    forms = found.forms.to_pydict()
    return untagged.words(forms["form"], forms["lemma"], forms["tag"], forms["count"])


def _phrase_words(speller: Speller, number_of: dict[str, int]) -> list[Array]:
    """For each phrase, the numbers of its words."""
    phrases = tokenise(pa.array(speller.settings.phrases, pa.large_string()), speller.tokenizer)
    numbers = np.array([number_of.get(word, _ABSENT) for word in _untagged_words(phrases, speller)], np.int32)
    return np.split(numbers[phrases.tokens], phrases.offsets[1:-1])


def _find_matches(found: Tokenised, speller: Speller) -> list[_Match]:
    """In the order of the texts; of two that begin together, the longer first."""
    words = _untagged_words(found, speller)
    number_of = {word: number for number, word in enumerate(dict.fromkeys(words))}
    stream = np.array([number_of[word] for word in words], np.int32)[found.tokens]
    edges, positions = index_positions(stream, len(number_of))

    matches = []
    for phrase, wanted in zip(speller.settings.phrases, _phrase_words(speller, number_of), strict=True):
        length = len(wanted)
        if length < 2 or _ABSENT in wanted:
            continue
        first_word = wanted[0]
        firsts = positions[edges[first_word] : edges[first_word + 1]].astype(np.int64)
        text_ends = found.offsets[np.searchsorted(found.offsets, firsts, side="right")]
        firsts = firsts[firsts + length <= text_ends]
        windows = stream[firsts[:, None] + np.arange(length)]
        firsts = firsts[(windows == wanted).all(axis=1)]
        matches += [_Match(first, first + length - 1, phrase) for first in firsts.tolist()]
    return sorted(matches, key=lambda match: (match.first, -match.last))


def _joinable(matches: list[_Match], texts: pa.Array, found: Tokenised) -> Iterator[tuple[_Match, str]]:
    """The matches that become tokens, each with its form."""
    if not matches:
        return
    strings = texts.to_pylist()
    starts = found.starts
    ends = starts.astype(np.int64) + found.lengths
    last_joined = -1
    for match in matches:
        first, last, _ = match
        if first <= last_joined or ends[last] - starts[first] > LONGEST_TOKEN:
            continue
        text = strings[run_holding(first, found.offsets)]
        has_punctuation = any(text[ends[at] : starts[at + 1]].strip() for at in range(first, last))
        if not has_punctuation:
            written = text[starts[first] : ends[last]]
            yield match, " ".join(written.split())
            last_joined = last


def join_phrases(texts: pa.Array, found: Tokenised, speller: Speller) -> Tokenised:
    """No phrase runs across punctuation. Where two overlap, the earlier and then the longer wins."""
    tokens = found.tokens.astype(np.int32)
    lengths = found.lengths.copy()
    kept = np.ones(len(tokens), bool)
    number_of: dict[tuple[str, str], int] = {}
    for match, form in _joinable(_find_matches(found, speller), texts, found):
        # The first token stands for the whole, under a new form whose lemma is the phrase.
        first, last, phrase = match
        tokens[first] = number_of.setdefault((form, phrase), len(found.forms) + len(number_of))
        lengths[first] = found.starts[last] + found.lengths[last] - found.starts[first]
        kept[first + 1 : last + 1] = False

    old = found.forms.to_pydict()
    forms = form_table(
        forms=old["form"] + [form for form, _ in number_of],
        lemmas=old["lemma"] + [phrase for _, phrase in number_of],
        tags=old["tag"] + [""] * len(number_of),
    )
    offsets = bounds_of(kept)[found.offsets]
    return tokenised(forms, tokens[kept], found.starts[kept], lengths[kept], found.inner[kept], offsets)
