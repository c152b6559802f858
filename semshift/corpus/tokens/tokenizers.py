"""Turning a batch of texts into tokens that keep their character spans."""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from semshift.corpus.tokens.scanner import character_classes, scan
from semshift.corpus.tokens.segmenters import SEGMENTER_BY_LANGUAGE, SEGMENTERS, require, segment
from semshift.corpus.tokens.tagged import Tokenised, form_table, join_tagged, tokenised
from semshift.errors import SemshiftError


class _Script(NamedTuple):
    characters: str
    """A pattern for any one of them."""
    telling_share: float = 0.3
    """A text with more of them than this is in the script's language."""


# Japanese comes before Chinese: it has Chinese characters too, and a few kana tell it apart.
_UNSPACED_SCRIPTS = {
    "ja": _Script("[\u3041-\u30ff]", telling_share=0.1),
    "zh": _Script("[\u3400-\u9fff]"),
    "th": _Script("[\u0e00-\u0e7f]"),
    "lo": _Script("[\u0e80-\u0eff]"),
    "my": _Script("[\u1000-\u109f]"),
    "km": _Script("[\u1780-\u17ff]"),
}
_ENGLISH = {"the", "of", "and", "to", "that", "is", "was", "with", "for", "it", "this", "be", "you", "have"}
_ENGLISH_SHARE = 0.08
"""In English, those words are more than this share of all."""


def detect_language(sample: str) -> str:
    """Tell apart only what changes a default: unspaced scripts, English, and the rest ("und")."""
    for language, script in _UNSPACED_SCRIPTS.items():
        in_script = len(re.findall(script.characters, sample))
        if in_script > script.telling_share * len(sample):
            return language
    words = re.findall(r"\w+", sample.lower())
    english_words = sum(word in _ENGLISH for word in words)
    return "en" if english_words > _ENGLISH_SHARE * len(words) else "und"


def default_tokenizer(language: str, *, spaced: str = "words") -> str:
    """The language's segmenter if it needs one, or else `spaced`, the tokeniser for text with spaces."""
    if language in SEGMENTER_BY_LANGUAGE:
        segmenter = SEGMENTER_BY_LANGUAGE[language]
        require(segmenter)
        return segmenter
    if language in _UNSPACED_SCRIPTS:
        raise SemshiftError(
            f"This corpus is in a language written without spaces ({language}). "
            "Put spaces between its words, and build with --tokenizer whitespace."
        )
    return spaced


def _scan_texts(texts: pa.LargeStringArray, tokenizer: str) -> Tokenised:
    _, edge_buffer, utf8_buffer = texts.buffers()
    utf8 = np.frombuffer(utf8_buffer, np.uint8)
    edges = np.frombuffer(edge_buffer, np.int64, len(texts) + 1)
    found = scan(utf8, edges, character_classes(tokenizer))
    forms = found.forms()
    blanks = [""] * len(forms)
    table = form_table(forms, lemmas=blanks, tags=blanks)
    return tokenised(table, found.tokens, found.starts, found.lengths, found.inner, found.offsets)


def tokenise(texts: pa.LargeStringArray, tokenizer: str, workers: int = 1) -> Tokenised:
    """`workers` is the number of processes that a segmenter may use."""
    if tokenizer in SEGMENTERS:
        return join_tagged(segment(texts.to_pylist(), tokenizer, workers))
    return _scan_texts(texts, tokenizer)
