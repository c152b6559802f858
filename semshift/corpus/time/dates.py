"""Dates as people write them, read as intervals of days.

Days are counted on a calendar of twelve 31-day months. It keeps their order, which is all that
periods need, and runs back past the common era.
"""

import calendar
import datetime as dt
import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

MONTH = 31
YEAR = 12 * MONTH
LAST_YEAR = 2200
REMEDY = "Write 1943, 1943-04 or 1943-04-12, or leave the cell empty to set the document aside."

_NO_DATE = {
    "",
    "-",
    "?",
    "na",
    "n/a",
    "nan",
    "nat",
    "nd",
    "n.d.",
    "n. d.",
    "s.d.",
    "none",
    "null",
    "undated",
    "unknown",
}
_MONTH_NAMES = {
    name: number
    for number, names in enumerate(
        [
            "jan january januar janvier enero gennaio",
            "feb february februar février febrero febbraio",
            "mar march märz mär mars marzo",
            "apr april avril abril aprile",
            "may mai mayo maggio",
            "jun june juni juin junio giugno",
            "jul july juli juillet julio luglio",
            "aug august août agosto",
            "sep sept september septembre septiembre settembre",
            "oct okt october oktober octobre octubre ottobre",
            "nov november novembre noviembre",
            "dec dez december dezember décembre diciembre dicembre",
        ],
        1,
    )
    for name in names.split()
}
_HEDGE = re.compile(r"^(?:circa|ca\.?|c\.?|about|approx\.?|um|~)\s*(?=-?\d)|\?$")
_CORRECTION = re.compile(r"[^\[\]]*\[(?:i\.e\.,? ?)?([^\[\]]+)\]\.?")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_TIME = re.compile(
    r"(?:t|,? )\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|[a-z]{3,4}|[+-]\d\d:?(?:\d\d)?)?$"
)
_RANGE_MARK = re.compile(r" to |\.\.|(?<=\S)[-/]| - ")


class Interval(NamedTuple):
    """Half-open, as periods are."""

    start: int
    stop: int


def _years(first: int, last: int) -> Interval:
    if not -9999 <= first <= last <= LAST_YEAR:
        raise ValueError("no such years")
    return Interval(first * YEAR, (last + 1) * YEAR)


def _months(year: int, first: int, count: int = 1) -> Interval:
    if not 1 <= first <= 12:
        raise ValueError("no such month")
    start = _years(year, year).start + (first - 1) * MONTH
    return Interval(start, start + count * MONTH)


def _day(year: int, month: int, day: int) -> Interval:
    start = _months(year, month).start + day - 1
    # Every fourth year may have a 29 February: old sources are Julian.
    if not 1 <= day <= calendar.monthrange(2000 + year % 4, month)[1]:
        raise ValueError("no such day")
    return Interval(start, start + 1)


def _partly_known(year: int, month: int, day: int) -> Interval:
    """Catalogues write 1850-00-00 where they know only the year."""
    if day:
        return _day(year, month, day)
    return _months(year, month) if month else _years(year, year)


def _days_after(epoch: dt.date, days: int) -> Interval:
    date = epoch + dt.timedelta(days)
    return _day(date.year, date.month, date.day)


def _year_and_tail(year: int, tail: str) -> Interval:
    """1960-04 is a month; 1960-74 is a range."""
    if int(tail) <= 12:
        return _partly_known(year, int(tail), 0)
    return _years(year, year // 100 * 100 + int(tail))


_NAME = "(" + "|".join(_MONTH_NAMES) + r")\.?"
_NUMBER = r"(\d{1,2})(?:st|nd|rd|th|er|\.)?"
_RULES: list[tuple[str, str, Callable[..., Interval]]] = [
    (
        "a year",
        r"(?:ad |a\.d\. )?(-?\d{1,4})(?:\.0+| ?(?:ad|ce|a\.d\.|年|년))?",
        lambda y: _years(int(y), int(y)),
    ),
    ("a year BCE", r"(\d{1,4}) ?(?:bce?|b\.c\.(?:e\.)?)", lambda y: _years(-int(y), -int(y))),
    ("a decade", r"(\d{2,3})(?:0'?s|0er|0年代|[-xu])", lambda d: _years(int(d) * 10, int(d) * 10 + 9)),
    ("a century", r"(\d\d)(?:--|xx|uu)", lambda c: _years(int(c) * 100, int(c) * 100 + 99)),
    (
        "a century",
        _NUMBER + r" (?:century|cent\.?|c\.)",
        lambda c: _years(int(c) * 100 - 100, int(c) * 100 - 1),
    ),
    ("a quarter", r"(\d{4})[- ]?q([1-4])", lambda y, q: _months(int(y), int(q) * 3 - 2, 3)),
    ("a quarter", r"q([1-4])[- /](\d{4})", lambda q, y: _months(int(y), int(q) * 3 - 2, 3)),
    ("year, month", r"(-?\d{4})[-/](\d{1,2})", lambda y, m: _year_and_tail(int(y), m)),
    (
        "year, month",
        r"(\d{4})(?:[年년] ?|\.)?(\d\d|\d(?=[月월]))[月월]?",
        lambda y, m: _months(int(y), int(m)),
    ),
    ("month, year", r"(\d{1,2})[-/.](\d{4})", lambda m, y: _months(int(y), int(m))),
    (
        "year, month, day",
        r"(-?\d{3,4})[-/._年년] ?(\d{1,2})[-/._月월] ?(\d{1,2})[日일.]?",
        lambda y, m, d: _partly_known(int(y), int(m), int(d)),
    ),
    (
        "year, month, day",
        r"(\d{4})(\d\d)(\d\d)(?:\.0+)?",
        lambda y, m, d: _partly_known(int(y), int(m), int(d)),
    ),
    ("day.month.year", r"(\d{1,2})\. ?(\d{1,2})\. ?(\d{4})", lambda d, m, y: _day(int(y), int(m), int(d))),
    ("a month by name", _NAME + r"[-, ]+(\d{4})", lambda m, y: _months(int(y), _MONTH_NAMES[m])),
    ("a month by name", r"(\d{4})[-, ]+" + _NAME, lambda y, m: _months(int(y), _MONTH_NAMES[m])),
    (
        "a month by name",
        _NUMBER + r"[-/ ]?(?:of |de )?" + _NAME + r"[-/, ]*(?:de )?(\d{3,4})",
        lambda d, m, y: _day(int(y), _MONTH_NAMES[m], int(d)),
    ),
    (
        "a month by name",
        _NAME + " " + _NUMBER + r"[, ]+(\d{3,4})",
        lambda m, d, y: _day(int(y), _MONTH_NAMES[m], int(d)),
    ),
    ("an Excel day number", r"(\d{5})(?:\.\d+)?", lambda n: _days_after(dt.date(1899, 12, 30), int(n))),
    (
        "epoch seconds",
        r"(-?\d{9,10}|-\d{5,8})(?:\.\d+)?",
        lambda n: _days_after(dt.date(1970, 1, 1), int(n) // 86400),
    ),
    ("epoch milliseconds", r"(-?\d{11,13})", lambda n: _days_after(dt.date(1970, 1, 1), int(n) // 86400000)),
]
_COMPILED = [(name, re.compile(pattern, re.ASCII), read) for name, pattern, read in _RULES]
_EITHER_ORDER = re.compile(r"(\d{1,2})[-/](\d{1,2})[-/](\d{4})", re.ASCII)
RULE_BY_ORDER = {"dmy": "day/month/year", "mdy": "month/day/year"}


def _tidy(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    return re.sub("[\u2010-\u2015\u2212]", "-", text).replace("\u2019", "'")


def _read_one(text: str, order: str) -> tuple[Interval, str] | None:
    text = _HEDGE.sub("", text.strip())
    try:
        if match := _EITHER_ORDER.fullmatch(text):
            first, second, year = map(int, match.groups())
            return (
                _day(year, second, first) if order == "dmy" else _day(year, first, second)
            ), RULE_BY_ORDER[order]
        for name, pattern, read in _COMPILED:
            if match := pattern.fullmatch(text):
                return read(*match.groups()), name
    except ValueError:
        pass
    return None


def is_undated(text: str) -> bool:
    return _tidy(text) in _NO_DATE


def read_date(text: str, order: str = "dmy") -> tuple[Interval, str] | None:
    """Return the days that a date covers and the rule that read it, or None if no rule does."""
    if len(text) > 80:
        return None
    text = _tidy(text)
    if corrected := _CORRECTION.fullmatch(text):
        text = corrected[1]
    text = _TIME.sub("", _WEEKDAY.sub("", text))
    if single := _read_one(text, order):
        return single
    for mark in _RANGE_MARK.finditer(text):
        ends = text[: mark.start()], text[mark.end() :]
        # Each end must spell out its year, or 3/4 would be the years 3 to 4.
        if all(re.search(r"\d{3}", end) for end in ends):
            first, last = (_read_one(end, order) for end in ends)
            if first and last and first[0].start <= last[0].start:
                return Interval(first[0].start, last[0].stop), "a range"
    return None


def _spell(day: int, unit: int) -> str:
    year, rest = divmod(day, YEAR)
    parts = [
        f"{year:05d}" if year < 0 else f"{year:04d}",
        f"{rest // MONTH + 1:02d}",
        f"{rest % MONTH + 1:02d}",
    ]
    return "-".join(parts[: {YEAR: 1, MONTH: 2, 1: 3}[unit]])


def label_of(interval: Interval) -> str:
    """The shortest name that `read_date` reads as this interval: 1959-1962, 2017-Q1, 2017-02."""
    start, stop = interval
    unit = next(unit for unit in (YEAR, MONTH, 1) if start % unit == stop % unit == 0)
    if stop - start == 3 * MONTH and start % (3 * MONTH) == 0:
        return f"{_spell(start, YEAR)}-Q{start % YEAR // (3 * MONTH) + 1}"
    first, last = _spell(start, unit), _spell(stop - 1, unit)
    if first == last:
        return first
    return f"{first}-{last}" if unit == YEAR and start >= 0 else f"{first}..{last}"
