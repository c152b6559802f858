"""Failures that a user can act on."""

from collections.abc import Sequence


class SemshiftError(Exception):
    """An expected failure. The message names the cause and the remedy."""


class UnknownWordError(SemshiftError):
    """The corpus does not hold the word at all."""

    def __init__(self, word: str, suggestions: Sequence[str]) -> None:
        self.word = word
        self.suggestions = list(suggestions)
        remedy = "Check its spelling."
        if suggestions:
            remedy = f"Did you mean {', '.join(suggestions)}?"
        super().__init__(f"“{word}” does not occur in this corpus. {remedy}")


class TooLittleDataError(SemshiftError):
    """The corpus holds the word, but too rarely to answer the question."""


class EncoderError(SemshiftError):
    """The model that encodes usages cannot be had or used."""
