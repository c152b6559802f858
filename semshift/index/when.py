"""A study's periods, found by label or by any date in them."""

from collections.abc import Sequence
from typing import TypeAlias

from semshift.corpus.time.dates import read_date
from semshift.errors import SemshiftError
from semshift.store.manifest import Period

When: TypeAlias = str | int
"""A period's label, or a date within it."""
Era: TypeAlias = When | Sequence[When]
"""One period, or consecutive ones: "1959:1974", "1959-1974" or (first, last)."""


class Calendar:
    """A period is given by its index."""

    def __init__(self, periods: list[Period]) -> None:
        self._periods = periods
        self.labels = [period.label for period in periods]

    def _overlapping(self, when: str) -> list[int]:
        if when in self.labels:
            return [self.labels.index(when)]
        date = read_date(when)
        if not date:
            return []
        days = date.interval
        return [
            index
            for index, period in enumerate(self._periods)
            if period.start < days.stop and days.start < period.stop
        ]

    def era(self, era: Era) -> range:
        if isinstance(era, str) and ":" in era:
            era = era.split(":")
        if isinstance(era, list | tuple):
            ends = [self.era(end) for end in era]
            return range(min(end.start for end in ends), max(end.stop for end in ends))
        found = self._overlapping(str(era))
        if not found:
            raise SemshiftError(f"This study has no period “{era}”. Choose from {', '.join(self.labels)}.")
        return range(found[0], found[-1] + 1)

    def period(self, when: When) -> int:
        periods = self.era(when)
        if len(periods) > 1:
            choices = ", ".join(self.labels[period] for period in periods)
            raise SemshiftError(f"“{when}” covers several periods. Choose one of {choices}.")
        return periods.start

    def periods(self, eras: Era | None) -> set[int]:
        """All periods, or those of one era, or of several with commas between."""
        if eras is None or eras == "":
            return set(range(len(self.labels)))
        each: Sequence[Era] = eras.split(",") if isinstance(eras, str) else [eras]
        return {period for era in each for period in self.era(era)}
