"""Reading the dates, cutting the periods, and giving every document a period or a reason."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from semshift.corpus.time import dates
from semshift.corpus.time.dates import label_of, read_date
from semshift.corpus.time.intervals import Interval
from semshift.corpus.time.periods import OUTSIDE, TOO_WIDE, cut_periods, place
from semshift.errors import SemshiftError
from semshift.methods.arrays import Array
from semshift.settings import Settings

MOST_FAULTS = 0.05
"""The share of bad rows above which a build stops, instead of setting them aside."""
_MOST_EARLY_FAULTS = 0.5
_FEWEST_CHECKED_EARLY = 100
_MOST_CHECKED_EARLY = 1000

_UNREADABLE = "unreadable"
_UNDATED = "no date"
_EMPTY = "no text"
_UNWANTED = "left out by --where"
_UNPLACED = {OUTSIDE: "outside the periods", TOO_WIDE: "its date is wider than a period"}


@dataclass(frozen=True)
class Dating:
    periods: list[Interval]
    days: Array
    period: Array
    """-1 for a document that is set aside."""
    reason: Array
    """Why it is: a short cause, then perhaps a colon and the details."""
    rules: dict[str, int]
    """How many dates each rule read."""


class _Spellings(NamedTuple):
    distinct: list[str]
    of_document: Array


class _Dates(NamedTuple):
    """The documents' dates, read with one order of day and month."""

    days: Array  # (documents, 2); zero where unreadable
    rules: Counter[str]


def _only_readable_as(spellings: list[str], order: str, other: str) -> str | None:
    for text in spellings:
        if read_date(text, order) and not read_date(text, other):
            return text
    return None


def _day_orders(spellings: list[str], given: str | None) -> list[str]:
    """The orders of day and month that the dates leave open."""
    if given:
        return [given]
    slashed = [text for text in spellings if "/" in text or "-" in text[:3]]
    day_first = _only_readable_as(slashed, "dmy", "mdy")
    month_first = _only_readable_as(slashed, "mdy", "dmy")
    if day_first and month_first:
        raise SemshiftError(
            f'"{day_first}" has the day first, but "{month_first}" has the month first. '
            "Write the dates as 1991-04-25, or choose one order with --date-order dmy or mdy."
        )
    if month_first:
        return ["mdy"]
    if day_first or not slashed:
        return ["dmy"]
    return ["dmy", "mdy"]


def _read_dates(spellings: _Spellings, order: str) -> _Dates:
    days = np.zeros((len(spellings.distinct), 2), np.int64)
    rules: Counter[str] = Counter()
    documents = np.bincount(spellings.of_document).tolist()
    for index, text in enumerate(spellings.distinct):
        if date := read_date(text, order):
            days[index] = date.interval
            rules[date.rule] += documents[index]
    return _Dates(days[spellings.of_document], rules)


def _reasons(catalogue: pa.Table, is_dated: Array, has_text: Array, most_faults: float) -> Array:
    """Why each document can be in no period, or an empty string. Too many faults stop the build."""
    unwanted = np.asarray(catalogue["unwanted"])
    reasons = np.select([has_text, unwanted], ["", _UNWANTED], _EMPTY).astype(object)
    faulty = (np.asarray(catalogue["fault"]) != "") & ~unwanted
    suspects = np.flatnonzero(faulty | (has_text & ~is_dated))
    messages = []
    for document, row in zip(suspects, catalogue.take(suspects).to_pylist(), strict=True):
        if not row["fault"] and dates.is_undated(row["date"]):
            reasons[document] = _UNDATED
            continue
        fault = row["fault"] or f'cannot read "{row["date"][:60]}" as a date.\n{dates.REMEDY}'
        reasons[document] = f"{_UNREADABLE}: {fault}"
        messages.append(f"{row['origin']}: {fault}")
    if len(messages) > most_faults * np.sum(~unwanted):
        message, *others = messages
        if others:
            message += f"\n{len(others):,} more of the {len(reasons):,} documents cannot be read either."
        raise SemshiftError(message)
    return reasons


def stop_if_mostly_unreadable(catalogue: pa.Table) -> None:
    """On the first documents, so that a wrong date column does not wait for all the rest."""
    if len(catalogue) < _FEWEST_CHECKED_EARLY:
        return
    first = catalogue.slice(0, _MOST_CHECKED_EARLY)
    is_dated = [bool(read_date(text) or read_date(text, "mdy")) for text in first["date"].to_pylist()]
    _reasons(first, np.array(is_dated), ~np.asarray(first["unwanted"]), _MOST_EARLY_FAULTS)


def _require_one_order(catalogue: pa.Table, differs: Array) -> None:
    """`differs` marks the documents whose period depends on the order of day and month."""
    if differs.any():
        [row] = catalogue.slice(differs.argmax(), 1).to_pylist()
        raise SemshiftError(
            f'{row["origin"]}: "{row["date"]}" could have the day or the month first, '
            "and that changes its period. Say which with --date-order dmy or --date-order mdy."
        )


def _require_two_periods(periods: list[Interval], period: Array, days: Array, spec: str | None) -> None:
    filled = np.unique(period[period >= 0])
    if len(filled) >= 2:
        return
    if not spec:
        found = "only one period has"
    elif len(filled):
        found = f"only one period ({label_of(periods[filled[0]])}) has"
    else:
        found = "no period has"
    starts, stops = days.T
    extent = label_of(Interval(int(starts.min()), int(stops.max())))
    remedy = "Choose --periods that divide that span." if spec else "Add texts from another time."
    raise SemshiftError(
        f"A study compares two periods or more, but {found} texts. The documents are dated {extent}. {remedy}"
    )


def date_documents(catalogue: pa.Table, tokens: Array, settings: Settings) -> Dating:
    encoded = catalogue["date"].combine_chunks().dictionary_encode()
    spellings = _Spellings(encoded.dictionary.to_pylist(), np.asarray(encoded.indices))
    order, *other_orders = _day_orders(spellings.distinct, settings.date_order)
    days, rules = _read_dates(spellings, order)

    starts, stops = days.T
    reasons = _reasons(catalogue, stops > starts, tokens > 0, MOST_FAULTS)
    usable = reasons == ""
    if not usable.any():
        raise SemshiftError(
            "No document has both a text and a date. A table needs a date column, and a text file needs "
            "a year in its name or its folder's name, as in speech_1943.txt, or a metadata sheet."
        )

    periods = cut_periods(settings.periods, days[usable], tokens[usable])
    period = np.where(usable, place(days, periods), OUTSIDE)
    for other_order in other_orders:
        other_period = place(_read_dates(spellings, other_order).days, periods)
        _require_one_order(catalogue, usable & (other_period != period))
    _require_two_periods(periods, period, days[usable], settings.periods)
    for code, reason in _UNPLACED.items():
        reasons[usable & (period == code)] = reason
    return Dating(periods, days, np.maximum(period, -1).astype(np.int16), reasons, dict(rules))
