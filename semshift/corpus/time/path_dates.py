"""Dates in the names of files and folders."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from semshift.corpus.time.dates import read_date
from semshift.corpus.time.intervals import FIRST_YEAR, LAST_YEAR, YEAR, Interval, interval_of_years

_YEAR = r"(?:1\d|20)\d\d"
_DATE_IN_NAME = re.compile(
    rf"""
    (?<!\d)
    (?:
        {_YEAR}
        (?:
            [-\u2013]{_YEAR}          # 1950-1959
          | ([-_.]?)[01]\d\1[0-3]\d   # 2017-02-07
          | -?Q[1-4]                  # 2017-Q1
          | -(?:0\d|1[0-2])           # 2017-02
          | s(?![a-z])                # 1950s
        )?
      | \d\d([-.])\d\d\2{_YEAR}       # 07.02.2017
    )
    (?!\d)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_EARLY_DATE = re.compile(r"-0\d{3}|(?<!\d)\d{1,4} ?(?:BCE?|AD|CE)(?![a-z])", re.IGNORECASE)
_COHA_NAME = re.compile(r"[a-z]+_(?P<year>\d{4})_\d+")
_YEAR_OR_MONTH = re.compile(r"\d{4}(-\d\d)?")
_TWO_DIGITS = re.compile(r"\d\d")

_ALL_TIME = interval_of_years(FIRST_YEAR, LAST_YEAR)
_LIKELY_FROM = 1450 * YEAR
"""Beside a date from here on, an earlier one is taken for a serial number."""


class PathDate(NamedTuple):
    spelling: str
    """Empty if the path has no date, or more than one."""
    fault: str = ""


def _spellings_in(name: str) -> list[str]:
    if coha_name := _COHA_NAME.fullmatch(name):
        name = coha_name["year"]
    spellings = [match[0] for match in _DATE_IN_NAME.finditer(name)]
    if spellings:
        return spellings
    early = _EARLY_DATE.search(name)
    if not early:
        return []
    is_hyphen_not_minus = early[0].startswith("-") and early.start() > 0  # notes-0195
    return [] if is_hyphen_not_minus else [early[0]]


def _dates_in(name: str) -> dict[str, Interval]:
    """By their spelling."""
    dates = {}
    for spelling in _spellings_in(name):
        date = read_date(spelling, "dmy") or read_date(spelling, "mdy")
        if date:
            dates[spelling] = date.interval
    likely = {spelling: days for spelling, days in dates.items() if days.start >= _LIKELY_FROM}
    return likely or dates


def date_from_path(parts: Sequence[str]) -> PathDate:
    """From folder names and a file's stem, return the narrowest date, or a fault if there are two.

    In a folder named by a date alone, a number that falls outside that date is only a number.
    """
    narrowest = ""
    within = _ALL_TIME
    is_certain = False
    for depth, name in enumerate(parts, 1):
        is_folder = depth < len(parts)
        if is_certain and is_folder and _YEAR_OR_MONTH.fullmatch(narrowest) and _TWO_DIGITS.fullmatch(name):
            name = f"{narrowest}-{name}"  # 2017/02/07/
        dates = _dates_in(name)
        inside = [spelling for spelling, days in dates.items() if within.start <= days.start < within.stop]
        if len(inside) == 1:
            narrowest = inside[0]
            within = dates[narrowest]
            is_certain = narrowest == name
        elif dates and not is_certain:
            choices = " or ".join(spelling for spelling in [narrowest, *dates] if spelling)
            remedy = "Leave one date in it, or give the dates in a metadata sheet."
            return PathDate("", fault=f"its path could mean {choices}. {remedy}")
    return PathDate(narrowest)
