"""Stretches of time, as intervals of days.

Days are counted on a calendar of twelve 31-day months. It keeps their order, which is all that
periods need, and runs back past the common era.
"""

import calendar
from typing import NamedTuple

DAY = 1
MONTH = 31 * DAY
QUARTER = 3 * MONTH
YEAR = 12 * MONTH

FIRST_YEAR = -9999
LAST_YEAR = 2200


class Interval(NamedTuple):
    """Half-open, as periods are."""

    start: int
    stop: int


def interval_of_years(first: int, last: int) -> Interval:
    """Both years are included. Like the others here, it raises ValueError for a date that never was."""
    if not FIRST_YEAR <= first <= last <= LAST_YEAR:
        raise ValueError("no such years")
    return Interval(first * YEAR, (last + 1) * YEAR)


def interval_of_year(year: int) -> Interval:
    return interval_of_years(year, year)


def interval_of_month(year: int, month: int) -> Interval:
    if not 1 <= month <= 12:
        raise ValueError("no such month")
    start = interval_of_year(year).start + (month - 1) * MONTH
    return Interval(start, start + MONTH)


def interval_of_day(year: int, month: int, day: int) -> Interval:
    start = interval_of_month(year, month).start + day - 1
    # Every fourth year may have a 29 February: old sources are Julian.
    like_year = 2000 + year % 4
    _, days_in_month = calendar.monthrange(like_year, month)
    if not 1 <= day <= days_in_month:
        raise ValueError("no such day")
    return Interval(start, start + DAY)


def coarsest_unit(*edges: int) -> int:
    """The longest of a year, a month and a day at whose starts all the edges lie."""
    for unit in (YEAR, MONTH):
        if all(edge % unit == 0 for edge in edges):
            return unit
    return DAY
