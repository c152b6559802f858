"""The sentence or paragraph round a span, cut from the original text."""

import re

REACH = 240
"""The most characters of a sentence on either side."""
PARAGRAPH_REACH = 1500

_NO_LOWER_CASE_NEXT = r"(?=[^a-z\s])"
_FULL_STOP = r"(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St|No))(?<!\bMrs)\."
"""One that follows no initial and no title."""
_CLOSING_MARKS = r"[\"'\u201d\u2019)\]]*"
_CJK_SENTENCE_END = r"[\u3002\uff01\uff1f][\u300d\u300f]?\s*"

_EMPTY_LINE = re.compile(rf"\n[ \t\r]*\n\s*{_NO_LOWER_CASE_NEXT}")
_SENTENCE_END = re.compile(
    rf"(?:{_FULL_STOP}|[!?]){_CLOSING_MARKS}\s+{_NO_LOWER_CASE_NEXT}"
    rf"|{_CJK_SENTENCE_END}"
    rf"|{_EMPTY_LINE.pattern}"
)
_LINE_END_AFTER_SENTENCE = re.compile(rf"(?<=[.!?\"\u201d\u3002\u300d])[ \t\r]*\n\s*{_NO_LOWER_CASE_NEXT}")

_LONGEST_CUT_WORD = 30
_CUT_WORD_AT_START = re.compile(rf"\S{{0,{_LONGEST_CUT_WORD}}}\s+")
_CUT_WORD_AT_END = re.compile(rf"\s\S{{0,{_LONGEST_CUT_WORD}}}$")


def _sentence_before(text: str, start: int) -> str:
    first = max(start - REACH, 0)
    # The search takes in the span's first character, since an end is known by what follows it.
    ends = [match.end() for match in _SENTENCE_END.finditer(text, first, start + 1) if match.end() <= start]
    if ends:
        first = ends[-1]
    elif first > 0:
        cut_word = _CUT_WORD_AT_START.match(text, first, start)
        if cut_word:
            first = cut_word.end()
    return text[first:start].lstrip()


def _sentence_after(text: str, end: int) -> str:
    last = min(end + REACH, len(text))
    sentence_end = _SENTENCE_END.search(text, end, last)
    if sentence_end:
        last = sentence_end.end()
    elif last < len(text):
        cut_word = _CUT_WORD_AT_END.search(text, max(end, last - _LONGEST_CUT_WORD - 1), last)
        if cut_word:
            last = cut_word.start()
    return text[end:last].rstrip()


def sentence_round(text: str, start: int, end: int) -> tuple[str, str]:
    """Return what stands before and after text[start:end] in its sentence."""
    return _sentence_before(text, start), _sentence_after(text, end)


def _paragraph_before(text: str, first: int, start: int, paragraph_end: re.Pattern[str]) -> str:
    ends = [match.end() for match in paragraph_end.finditer(text, first, start + 1)]
    if ends:
        return text[ends[-1] : start]
    if first > 0:
        return "… " + text[first:start]
    return text[:start]


def _paragraph_after(text: str, end: int, last: int, paragraph_end: re.Pattern[str]) -> str:
    match = paragraph_end.search(text, end, last)
    if match:
        return text[end : match.start()]
    if last < len(text):
        return text[end:last] + " …"
    return text[end:]


def paragraph_round(text: str, start: int, end: int) -> tuple[str, str]:
    """The same for its paragraph. Where a text has no empty lines, a line that ends a sentence ends one."""
    first = max(start - PARAGRAPH_REACH, 0)
    last = min(end + PARAGRAPH_REACH, len(text))
    has_empty_lines = _EMPTY_LINE.search(text, first, last)
    paragraph_end = _EMPTY_LINE if has_empty_lines else _LINE_END_AFTER_SENTENCE
    before = _paragraph_before(text, first, start, paragraph_end)
    after = _paragraph_after(text, end, last, paragraph_end)
    return before.lstrip(), after.rstrip()
