"""Finding the tokens of text written with spaces, in one compiled pass over its UTF-8 bytes."""

import unicodedata
from functools import cache

import numpy as np

from semshift.methods.arrays import Array, kernel

OTHER, SPACE, NEWLINE, STOP, APOSTROPHE, HYPHEN, MARK, DIGIT, LETTER = range(9)
LONGEST_TOKEN = 1000
GAP = "\u2e3b"
"""The long dash that readers put where text was removed. It is a token that no window crosses."""

_ELIDED = "c d j l m n s t qu un all dall dell nell sull quell quest jusqu lorsqu puisqu quoiqu"
_ELIDED_CODES = np.array([int.from_bytes(word.encode()) for word in _ELIDED.split()])
_PUNCTUATION = {
    SPACE: " \t\r\u00a0",
    NEWLINE: "\n",
    STOP: '.!?:"\u2026\u201c\u201e\u00ab\u00bb\u3002',
    APOSTROPHE: "'\u2019\u02bc",
    HYPHEN: "-\u2010\u2011\u00ac\u2e17\u00ad",
    MARK: "\u200c\u200d",
}


@cache
def character_classes(tokenizer: str) -> Array:
    """The class of every code point. The table is all that tells one tokeniser from another."""
    classes = np.zeros(0x110000, np.uint8)
    if tokenizer == "whitespace":
        classes[1:] = LETTER
        classes[[code for code in range(0x3001) if chr(code).isspace()]] = SPACE
        return classes
    initials = np.frombuffer(
        "".join([unicodedata.category(chr(code))[0] for code in range(0x20000)]).encode(), "S1"
    )
    classes[:0x20000] = np.select(
        [initials == b"L", initials == b"M", initials == b"N"], [LETTER, MARK, DIGIT]
    )
    classes[0x20000:0x40000], classes[0xE0100:0xE01F0] = LETTER, MARK
    for kind, characters in _PUNCTUATION.items():
        classes[[ord(character) for character in characters]] = kind
    classes[ord(GAP)] = LETTER
    if tokenizer == "letters":
        digits = np.flatnonzero(classes == DIGIT)
        classes[digits] = [OTHER if chr(code).isdecimal() else LETTER for code in digits]
        classes[np.isin(classes, [APOSTROPHE, HYPHEN])] = OTHER
        classes[ord(".")] = OTHER
    return classes


@kernel
def _decode(utf8: Array, classes: Array, codes: Array, kinds: Array) -> int:
    size, at = 0, 0
    while at < len(utf8):
        code = np.int64(utf8[at])
        at += 1
        if code >= 0x80:
            extra = 1 if code < 0xE0 else 2 if code < 0xF0 else 3
            code &= 0x3F >> extra
            for _ in range(extra):
                code = code << 6 | utf8[at] & 0x3F
                at += 1
        codes[size], kinds[size] = code, classes[code]
        size += 1
    kinds[size : size + 4] = OTHER  # lets the rules look ahead without checking for the end
    return size


@kernel
def _joint(codes: Array, kinds: Array, start: int, at: int) -> tuple[int, bool]:
    """At punctuation after letters, return how far the token reaches and whether it goes on."""
    kind = kinds[at]
    if kind == HYPHEN:
        after, lines = at + 1, 0
        while kinds[after] == SPACE or kinds[after] == NEWLINE:
            lines += kinds[after] == NEWLINE
            after += 1
        if (after == at + 1 and kinds[after] >= DIGIT) or (lines == 1 and kinds[after] == LETTER):
            return after, True
    elif kind == APOSTROPHE and kinds[at + 1] == LETTER:
        if codes[at + 1] | 32 == ord("s") and kinds[at + 2] < MARK:
            return at, False
        prefix = 0
        for place in range(start, min(at, start + 7)):
            prefix = prefix << 8 | min(codes[place], 255) | 32
        for elided in _ELIDED_CODES:
            if prefix == elided:
                return at + 1, False
        return at + 1, True
    elif kind == STOP and codes[at] == ord(".") and kinds[at - 1] == kinds[at + 1] == LETTER:
        initials = kinds[at + 2] < MARK and (at - start == 1 or codes[at - 2] == ord("."))  # U.S
        return at + initials, initials
    return at, False


@kernel
def scan(utf8: Array, edges: Array, classes: Array) -> tuple[Array, Array, Array, Array, Array, Array]:
    """Tokenise the texts utf8[edges[i] : edges[i + 1]].

    Return each token's form, start and length in characters; the token at which each text starts;
    the distinct forms as code points, each ended by 0; and whether each token is inside a sentence.
    """
    most = (edges[-1] - edges[0]) // 2 + len(edges)
    forms, starts, lengths = np.empty(most, np.int32), np.empty(most, np.uint32), np.empty(most, np.uint16)
    offsets = np.zeros(len(edges), np.int64)
    longest = 0
    for text in range(len(edges) - 1):
        longest = max(longest, edges[text + 1] - edges[text])
    codes, kinds = np.empty(longest + 4, np.uint32), np.empty(longest + 4, np.uint8)
    pool = np.empty(edges[-1] - edges[0] + most, np.uint32)
    pool_at, hashes, inner = np.zeros(most + 1, np.int64), np.empty(most, np.int64), np.empty(most, np.bool_)
    slots = np.full(1 << 16, -1, np.int32)
    tokens, distinct = 0, 0
    for text in range(len(edges) - 1):
        size = _decode(utf8[edges[text] : edges[text + 1]], classes, codes, kinds)
        at, in_sentence, last_end = 0, False, -1
        while at < size:
            kind = kinds[at]
            if kind < DIGIT and not (kind == APOSTROPHE and at == last_end and kinds[at + 1] == LETTER):
                in_sentence = in_sentence and kind != STOP
                at += 1
                continue
            start, going = at, True
            at += 1
            while going:
                while kinds[at] >= MARK:
                    at += 1
                going = False
                if kinds[at] >= STOP:
                    at, going = _joint(codes, kinds, start, at)
            length, last_end = min(at - start, LONGEST_TOKEN), at
            digest = 0
            for place in range(start, start + length):
                digest = (digest + codes[place]) * 0x1E3779B97F4A7C15
            slot = digest >> 32 & len(slots) - 1
            while slots[slot] >= 0:
                known = slots[slot]
                if hashes[known] == digest and pool_at[known + 1] - pool_at[known] == length + 1:
                    differences = 0
                    for place in range(length):
                        differences += pool[pool_at[known] + place] != codes[start + place]
                    if not differences:
                        break
                slot = slot + 1 & len(slots) - 1
            form = int(slots[slot])
            if form < 0:
                form, slots[slot], hashes[distinct] = distinct, distinct, digest
                for place in range(length):
                    pool[pool_at[form] + place] = codes[start + place]
                pool[pool_at[form] + length] = 0
                pool_at[form + 1] = pool_at[form] + length + 1
                distinct += 1
                if 2 * distinct > len(slots):
                    slots = np.full(4 * len(slots), -1, np.int32)
                    for known in range(distinct):
                        slot = hashes[known] >> 32 & len(slots) - 1
                        while slots[slot] >= 0:
                            slot = slot + 1 & len(slots) - 1
                        slots[slot] = known
            forms[tokens], starts[tokens], lengths[tokens] = form, start, length
            inner[tokens] = in_sentence
            tokens, in_sentence = tokens + 1, True
        offsets[text + 1] = tokens
    return (
        forms[:tokens],
        starts[:tokens],
        lengths[:tokens],
        offsets,
        pool[: pool_at[distinct]],
        inner[:tokens],
    )
