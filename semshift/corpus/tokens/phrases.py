"""Phrases that the user lists, each made one token."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from semshift.corpus.tokens.scanner import LONGEST_TOKEN
from semshift.corpus.tokens.spelling import Speller
from semshift.corpus.tokens.tagged import Tokenised, form_table, tokenised
from semshift.corpus.tokens.tokenizers import tokenise
from semshift.methods.arrays import bounds_of
from semshift.methods.vectors.cooccurrence import group_positions


def _words(found: Tokenised, speller: Speller) -> list[str]:
    """Phrases are matched whatever their tags."""
    forms = found.forms.to_pydict()
    untagged = Speller(
        speller.settings.model_copy(update={"by_pos": False}), speller.tokenizer, speller.language
    )
    return untagged.words(forms["form"], forms["lemma"], forms["tag"], forms["count"])


def _matches(
    texts: pa.Array, found: Tokenised, phrases: Sequence[str], speller: Speller
) -> list[tuple[int, int, str, str]]:
    """Each match's first token, last token, form and phrase; in order, the longest first."""
    words, listed = _words(found, speller), tokenise(pa.array(phrases, pa.large_string()), speller.tokenizer)
    number_of = {word: at for at, word in enumerate(dict.fromkeys(words))}
    stream = np.array([number_of[word] for word in words], np.int32)[found.tokens]
    edges, positions = group_positions(stream, len(number_of))
    wanted = np.array([number_of.get(word, -1) for word in _words(listed, speller)], np.int32)[listed.tokens]
    spans = []
    for phrase, numbers in zip(phrases, np.split(wanted, listed.offsets[1:-1]), strict=True):
        if len(numbers) > 1 and numbers.min() >= 0:
            firsts = positions[edges[numbers[0]] : edges[numbers[0] + 1]].astype(np.int64)
            firsts = firsts[
                firsts + len(numbers) <= found.offsets[np.searchsorted(found.offsets, firsts, side="right")]
            ]
            firsts = firsts[(stream[firsts[:, None] + np.arange(len(numbers))] == numbers).all(axis=1)]
            spans += [(first, first + len(numbers) - 1, phrase) for first in firsts.tolist()]
    matches: list[tuple[int, int, str, str]] = []
    strings = texts.to_pylist() if spans else []
    ends = found.starts.astype(np.int64) + found.lengths
    for first, last, phrase in sorted(spans, key=lambda span: (span[0], -span[1])):
        text = strings[np.searchsorted(found.offsets, first, side="right") - 1]
        unbroken = all(not text[ends[at] : found.starts[at + 1]].strip() for at in range(first, last))
        if (
            unbroken
            and ends[last] - found.starts[first] <= LONGEST_TOKEN
            and (not matches or first > matches[-1][1])
        ):
            matches.append((first, last, " ".join(text[found.starts[first] : ends[last]].split()), phrase))
    return matches


def join_phrases(texts: pa.Array, found: Tokenised, speller: Speller) -> Tokenised:
    """No phrase runs across punctuation. Where two overlap, the earlier and then the longer wins."""
    forms = found.forms.to_pydict()
    tokens, lengths, kept = (
        found.tokens.astype(np.int32),
        found.lengths.copy(),
        np.ones(len(found.tokens), bool),
    )
    number_of: dict[tuple[str, str], int] = {}
    for first, last, form, phrase in _matches(texts, found, speller.settings.phrases, speller):
        tokens[first] = number_of.setdefault((form, phrase), len(found.forms) + len(number_of))
        lengths[first] = found.starts[last] + found.lengths[last] - found.starts[first]
        kept[first + 1 : last + 1] = False
    table = form_table(
        forms["form"] + [form for form, _ in number_of],
        forms["lemma"] + [phrase for _, phrase in number_of],
        forms["tag"] + [""] * len(number_of),
    )
    offsets = bounds_of(kept)[found.offsets]
    return tokenised(table, tokens[kept], found.starts[kept], lengths[kept], found.inner[kept], offsets)
