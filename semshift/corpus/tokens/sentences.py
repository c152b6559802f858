"""The sentence or paragraph round a span, cut from the original text."""

import re

REACH, PARAGRAPH_REACH = 240, 1500
"""The most characters on either side."""
_END = re.compile(
    r"(?:(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St|No))(?<!\bMrs)\.|[!?])[\"'\u201d\u2019)\]]*\s+(?=[^a-z\s])"
    r"|[\u3002\uff01\uff1f][\u300d\u300f]?\s*|\n[ \t\r]*\n\s*(?=[^a-z\s])"
)
_EMPTY_LINE = re.compile(r"\n[ \t\r]*\n\s*(?=[^a-z\s])")
_LAST_LINE = re.compile(r"(?<=[.!?\"\u201d\u3002\u300d])[ \t\r]*\n\s*(?=[^a-z\s])")
_CUT_WORD_AT_START = re.compile(r"\S{0,30}\s+")
_CUT_WORD_AT_END = re.compile(r"\s\S{0,30}$")


def sentence_round(text: str, start: int, end: int) -> tuple[str, str]:
    """Return what stands before and after text[start:end] in its sentence."""
    first, last = max(start - REACH, 0), min(end + REACH, len(text))
    if breaks := [match.end() for match in _END.finditer(text, first, start + 1) if match.end() <= start]:
        first = breaks[-1]
    elif first and (partial := _CUT_WORD_AT_START.match(text, first, start)):
        first = partial.end()
    if stop := _END.search(text, end, last):
        last = stop.end()
    elif last < len(text) and (partial := _CUT_WORD_AT_END.search(text, max(end, last - 31), last)):
        last = partial.start()
    return text[first:start].lstrip(), text[end:last].rstrip()


def paragraph_round(text: str, start: int, end: int) -> tuple[str, str]:
    """The same for its paragraph. Where a text has no empty lines, a line that ends a sentence ends one."""
    first, last = max(start - PARAGRAPH_REACH, 0), min(end + PARAGRAPH_REACH, len(text))
    ending = _EMPTY_LINE if _EMPTY_LINE.search(text, first, last) else _LAST_LINE
    breaks, stop = (
        [match.end() for match in ending.finditer(text, first, start + 1)],
        ending.search(text, end, last),
    )
    left = text[min(breaks[-1], start) : start] if breaks else "… " * (first > 0) + text[first:start]
    return left.lstrip(), (
        text[end : stop.start()] if stop else text[end:last] + " …" * (last < len(text))
    ).rstrip()
