"""Running text and spans, from formats that have one token on each line."""

from collections.abc import Callable, Sequence

import numpy as np

from semshift.corpus.tokens.tagged import Form, Tagged
from semshift.methods.arrays import Array

PARAGRAPH = "\n\n"
"""Among the lines, it stands for a new paragraph."""
GLUE = "\0"
"""Among the lines, it stands for no space between two tokens."""

_FORM_OF_MARK: dict[str, Form] = {PARAGRAPH: (PARAGRAPH, "", ""), GLUE: ("", "", "")}
_CLITICS = ["n't", "'s", "'d", "'m", "'ll", "'re", "'ve"]
_NO_SPACE_BEFORE = frozenset([*".,;:!?)]}%\u201d\u00bb", *_CLITICS, PARAGRAPH, ""])
_NO_SPACE_AFTER = frozenset([*"([{\u201e", PARAGRAPH, ""])


def join_words(bare: list[str], with_space: list[str], tokens: Array, is_spaced: Array) -> str:
    """Spell each token by its number: from `with_space` where it is spaced, and else from `bare`."""
    spellings = np.array(bare + with_space, object)
    chosen = np.where(is_spaced, tokens + len(bare), tokens)
    return "".join(spellings[chosen].tolist()).rstrip()


def _is_among(words: list[str], kind: frozenset[str]) -> Array:
    return np.fromiter(map(kind.__contains__, words), bool)


def _follows_a_space(words: list[str], tokens: Array) -> Array:
    clings_left = _is_among(words, _NO_SPACE_BEFORE)[tokens]
    clings_right = _is_among(words, _NO_SPACE_AFTER)[tokens]
    is_spaced = np.zeros(len(tokens), bool)
    is_spaced[1:] = ~(clings_right[:-1] | clings_left[1:])
    return is_spaced


def assemble(lines: Sequence[str], parse: Callable[[str], Form]) -> tuple[str, Tagged]:
    """Return the text that the lines spell, and its tokens. Each distinct line is parsed once."""
    number_of = {line: number for number, line in enumerate(dict.fromkeys(lines))}
    tokens = np.fromiter(map(number_of.__getitem__, lines), np.int32, len(lines))
    forms = [_FORM_OF_MARK.get(line) or parse(line) for line in number_of]
    words = [word for word, _, _ in forms]

    is_spaced = _follows_a_space(words, tokens)
    text = join_words(words, [" " + word for word in words], tokens, is_spaced)

    lengths = np.fromiter(map(len, words), np.int64)[tokens]
    ends = np.cumsum(lengths + is_spaced)
    return text, Tagged(forms, tokens, starts=ends - lengths, ends=ends)
