"""What an encoder takes and gives, and which one a language gets."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from semshift.methods.arrays import Array
from semshift.progress import Advance, ignore

XL_LEXEME = "pierluigic/xl-lexeme"
ENGLISH_ENCODER = "FacebookAI/roberta-base"
MULTILINGUAL_ENCODER = "FacebookAI/xlm-roberta-base"


class Passage(NamedTuple):
    left: str
    match: str
    right: str
    around: tuple[str, ...] = ()
    """The words near the match, as the study counts them."""


class Encoder(Protocol):
    revision: str | None

    def encode(self, passages: Sequence[Passage], advance: Advance = ignore) -> Array:
        """One vector for each passage's match."""


def default_encoder(language: str) -> str:
    return ENGLISH_ENCODER if language == "en" else MULTILINGUAL_ENCODER
