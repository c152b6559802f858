"""Running text and spans, from formats that have one token on each line."""

from collections.abc import Callable, Sequence

import numpy as np

from semshift.corpus.tokens.tagged import Form, Tagged

PARAGRAPH, GLUE = "\n\n", "\0"
"""Among the lines, they stand for a new paragraph, and for no space between two tokens."""
_NO_SPACE_BEFORE = frozenset(
    [*".,;:!?)]}%\u201d\u00bb", "n't", "'s", "'d", "'m", "'ll", "'re", "'ve", PARAGRAPH, ""]
)
_NO_SPACE_AFTER = frozenset([*"([{\u201e", PARAGRAPH, ""])
_MARKS: dict[str, Form] = {PARAGRAPH: (PARAGRAPH, "", ""), GLUE: ("", "", "")}


def assemble(lines: Sequence[str], parse: Callable[[str], Form]) -> tuple[str, Tagged]:
    """Each distinct line is parsed once."""
    number_of = {line: at for at, line in enumerate(dict.fromkeys(lines))}
    forms = [_MARKS.get(line) or parse(line) for line in number_of]
    tokens = np.fromiter(map(number_of.__getitem__, lines), np.int32, len(lines))
    words = [form[0] for form in forms]
    closes, opens = (
        np.fromiter(map(kind.__contains__, words), bool)[tokens]
        for kind in (_NO_SPACE_BEFORE, _NO_SPACE_AFTER)
    )
    spaced = np.r_[False, ~closes[1:] & ~opens[:-1]][: len(tokens)]
    pieces = np.array(words + [" " + word for word in words], object)[tokens + len(words) * spaced]
    lengths = np.fromiter(map(len, words), np.int64)[tokens]
    ends = np.cumsum(lengths + spaced)
    text = "".join(pieces.tolist())
    return text.rstrip(), Tagged(forms, tokens, ends - lengths, ends)
