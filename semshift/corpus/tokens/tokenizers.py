"""Turning a batch of texts into tokens that keep their character spans."""

import re

import numpy as np
import pyarrow as pa

from semshift.corpus.tokens.scanner import character_classes, scan
from semshift.corpus.tokens.segmenters import SEGMENTERS, require, segment
from semshift.corpus.tokens.tagged import Tokenised, form_table, join_tagged, tokenised
from semshift.errors import SemshiftError

_ENGLISH = {"the", "of", "and", "to", "that", "is", "was", "with", "for", "it", "this", "be", "you", "have"}
_UNSPACED = {
    "ja": "\u3041-\u30ff",
    "zh": "\u3400-\u9fff",
    "th": "\u0e00-\u0e7f",
    "lo": "\u0e80-\u0eff",
    "my": "\u1000-\u109f",
    "km": "\u1780-\u17ff",
}


def detect_language(sample: str) -> str:
    """Tell apart only what changes a default: unspaced scripts, English, and the rest ("und")."""
    for language, script in _UNSPACED.items():
        if len(re.findall(f"[{script}]", sample)) > len(sample) * (0.1 if language == "ja" else 0.3):
            return language
    words = re.findall(r"\w+", sample.lower())
    return "en" if sum(word in _ENGLISH for word in words) > 0.08 * len(words) else "und"


def default_tokenizer(language: str, *, spaced: str = "words") -> str:
    """The language's segmenter if it needs one, or else `spaced`, the tokeniser for text with spaces."""
    if language in SEGMENTERS:
        require(SEGMENTERS[language])
        return SEGMENTERS[language]
    if language in _UNSPACED:
        raise SemshiftError(
            f"This corpus is in a language written without spaces ({language}). "
            "Put spaces between its words, and build with --tokenizer whitespace."
        )
    return spaced


def tokenise(texts: pa.LargeStringArray, tokenizer: str, workers: int = 1) -> Tokenised:
    if tokenizer in SEGMENTERS.values():
        return join_tagged(segment(texts.to_pylist(), tokenizer, workers))
    _, edges, utf8 = texts.buffers()
    tokens, starts, lengths, offsets, pool, inner = scan(
        np.frombuffer(utf8, np.uint8),
        np.frombuffer(edges, np.int64, len(texts) + 1),
        character_classes(tokenizer),
    )
    forms = pool.tobytes().decode("utf-32-le").split("\0")[:-1]
    return tokenised(form_table(forms, *[[""] * len(forms)] * 2), tokens, starts, lengths, inner, offsets)
