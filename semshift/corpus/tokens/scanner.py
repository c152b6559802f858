"""Finding the tokens of text written with spaces, by compiled loops over its UTF-8 bytes.

For the same tokens and spans, they are 2.3 times as fast as pyarrow, 4.5 times as fast as `re` and
5 times as fast as `regex` (benchmarks/corpus_routines.py).
"""

import sys
import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np

from semshift.methods.arrays import Array, kernel

LONGEST_TOKEN = 1000
GAP = "\u2e3b"
"""The long dash that readers put where text was removed. It is a token that no window crosses."""

# The classes of characters. Their order matters: from STOP on, one may be inside a token;
# from MARK on, it always continues a token; from DIGIT on, it may begin one.
OTHER = 0
SPACE = 1
NEWLINE = 2
STOP = 3
APOSTROPHE = 4
HYPHEN = 5
MARK = 6
DIGIT = 7
LETTER = 8

_CLASS_BY_CATEGORY = {b"L": LETTER, b"M": MARK, b"N": DIGIT}
_CHARACTERS_BY_CLASS = {
    SPACE: " \t\r\u00a0",
    NEWLINE: "\n",
    STOP: '.!?:"\u2026\u201c\u201e\u00ab\u00bb\u3002',
    APOSTROPHE: "'\u2019\u02bc",
    HYPHEN: "-\u2010\u2011\u00ac\u2e17\u00ad",
    MARK: "\u200c\u200d",
    LETTER: GAP,
}
_LAST_WHITESPACE = 0x3000
_MIXED_PLANES_END = 0x20000
"""Below it, each code point's category is looked up. Above it, only two blocks are parts of words."""
_IDEOGRAPH_PLANES = slice(0x20000, 0x40000)
_VARIATION_SELECTORS = slice(0xE0100, 0xE01F0)

_ELIDED = "c d j l m n s t qu un all dall dell nell sull quell quest jusqu lorsqu puisqu quoiqu"
"""French and Italian words that end at their apostrophe: l'état is two tokens."""
_PACKED_ELIDED = np.array([int.from_bytes(word.encode()) for word in _ELIDED.split()])
_MOST_PACKED = 7
"""So many letters fit in an int64, at a byte each."""
_LOWER_CASE_BIT = 0x20

_LOOKAHEAD = 4
"""A text is followed by so many OTHERs, so that the rules look ahead without checking for its end."""
_HASH_MULTIPLIER = 0x1E3779B97F4A7C15
_FIRST_SLOTS = 1 << 16
_FREE = -1


class Scan(NamedTuple):
    tokens: Array
    """Each token's number among the distinct forms."""
    starts: Array
    """In characters, from the start of the text."""
    lengths: Array
    inner: Array
    """Whether the token opens no sentence."""
    offsets: Array
    """Text i holds tokens[offsets[i] : offsets[i + 1]]."""
    spellings: Array
    """The distinct forms as code points, each ended by 0."""

    def forms(self) -> list[str]:
        return self.spellings.tobytes().decode("utf-32-le").split("\0")[:-1]


class _Forms(NamedTuple):
    """The distinct forms so far, with room for more."""

    spellings: Array
    bounds: Array
    """Form i is spellings[bounds[i] : bounds[i + 1]], its final 0 included."""
    hashes: Array


def _whitespace_classes() -> Array:
    classes = np.full(sys.maxunicode + 1, LETTER, np.uint8)
    classes[0] = OTHER  # it ends a form in `Scan.spellings`
    whitespace = [code for code in range(_LAST_WHITESPACE + 1) if chr(code).isspace()]
    classes[whitespace] = SPACE
    return classes


def _word_classes() -> Array:
    classes = np.full(sys.maxunicode + 1, OTHER, np.uint8)
    initials = "".join([unicodedata.category(chr(code))[0] for code in range(_MIXED_PLANES_END)])
    categories = np.frombuffer(initials.encode(), "S1")
    for category, kind in _CLASS_BY_CATEGORY.items():
        classes[np.flatnonzero(categories == category)] = kind
    classes[_IDEOGRAPH_PLANES] = LETTER
    classes[_VARIATION_SELECTORS] = MARK
    for kind, characters in _CHARACTERS_BY_CLASS.items():
        classes[[ord(character) for character in characters]] = kind
    return classes


def _letter_classes() -> Array:
    """No digit and no punctuation is part of a token."""
    classes = _word_classes()
    numerals = np.flatnonzero(classes == DIGIT)
    classes[numerals] = [OTHER if chr(code).isdecimal() else LETTER for code in numerals]
    classes[np.isin(classes, [APOSTROPHE, HYPHEN])] = OTHER
    classes[ord(".")] = OTHER
    return classes


@cache
def character_classes(tokenizer: str) -> Array:
    """The class of every code point. The table is all that tells one tokeniser from another."""
    if tokenizer == "whitespace":
        return _whitespace_classes()
    if tokenizer == "letters":
        return _letter_classes()
    return _word_classes()


@kernel
def _decode(utf8: Array, classes: Array, codes: Array, kinds: Array) -> int:
    """Put each character's code point in `codes` and its class in `kinds`. Return how many there are."""
    size = 0
    at = 0
    while at < len(utf8):
        code = np.int64(utf8[at])
        at += 1
        if code >= 0b1000_0000:
            # The first byte says how many follow, and each of those adds six bits.
            if code < 0b1110_0000:
                following = 1
            elif code < 0b1111_0000:
                following = 2
            else:
                following = 3
            code &= 0b0011_1111 >> following
            for _ in range(following):
                code = (code << 6) | (utf8[at] & 0b0011_1111)
                at += 1
        codes[size] = code
        kinds[size] = classes[code]
        size += 1
    kinds[size : size + _LOOKAHEAD] = OTHER
    return size


@kernel
def _past_hyphen(kinds: Array, at: int) -> int:
    """Where the token goes on after a hyphen, directly or on the next line; `at` if it does not."""
    if kinds[at + 1] >= DIGIT:
        return at + 1
    after = at + 1
    line_ends = 0
    while kinds[after] == SPACE or kinds[after] == NEWLINE:
        if kinds[after] == NEWLINE:
            line_ends += 1
        after += 1
    if line_ends == 1 and kinds[after] == LETTER:
        return after
    return at


@kernel
def _is_elided(codes: Array, start: int, end: int) -> bool:
    packed = 0
    for at in range(start, min(end, start + _MOST_PACKED)):
        letter = min(codes[at], 0xFF) | _LOWER_CASE_BIT
        packed = (packed << 8) | letter
    return packed in _PACKED_ELIDED


@kernel
def _at_punctuation(codes: Array, kinds: Array, start: int, at: int) -> tuple[int, bool]:
    """A token from `start` has met punctuation. Return how far it reaches, and whether it goes on."""
    if kinds[at] == HYPHEN:
        after = _past_hyphen(kinds, at)
        return after, after > at
    if kinds[at + 1] != LETTER:
        return at, False
    one_letter_follows = kinds[at + 2] < MARK
    if kinds[at] == APOSTROPHE:
        if one_letter_follows and (codes[at + 1] | _LOWER_CASE_BIT) == ord("s"):  # nation's
            return at, False
        return at + 1, not _is_elided(codes, start, at)
    if codes[at] == ord(".") and one_letter_follows and kinds[at - 1] == LETTER:  # U.S
        follows_an_initial = at - start == 1 or codes[at - 2] == ord(".")
        if follows_an_initial:
            return at + 1, True
    return at, False


@kernel
def _find_tokens(codes: Array, kinds: Array, size: int, found: Scan, token: int) -> int:
    """Note the spans of one text's tokens, numbered from `token` on. Return the next number."""
    at = 0
    last_end = -1
    in_sentence = False
    while at < size:
        kind = kinds[at]
        begins_clitic = kind == APOSTROPHE and at == last_end and kinds[at + 1] == LETTER
        if kind < DIGIT and not begins_clitic:
            if kind == STOP:
                in_sentence = False
            at += 1
            continue

        start = at
        at += 1
        goes_on = True
        while goes_on:
            while kinds[at] >= MARK:
                at += 1
            if kinds[at] < STOP:
                break
            at, goes_on = _at_punctuation(codes, kinds, start, at)

        found.starts[token] = start
        found.lengths[token] = min(at - start, LONGEST_TOKEN)
        found.inner[token] = in_sentence
        token += 1
        last_end = at
        in_sentence = True
    return token


@kernel
def _hash(codes: Array, start: int, length: int) -> int:
    digest = 0
    for at in range(start, start + length):
        digest = (digest + codes[at]) * _HASH_MULTIPLIER
    return digest


@kernel
def _first_slot(digest: int, slot_count: int) -> int:
    """The high bits of the hash are the well-mixed ones. `slot_count` is a power of two."""
    return (digest >> 32) & (slot_count - 1)


@kernel
def _next_slot(slot: int, slot_count: int) -> int:
    return (slot + 1) & (slot_count - 1)


@kernel
def _is_spelt(forms: _Forms, form: int, codes: Array, start: int, length: int) -> bool:
    """Whether the form is codes[start : start + length]."""
    first = forms.bounds[form]
    if forms.bounds[form + 1] - first != length + 1:
        return False
    differences = 0
    for at in range(length):
        differences += forms.spellings[first + at] != codes[start + at]
    return differences == 0


@kernel
def _add_form(forms: _Forms, form: int, codes: Array, start: int, length: int, digest: int) -> None:
    first = forms.bounds[form]
    for at in range(length):
        forms.spellings[first + at] = codes[start + at]
    forms.spellings[first + length] = 0
    forms.bounds[form + 1] = first + length + 1
    forms.hashes[form] = digest


@kernel
def _hash_table(hashes: Array, slot_count: int) -> Array:
    """Each slot holds a form's number, or is free. A form whose slot is taken has the next free one."""
    slots = np.full(slot_count, _FREE, np.int32)
    for form in range(len(hashes)):
        slot = _first_slot(hashes[form], slot_count)
        while slots[slot] != _FREE:
            slot = _next_slot(slot, slot_count)
        slots[slot] = form
    return slots


@kernel
def _number_tokens(
    codes: Array, found: Scan, text: int, forms: _Forms, form_count: int, slots: Array
) -> tuple[int, Array]:
    """Give one text's tokens the numbers of their forms. Return the count of forms, and the hash table."""
    for token in range(found.offsets[text], found.offsets[text + 1]):
        # Signed, since numba makes a float of an unsigned number plus a signed one.
        start = int(np.int64(found.starts[token]))
        length = int(np.int64(found.lengths[token]))
        digest = _hash(codes, start, length)
        slot = _first_slot(digest, len(slots))
        form = slots[slot]
        while form != _FREE:
            if forms.hashes[form] == digest and _is_spelt(forms, form, codes, start, length):
                break
            slot = _next_slot(slot, len(slots))
            form = slots[slot]
        if form == _FREE:
            form = form_count
            form_count += 1
            _add_form(forms, form, codes, start, length, digest)
            slots[slot] = form
            if 2 * form_count > len(slots):  # a table over half full is slow
                slots = _hash_table(forms.hashes[:form_count], 4 * len(slots))
        found.tokens[token] = form
    return form_count, slots


@kernel
def scan(utf8: Array, edges: Array, classes: Array) -> Scan:
    """Tokenise the texts utf8[edges[i] : edges[i + 1]], given the class of every code point."""
    text_count = len(edges) - 1
    total_bytes = edges[-1] - edges[0]
    most_tokens = total_bytes // 2 + len(edges)  # a letter and a space each
    longest_text = 0
    for text in range(text_count):
        longest_text = max(longest_text, edges[text + 1] - edges[text])

    codes = np.empty(longest_text + _LOOKAHEAD, np.uint32)
    kinds = np.empty(longest_text + _LOOKAHEAD, np.uint8)
    forms = _Forms(
        spellings=np.empty(total_bytes + most_tokens, np.uint32),
        bounds=np.zeros(most_tokens + 1, np.int64),
        hashes=np.empty(most_tokens, np.int64),
    )
    found = Scan(
        tokens=np.empty(most_tokens, np.int32),
        starts=np.empty(most_tokens, np.uint32),
        lengths=np.empty(most_tokens, np.uint16),
        inner=np.empty(most_tokens, np.bool_),
        offsets=np.zeros(len(edges), np.int64),
        spellings=forms.spellings,
    )
    slots = np.full(_FIRST_SLOTS, _FREE, np.int32)

    form_count = 0
    for text in range(text_count):
        size = _decode(utf8[edges[text] : edges[text + 1]], classes, codes, kinds)
        found.offsets[text + 1] = _find_tokens(codes, kinds, size, found, found.offsets[text])
        form_count, slots = _number_tokens(codes, found, text, forms, form_count, slots)

    token_count = found.offsets[-1]
    return Scan(
        tokens=found.tokens[:token_count],
        starts=found.starts[:token_count],
        lengths=found.lengths[:token_count],
        inner=found.inner[:token_count],
        offsets=found.offsets,
        spellings=forms.spellings[: forms.bounds[form_count]],
    )
