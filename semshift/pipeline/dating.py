"""Stage: read the dates, cut the periods, and give every document a period or a reason."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from semshift.corpus.time import dates
from semshift.corpus.time.dates import Interval, label_of, read_date
from semshift.corpus.time.periods import OUTSIDE, TOO_WIDE, cut_periods, place
from semshift.errors import SemshiftError
from semshift.methods.arrays import Array
from semshift.settings import Settings

MOST_FAULTS = 0.05
"""The share of bad rows above which a build stops, instead of setting them aside."""
UNREADABLE, UNDATED, EMPTY, UNWANTED = "unreadable", "no date", "no text", "left out by --where"
_PLACEMENT = {OUTSIDE: "outside the periods", TOO_WIDE: "its date is wider than a period"}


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


def _day_orders(spellings: list[str], given: str | None) -> list[str]:
    """The orders of day and month that the dates leave open."""
    if given:
        return [given]
    slashed = [text for text in spellings if "/" in text or "-" in text[:3]]
    only = {
        order: next((text for text in slashed if read_date(text, order) and not read_date(text, other)), None)
        for order, other in (("dmy", "mdy"), ("mdy", "dmy"))
    }
    if all(only.values()):
        raise SemshiftError(
            f'"{only["dmy"]}" has the day first, but "{only["mdy"]}" has the month first. '
            "Write the dates as 1991-04-25, or choose one order with --date-order dmy or mdy."
        )
    return [order for order, example in only.items() if example] or ["dmy", "mdy"][: 1 + bool(slashed)]


def _reasons(catalogue: pa.Table, readable: Array, tokens: Array, most: float = MOST_FAULTS) -> Array:
    unwanted = np.asarray(catalogue["unwanted"])
    reason = np.where(tokens > 0, "", np.where(unwanted, UNWANTED, EMPTY)).astype(object)
    faulty = (np.asarray(catalogue["fault"]) != "") & ~unwanted
    suspects = np.flatnonzero(faulty | (~readable & (tokens > 0)))
    messages = []
    for document, row in zip(suspects, catalogue.take(suspects).to_pylist(), strict=True):
        if not row["fault"] and dates.is_undated(row["date"]):
            reason[document] = UNDATED
            continue
        fault = row["fault"] or f'cannot read "{row["date"][:60]}" as a date.\n{dates.REMEDY}'
        reason[document] = f"{UNREADABLE}: {fault}"
        messages.append(f"{row['origin']}: {fault}")
    if len(messages) > most * np.sum(~unwanted):
        others = f"\n{len(messages) - 1:,} more of the {len(reason):,} documents cannot be read either."
        raise SemshiftError(messages[0] + others * (len(messages) > 1))
    return reason


def stop_if_mostly_unreadable(catalogue: pa.Table) -> None:
    """On the first documents, so that a wrong date column does not wait for all the rest."""
    catalogue = catalogue.slice(0, 1000)
    readable = [bool(read_date(text) or read_date(text, "mdy")) for text in catalogue["date"].to_pylist()]
    if len(readable) >= 100:
        _reasons(catalogue, np.array(readable), ~np.asarray(catalogue["unwanted"]), most=0.5)


def _check_periods(periods: list[Interval], period: Array, days: Array, spec: str | None) -> None:
    filled = np.unique(period[period >= 0])
    if len(filled) < 2:
        span = label_of(Interval(int(days[:, 0].min()), int(days[:, 1].max())))
        found = f"only one period ({label_of(periods[filled[0]])}) has" if len(filled) else "no period has"
        remedy = "Choose --periods that divide that span." if spec else "Add texts from another time."
        raise SemshiftError(
            f"A study compares two periods or more, but {found if spec else 'only one period has'} texts. "
            f"The documents are dated {span}. {remedy}"
        )


def date_documents(catalogue: pa.Table, tokens: Array, settings: Settings) -> Dating:
    encoded = catalogue["date"].combine_chunks().dictionary_encode()
    spellings, spelling_of = encoded.dictionary.to_pylist(), np.asarray(encoded.indices)
    readings = [
        [read_date(text, order) for text in spellings]
        for order in _day_orders(spellings, settings.date_order)
    ]
    days, *other_days = (
        np.array([date[0] if date else (0, 0) for date in read])[spelling_of] for read in readings
    )
    reason = _reasons(catalogue, days[:, 1] > days[:, 0], tokens)
    usable = reason == ""
    if not usable.any():
        raise SemshiftError(
            "No document has both a text and a date. A table needs a date column, and a text file "
            "needs a year in its name or its folder's name, as in speech_1943.txt, or a metadata sheet."
        )
    periods = cut_periods(settings.periods, days[usable], tokens[usable])
    period = np.where(usable, place(days, periods), OUTSIDE)
    for other in other_days:
        if len(differing := np.flatnonzero(usable & (place(other, periods) != period))):
            row = catalogue.slice(differing[0], 1).to_pylist()[0]
            raise SemshiftError(
                f'{row["origin"]}: "{row["date"]}" could have the day or the month first, and that '
                "changes its "
                "period. Say which with --date-order dmy or --date-order mdy."
            )
    _check_periods(periods, period, days[usable], settings.periods)
    for code, why in _PLACEMENT.items():
        reason[usable & (period == code)] = why
    rules: Counter[str] = Counter()
    for date, uses in zip(readings[0], np.bincount(spelling_of).tolist(), strict=True):
        if date:
            rules[date[1]] += uses
    return Dating(periods, days, np.maximum(period, -1).astype(np.int16), reason, dict(rules))
