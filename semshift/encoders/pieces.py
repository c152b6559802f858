"""From a passage to the word pieces that a model sees, always with the target among them."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from semshift.encoders.encoder import Passage
from semshift.errors import EncoderError

WINDOW = 40
MARKED_WINDOW = 128
LONGEST_TARGET = 400
_LEAST_CONTEXT = 8
"""A target that fills the window still gets this many pieces round it."""
_QUOTED_CHARACTERS = 40

_BROKEN_WORD = re.compile(r"(?<=\w)[-\u00ad\u00ac][ \t\r]*\n\s*(?=\w)")
"""A hyphen, a soft hyphen or the ¬ of OCR, at the end of a line and between two letters."""
_SPACE = re.compile(r"\s+")
_LONG_S = "\u017f"


class Pieces(NamedTuple):
    ids: list[int]
    pooled: slice
    """The pieces whose vectors are averaged."""


def _flowing(text: str) -> str:
    """Undo the page's line breaks, which a model would read as the ends of paragraphs."""
    text = _BROKEN_WORD.sub("", text)
    text = _SPACE.sub(" ", text)
    return text.replace(_LONG_S, "s")


def _require_readable(target: list[int], match: str) -> None:
    if not 0 < len(target) <= LONGEST_TARGET:
        raise EncoderError(
            f"The model cannot read “{match[:_QUOTED_CHARACTERS]}” as a word. Build with another --encoder."
        )


def _trim(before: list[int], after: list[int], room: int) -> tuple[list[int], list[int]]:
    """Keep the `room` pieces nearest the target: half from each side, unless one side is short."""
    room = max(room, _LEAST_CONTEXT)
    half = (room + 1) // 2
    wanted_before = max(half, room - len(after))
    kept_before = before[-wanted_before:]
    kept_after = after[: room - len(kept_before)]
    return kept_before, kept_after


def _window(encoding: Any, target_characters: range, match: str) -> Pieces:
    """Cut one passage's pieces down to the window, keeping the special ones at each end."""
    in_text = [place for place, sequence in enumerate(encoding.sequence_ids) if sequence is not None]
    offsets = encoding.offsets
    in_target = []
    for place in in_text:
        start, stop = offsets[place]
        if start < target_characters.stop and stop > target_characters.start:
            in_target.append(place)

    ids = encoding.ids
    target = ids[in_target[0] : in_target[-1] + 1] if in_target else []
    _require_readable(target, match)
    opening = ids[: in_text[0]]
    before = ids[in_text[0] : in_target[0]]
    after = ids[in_target[-1] + 1 : in_text[-1] + 1]
    closing = ids[in_text[-1] + 1 :]

    room = WINDOW - len(opening) - len(target) - len(closing)
    before, after = _trim(before, after, room)
    target_start = len(opening) + len(before)
    pooled = slice(target_start, target_start + len(target))
    return Pieces(opening + before + target + after + closing, pooled)


def target_pieces(tokenizer: Any, passages: Sequence[Passage]) -> list[Pieces]:
    """The usual input: a window round the target, of which only the target is pooled."""
    texts = []
    targets = []
    for passage in passages:
        left = _flowing(passage.left).lstrip()
        match = _flowing(passage.match)
        right = _flowing(passage.right).rstrip()
        texts.append(left + match + right)
        targets.append(range(len(left), len(left) + len(match)))

    # Split: a "[SEP]" in the corpus is text, and no signal to the model.
    encodings = tokenizer(texts, split_special_tokens=True, verbose=False).encodings
    return [
        _window(encoding, target, text[target.start : target.stop])
        for encoding, target, text in zip(encodings, targets, texts, strict=True)
    ]


def marked_pieces(tokenizer: Any, passages: Sequence[Passage]) -> list[Pieces]:
    """XL-LEXEME's input: the three parts tokenised apart, <t> and </t> round the target, all pooled."""

    def ids_of(text: str, *, is_marker: bool = False) -> list[int]:
        encoded = tokenizer(
            _flowing(text), add_special_tokens=False, split_special_tokens=not is_marker, verbose=False
        )
        return encoded["input_ids"]

    opening = [tokenizer.cls_token_id]
    closing = [tokenizer.sep_token_id]
    opening_marker = ids_of("<t>", is_marker=True)
    closing_marker = ids_of("</t>", is_marker=True)
    found = []
    for passage in passages:
        target = opening_marker + ids_of(passage.match) + closing_marker
        _require_readable(target, passage.match)
        room = MARKED_WINDOW - len(opening) - len(target) - len(closing)
        before, after = _trim(ids_of(passage.left), ids_of(passage.right), room)
        ids = opening + before + target + after + closing
        found.append(Pieces(ids, pooled=slice(0, len(ids))))
    return found
