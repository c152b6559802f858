"""Cutting time into periods, and placing documents in them."""

import re
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from semshift.corpus.time.dates import MONTH, YEAR, Interval, label_of, read_date
from semshift.errors import SemshiftError

MOST_PERIODS = 500
OUTSIDE, TOO_WIDE = -1, -2

_WIDTHS = [MONTH, 3 * MONTH, 6 * MONTH, *(n * YEAR for n in (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000))]
_MOST_CHOSEN = 20
_ENOUGH_TOKENS = (100_000, 8_000)
_NAMED = {
    "month": "1m",
    "quarter": "3m",
    "year": "1y",
    "decade": "10y",
    "century": "100y",
    "centuries": "100y",
}
_REMEDY = "Write a width such as 10y or 6m, a range such as 1959:2023:4, or edges such as 1800,1850,1914."

Days = NDArray[np.int64]
"""One row of start and stop for each document."""


def _check_count(count: int) -> None:
    if count > MOST_PERIODS:
        raise SemshiftError(
            f"That makes {count:,} periods, and the limit is {MOST_PERIODS}. Give wider --periods."
        )


def read_periods(spec: str) -> int | list[Interval]:
    """Return a width in days, or the periods themselves where the setting spells them out."""
    text = spec.strip().lower()
    text = _NAMED.get(text) or _NAMED.get(text.removesuffix("s"), text)
    if width := re.fullmatch(r"0*([1-9]\d{0,3}) ?([yqm])[a-z]*", text):
        return int(width[1]) * {"y": YEAR, "q": 3 * MONTH, "m": MONTH}[width[2]]
    if steps := re.fullmatch(r"(-?\d{1,4}):(-?\d{1,4}):0*([1-9]\d{0,3})y?", text):
        start, stop, years = (int(number) * YEAR for number in steps.groups())
        edges = [*range(start, stop, years), stop]
    else:
        dates = [read_date(edge) for edge in text.split(",")]
        if len(dates) < 2 or None in dates:
            raise SemshiftError(f'Cannot read "{spec}" as periods. {_REMEDY}')
        edges = [date[0].start for date in dates if date]
    if len(edges) < 3 or any(a >= b for a, b in pairwise(edges)):
        raise SemshiftError(f'"{spec}" does not give two periods or more, running forwards. {_REMEDY}')
    _check_count(len(edges) - 1)
    return [Interval(*pair) for pair in pairwise(edges)]


def _calendar_bins(days: Days, width: int) -> list[Interval]:
    fitting = days[days[:, 0] // width == (days[:, 1] - 1) // width]
    if not len(fitting):
        return []
    first, last = int(fitting[:, 0].min()), int(fitting[:, 1].max())
    _check_count((last - 1) // width - first // width + 1)
    # The outer periods shrink to the years that have texts, so that a partial decade says so.
    unit = YEAR if width % YEAR == 0 else MONTH
    inner = range((first // width + 1) * width, last, width)
    return [Interval(*pair) for pair in pairwise([first // unit * unit, *inner, -(-last // unit) * unit])]


def place(days: Days, periods: list[Interval]) -> NDArray[np.int64]:
    """Return each document's period, or OUTSIDE, or TOO_WIDE if it runs over a period's edge."""
    if not periods:
        return np.full(len(days), TOO_WIDE)
    starts, stops = np.array(periods).T
    index = np.minimum(np.searchsorted(stops, days[:, 0], side="right"), len(periods) - 1)
    inside = (starts[index] <= days[:, 0]) & (days[:, 1] <= stops[index])
    touches = (starts[index] < days[:, 1]) & (days[:, 0] < stops[index])
    return np.where(inside, index, np.where(touches, TOO_WIDE, OUTSIDE))


def _candidates(days: Days, tokens: NDArray[np.int64]) -> list[list[Interval]]:
    """Ways to cut the corpus, finest first."""
    distinct = [Interval(int(a), int(b)) for a, b in np.unique(days, axis=0)[: _MOST_CHOSEN + 1]]
    ranges = all(b - a > YEAR for a, b in distinct) and all(a.stop <= b.start for a, b in pairwise(distinct))
    found = [distinct] if ranges and len(distinct) <= _MOST_CHOSEN else []
    # A stray date must not stretch the timeline, so the span is that of nearly all the text.
    early, late = np.quantile(days[:, 0], [0.002, 0.998], weights=tokens, method="inverted_cdf")
    for width in _WIDTHS:
        if late // width - early // width < _MOST_CHOSEN:
            margin = max(late - early, width) // 4
            found.append(
                _calendar_bins(days[(days[:, 0] >= early - margin) & (days[:, 0] <= late + margin)], width)
            )
    return found


def _choose(days: Days, tokens: NDArray[np.int64]) -> list[Interval]:
    rated = []
    for periods in _candidates(days, tokens):
        placed = place(days, periods)
        sizes = np.bincount(placed[placed >= 0], tokens[placed >= 0], len(periods))
        if np.count_nonzero(sizes) >= 2:
            # The outer periods are often partial; the second smallest speaks for the rest.
            inner = sizes[1:-1][sizes[1:-1] > 0]
            thinnest = min(np.sort(sizes)[-2], inner.min(initial=np.inf))
            rated.append((periods, sizes.sum() / tokens.sum(), thinnest, np.mean(sizes > 0)))
    most_kept = max((kept for _, kept, _, _ in rated), default=0)
    rated = [rating for rating in rated if rating[1] >= 0.9 * most_kept]
    # A corpus with only a few dates has had its periods chosen for it.
    few_dates = len(np.unique(days[:, 0])) <= _MOST_CHOSEN
    for least_filled, enough in product((1, 0.75, 0), _ENOUGH_TOKENS[few_dates:]):
        for periods, _, thinnest, filled in rated:
            if thinnest >= enough and filled >= least_filled:
                return periods
    return max(rated, key=lambda rating: rating[2:])[0] if rated else []


def spell_periods(periods: list[Interval]) -> str:
    """The shortest setting that gives these periods, near enough."""
    widths = {stop - start for start, stop in periods[1:-1]}
    if len(widths) == 1 and periods[1].start % (width := widths.pop()) == 0 and width in _WIDTHS:
        return f"{width // YEAR}y" if width >= YEAR else f"{width // MONTH}m"
    edges = sorted({edge for period in periods for edge in period})
    unit = next(unit for unit in (YEAR, MONTH, 1) if not any(edge % unit for edge in edges))
    return ",".join(label_of(Interval(edge, edge + unit)) for edge in edges)


def cut_periods(spec: str | None, days: Days, tokens: NDArray[np.int64]) -> list[Interval]:
    """The periods that the setting asks for, or else the finest calendar bins with enough text."""
    if spec is None:
        return _choose(days, tokens)
    asked = read_periods(spec)
    return _calendar_bins(days, asked) if isinstance(asked, int) else asked
