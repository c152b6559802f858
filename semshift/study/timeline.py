"""A study's periods, found by label or by any date in them."""

from collections.abc import Sequence
from typing import TypeAlias

from semshift.corpus.time.dates import read_date
from semshift.errors import SemshiftError
from semshift.store.manifest import Period

When: TypeAlias = str | int
"""A period's label, or a date within it."""
Span: TypeAlias = When | Sequence[When]
"""One period, or a run of them: "1959:1974", "1959-1974" or (first, last)."""


def find_span(periods: list[Period], span: Span) -> range:
    if isinstance(span, list | tuple) or ":" in str(span):
        ends = [find_span(periods, end) for end in (span.split(":") if isinstance(span, str) else span)]  # type: ignore[union-attr]
        return range(min(end.start for end in ends), max(end.stop for end in ends))
    date = read_date(str(span))
    found = [at for at, period in enumerate(periods) if period.label == span] or [
        at
        for at, period in enumerate(periods)
        if date and period.start < date[0].stop and date[0].start < period.stop
    ]
    if not found:
        raise SemshiftError(
            f"This study has no period “{span}”. Choose from {', '.join(p.label for p in periods)}."
        )
    return range(found[0], found[-1] + 1)


def find_period(periods: list[Period], when: When) -> int:
    span = find_span(periods, when)
    if len(span) > 1:
        raise SemshiftError(
            f"“{when}” covers several periods. Choose one of {', '.join(periods[at].label for at in span)}."
        )
    return span.start


def find_periods(periods: list[Period], spans: Span | None) -> set[int]:
    """All periods, or those of one span, or of several with commas between."""
    if spans is None or spans == "":
        return set(range(len(periods)))
    return {
        at
        for span in (spans.split(",") if isinstance(spans, str) else [spans])
        for at in find_span(periods, span)
    }
