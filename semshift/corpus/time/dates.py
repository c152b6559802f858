"""Dates as people write them, read as intervals of days; and intervals written as dates."""

import re
import unicodedata
from typing import NamedTuple

from semshift.corpus.time.date_rules import RULES_BY_ORDER
from semshift.corpus.time.intervals import MONTH, QUARTER, YEAR, Interval, coarsest_unit

REMEDY = "Write 1943, 1943-04 or 1943-04-12, or leave the cell empty to set the document aside."

_LONGEST_DATE = 80
_NO_DATE = {
    "", "-", "?", "na", "n/a", "nan", "nat", "none", "null",
    "nd", "n.d.", "n. d.", "s.d.", "undated", "unknown",
}  # fmt: skip
_DASH = re.compile("[\u2010-\u2015\u2212]")
_HEDGE = re.compile(r"^(?:circa|ca\.?|c\.?|about|approx\.?|um|~)\s*(?=-?\d)|\?$")
_CORRECTION = re.compile(r"[^\[\]]*\[(?:i\.e\.,? ?)?(?P<date>[^\[\]]+)\]\.?")
"""A cataloguer's: "1624 [i.e. 1623]"."""
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_TIME_OF_DAY = re.compile(
    r"(?:t|,? )\d{1,2}:\d\d"
    r"(?::\d\d(?:[.,]\d+)?)?"  # seconds
    r" ?(?:[ap]m)?"
    r" ?(?:z|[a-z]{3,4}|[+-]\d\d:?(?:\d\d)?)?$"  # zone
)
_RANGE_MARK = re.compile(r" to |\.\.|(?<=\S)[-/]| - ")
_YEAR_DIGITS = re.compile(r"\d{3}")


class Date(NamedTuple):
    interval: Interval
    """The days that it covers."""
    rule: str
    """The name of the rule that read it."""


def _tidy(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
        text = _DASH.sub("-", text)
        text = text.replace("\u2019", "'")
    return " ".join(text.lower().split())


def _read_single(text: str, order: str) -> Date | None:
    text = _HEDGE.sub("", text.strip())
    for rule in RULES_BY_ORDER[order]:
        if match := rule.pattern.fullmatch(text):
            try:
                return Date(rule.interval(match), rule.name)
            except ValueError:
                return None
    return None


def _read_range(text: str, order: str) -> Date | None:
    for mark in _RANGE_MARK.finditer(text):
        before = text[: mark.start()]
        after = text[mark.end() :]
        # Each end must spell out its year, or 3/4 would be the years 3 to 4.
        if not _YEAR_DIGITS.search(before) or not _YEAR_DIGITS.search(after):
            continue
        first = _read_single(before, order)
        last = _read_single(after, order)
        if first and last and first.interval.start <= last.interval.start:
            return Date(Interval(first.interval.start, last.interval.stop), "a range")
    return None


def is_undated(text: str) -> bool:
    """Whether the text is one of the ways to say that there is no date."""
    return _tidy(text) in _NO_DATE


def read_date(text: str, order: str = "dmy") -> Date | None:
    """None if no rule reads the text. `order`, "dmy" or "mdy", is for dates such as 03/04/1991."""
    if len(text) > _LONGEST_DATE:
        return None
    text = _tidy(text)
    if correction := _CORRECTION.fullmatch(text):
        text = correction["date"]
    text = _WEEKDAY.sub("", text)
    if ":" in text:  # the pattern is slow, and most dates have no time
        text = _TIME_OF_DAY.sub("", text)
    return _read_single(text, order) or _read_range(text, order)


def _spell(day: int, unit: int) -> str:
    """The year, month or day in which `day` lies: 1943, 1943-04 or 1943-04-12."""
    year, days_into_year = divmod(day, YEAR)
    months_into_year, days_into_month = divmod(days_into_year, MONTH)
    sign = "-" if year < 0 else ""
    spelling = f"{sign}{abs(year):04d}"
    if unit < YEAR:
        spelling += f"-{months_into_year + 1:02d}"
    if unit < MONTH:
        spelling += f"-{days_into_month + 1:02d}"
    return spelling


def label_of(interval: Interval) -> str:
    """The shortest name that `read_date` reads as this interval: 1959-1962, 2017-Q1, 2017-02."""
    start, stop = interval
    if stop - start == QUARTER and start % QUARTER == 0:
        quarter = start % YEAR // QUARTER + 1
        return f"{_spell(start, YEAR)}-Q{quarter}"
    unit = coarsest_unit(start, stop)
    first = _spell(start, unit)
    last = _spell(stop - 1, unit)
    if first == last:
        return first
    if unit == YEAR and start >= 0:
        return f"{first}-{last}"
    return f"{first}..{last}"  # one more hyphen would be hard to read
