"""Dates in the names of files and folders."""

import re
from collections.abc import Sequence

from semshift.corpus.time.dates import YEAR, Interval, read_date

_YEAR = r"(?:1\d|20)\d\d"
_DATE_IN_NAME = re.compile(
    rf"(?<!\d)(?:{_YEAR}(?:[-\u2013]{_YEAR}|([-_.]?)[01]\d\1[0-3]\d|-?Q[1-4]|-(?:0\d|1[0-2])|s(?![a-z]))?"
    rf"|\d\d([-.])\d\d\2{_YEAR})(?!\d)",
    re.IGNORECASE,
)
_EARLY_DATE = re.compile(r"-0\d{3}|(?<![\d])\d{1,4} ?(?:BCE?|AD|CE)(?![a-z])", re.IGNORECASE)
_COHA_NAME = re.compile(r"[a-z]+_(\d{4})_\d+")
_LIKELY_FROM = 1450 * YEAR


def _dates_in(part: str) -> dict[str, Interval]:
    part = coha[1] if (coha := _COHA_NAME.fullmatch(part)) else part
    spellings = [match[0] for match in _DATE_IN_NAME.finditer(part)]
    if not spellings and (early := _EARLY_DATE.search(part)) and (early.start() == 0 or early[0][0] != "-"):
        spellings = [early[0]]
    read = {spelling: read_date(spelling) or read_date(spelling, "mdy") for spelling in spellings}
    dates = {spelling: date[0] for spelling, date in read.items() if date}
    return {spelling: date for spelling, date in dates.items() if date.start >= _LIKELY_FROM} or dates


def date_from_path(parts: Sequence[str]) -> tuple[str, str]:
    """From folder names and a file's stem, return the narrowest date, or a fault if there are two.

    In a folder named by a date alone, a number that falls outside that date is only a number.
    """
    spelling, within, certain = "", Interval(-(10**9), 10**9), False
    for at, part in enumerate(parts):
        named = _dates_in(part)
        if (
            certain
            and re.fullmatch(r"\d{4}(-\d\d)?", spelling)
            and re.fullmatch(r"\d\d", part)
            and at < len(parts) - 1
        ):
            part = f"{spelling}-{part}"  # 2017/02/07/
            named = _dates_in(part)
        inside = {text: date for text, date in named.items() if within.start <= date.start < within.stop}
        if len(inside) == 1:
            spelling, within = inside.popitem()
            certain = spelling == part
        elif named and not certain:
            choices = " or ".join(filter(None, [spelling, *named]))
            return (
                "",
                f"its path could mean {choices}. Leave one date in it, or give the dates in a metadata "
                "sheet.",
            )
    return spelling, ""
