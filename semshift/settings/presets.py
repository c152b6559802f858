"""All that differs between a default build and one by `--preset paper`."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Preset:
    defaults: dict[str, Any]
    """Settings that it implies, unless they are given."""
    ranking_methods: tuple[str, ...]
    """Their names, the leading one first."""
    tokenizer: str
    """For text that is written with spaces."""
    needs_every_period: bool
    """Whether a word needs enough uses in every period to be analysed, or only in two."""
    analyses_numbers: bool
    has_rare_contexts: bool
    """Whether words that are not analysed count as contexts."""
    orders_contexts_raw: bool
    """Whether context words are ordered by their difference in PPMI alone."""

    def periods_needed(self, periods: int) -> int:
        return periods if self.needs_every_period else 2


DEFAULT = Preset(
    defaults={},
    ranking_methods=("corrected", "paper"),
    tokenizer="words",
    needs_every_period=False,
    analyses_numbers=False,
    has_rare_contexts=True,
    orders_contexts_raw=False,
)
PAPER = Preset(
    defaults={"min_count": 100, "features": "triangle"},
    ranking_methods=("paper",),
    tokenizer="letters",
    needs_every_period=True,
    analyses_numbers=True,
    has_rare_contexts=False,
    orders_contexts_raw=True,
)


def preset_named(name: object) -> Preset:
    return PAPER if name == "paper" else DEFAULT
