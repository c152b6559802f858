"""The ways in which people write a single date: a pattern for each, and the days that it means."""

import datetime as dt
import re
from collections.abc import Callable
from typing import NamedTuple

from semshift.corpus.time.intervals import (
    QUARTER,
    Interval,
    interval_of_day,
    interval_of_month,
    interval_of_year,
    interval_of_years,
)

_NAMES_BY_MONTH = {
    1: "jan january januar janvier enero gennaio",
    2: "feb february februar février febrero febbraio",
    3: "mar march märz mär mars marzo",
    4: "apr april avril abril aprile",
    5: "may mai mayo maggio",
    6: "jun june juni juin junio giugno",
    7: "jul july juli juillet julio luglio",
    8: "aug august août agosto",
    9: "sep sept september septembre septiembre settembre",
    10: "oct okt october oktober octobre octubre ottobre",
    11: "nov november novembre noviembre",
    12: "dec dez december dezember décembre diciembre dicembre",
}
_MONTH_BY_NAME = {name: month for month, names in _NAMES_BY_MONTH.items() for name in names.split()}

_EXCEL_EPOCH = dt.date(1899, 12, 30)
_UNIX_EPOCH = dt.date(1970, 1, 1)
_SECONDS_A_DAY = 24 * 60 * 60


class Rule(NamedTuple):
    name: str
    """As the user is told it."""
    pattern: re.Pattern[str]
    meaning: Callable[..., Interval]
    """Takes the pattern's named captures, as numbers."""

    def interval(self, match: re.Match[str]) -> Interval:
        """Raises ValueError for a date that never was."""
        numbers = {}
        for name, spelling in match.groupdict().items():
            numbers[name] = _MONTH_BY_NAME.get(spelling) or int(spelling)
        return self.meaning(**numbers)


def _rule(name: str, pattern: str, meaning: Callable[..., Interval]) -> Rule:
    return Rule(name, re.compile(pattern, re.ASCII), meaning)


def _year_bce(year: int) -> Interval:
    return interval_of_year(-year)


def _decade(tens: int) -> Interval:
    return interval_of_years(tens * 10, tens * 10 + 9)


def _century(hundreds: int) -> Interval:
    return interval_of_years(hundreds * 100, hundreds * 100 + 99)


def _nth_century(ordinal: int) -> Interval:
    return _century(ordinal - 1)


def _quarter(year: int, quarter: int) -> Interval:
    start = interval_of_year(year).start + (quarter - 1) * QUARTER
    return Interval(start, start + QUARTER)


def _partly_known(year: int, month: int, day: int) -> Interval:
    """Catalogues write 1850-00-00 where they know only the year."""
    if day:
        return interval_of_day(year, month, day)
    if month:
        return interval_of_month(year, month)
    return interval_of_year(year)


def _year_and_tail(year: int, tail: int) -> Interval:
    """1960-04 is a month; 1960-74 is a range."""
    if tail <= 12:
        return _partly_known(year, month=tail, day=0)
    century_start = year // 100 * 100
    return interval_of_years(year, century_start + tail)


def _day_after(epoch: dt.date, days: int) -> Interval:
    date = epoch + dt.timedelta(days)
    return interval_of_day(date.year, date.month, date.day)


def _excel_day(days: int) -> Interval:
    return _day_after(_EXCEL_EPOCH, days)


def _epoch_seconds(seconds: int) -> Interval:
    return _day_after(_UNIX_EPOCH, seconds // _SECONDS_A_DAY)


def _epoch_milliseconds(milliseconds: int) -> Interval:
    return _epoch_seconds(milliseconds // 1000)


_YEAR = r"(?P<year>\d{4})"
_SHORT_YEAR = r"(?P<year>\d{3,4})"
_MONTH = r"(?P<month>\d{1,2})"
_MONTH_NAME = rf"(?P<month>{'|'.join(_MONTH_BY_NAME)})\.?"
_DAY = r"(?P<day>\d{1,2})"
_ORDINAL_ENDING = r"(?:st|nd|rd|th|er|\.)?"
_NTH_DAY = _DAY + _ORDINAL_ENDING

_YEAR_RULES = [
    _rule(
        "a year", r"(?:ad |a\.d\. )?(?P<year>-?\d{1,4})(?:\.0+| ?(?:ad|ce|a\.d\.|年|년))?", interval_of_year
    ),
    _rule("a year BCE", r"(?P<year>\d{1,4}) ?(?:bce?|b\.c\.(?:e\.)?)", _year_bce),
    _rule("a decade", r"(?P<tens>\d{2,3})(?:0'?s|0er|0年代|[-xu])", _decade),
    _rule("a century", r"(?P<hundreds>\d\d)(?:--|xx|uu)", _century),
    _rule("a century", rf"(?P<ordinal>\d\d?){_ORDINAL_ENDING} (?:century|cent\.?|c\.)", _nth_century),
]
_MONTH_RULES = [
    _rule("a quarter", rf"{_YEAR}[- ]?q(?P<quarter>[1-4])", _quarter),
    _rule("a quarter", rf"q(?P<quarter>[1-4])[- /]{_YEAR}", _quarter),
    _rule("year, month", r"(?P<year>-?\d{4})[-/](?P<tail>\d{1,2})", _year_and_tail),
    _rule("year, month", rf"{_YEAR}(?:[年년] ?|\.)?(?P<month>\d\d|\d(?=[月월]))[月월]?", interval_of_month),
    _rule("month, year", rf"{_MONTH}[-/.]{_YEAR}", interval_of_month),
]
_DAY_RULES = [
    _rule(
        "year, month, day",
        rf"(?P<year>-?\d{{3,4}})[-/._年년] ?{_MONTH}[-/._月월] ?{_DAY}[日일.]?",
        _partly_known,
    ),
    _rule("year, month, day", rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?:\.0+)?", _partly_known),
    _rule("day.month.year", rf"{_DAY}\. ?{_MONTH}\. ?{_YEAR}", interval_of_day),
]
_MONTH_NAME_RULES = [
    _rule("a month by name", rf"{_MONTH_NAME}[-, ]+{_YEAR}", interval_of_month),
    _rule("a month by name", rf"{_YEAR}[-, ]+{_MONTH_NAME}", interval_of_month),
    _rule(
        "a month by name",
        rf"{_NTH_DAY}[-/ ]?(?:of |de )?{_MONTH_NAME}[-/, ]*(?:de )?{_SHORT_YEAR}",
        interval_of_day,
    ),
    _rule("a month by name", rf"{_MONTH_NAME} {_NTH_DAY}[, ]+{_SHORT_YEAR}", interval_of_day),
]
_EPOCH_RULES = [
    _rule("an Excel day number", r"(?P<days>\d{5})(?:\.\d+)?", _excel_day),
    _rule("epoch seconds", r"(?P<seconds>-?\d{9,10}|-\d{5,8})(?:\.\d+)?", _epoch_seconds),
    _rule("epoch milliseconds", r"(?P<milliseconds>-?\d{11,13})", _epoch_milliseconds),
]
_UNAMBIGUOUS_RULES = [*_YEAR_RULES, *_MONTH_RULES, *_DAY_RULES, *_MONTH_NAME_RULES, *_EPOCH_RULES]

# For 03/04/1991, which only the user or the other dates can settle.
_DAY_FIRST = _rule("day/month/year", rf"{_DAY}[-/]{_MONTH}[-/]{_YEAR}", interval_of_day)
_MONTH_FIRST = _rule("month/day/year", rf"{_MONTH}[-/]{_DAY}[-/]{_YEAR}", interval_of_day)

RULES_BY_ORDER = {
    "dmy": [_DAY_FIRST, *_UNAMBIGUOUS_RULES],
    "mdy": [_MONTH_FIRST, *_UNAMBIGUOUS_RULES],
}
"""For text in lower case. The first rule that matches decides."""
