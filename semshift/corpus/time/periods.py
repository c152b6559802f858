"""Cutting time into periods, and placing documents in them."""

import re
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from semshift.corpus.time.dates import label_of, read_date
from semshift.corpus.time.intervals import MONTH, QUARTER, YEAR, Interval, coarsest_unit
from semshift.errors import SemshiftError

MOST_PERIODS = 500
# In place of a document's period.
OUTSIDE = -1
TOO_WIDE = -2

Days: TypeAlias = NDArray[np.int64]
"""One row of start and stop for each document; shape (documents, 2)."""

# The setting.
_WIDTH = re.compile(r"0*(?P<count>[1-9]\d{0,3}) ?(?P<unit>[yqm])[a-z]*")
_STEPS = re.compile(r"(?P<start>-?\d{1,4}):(?P<stop>-?\d{1,4}):0*(?P<step>[1-9]\d{0,3})y?")
_UNITS = {"y": YEAR, "q": QUARTER, "m": MONTH}
_NAMED_WIDTHS = {
    "month": "1m",
    "quarter": "3m",
    "year": "1y",
    "decade": "10y",
    "century": "100y",
    "centuries": "100y",
}
_REMEDY = "Write a width such as 10y or 6m, a range such as 1959:2023:4, or edges such as 1800,1850,1914."

# Choosing periods where there is no setting.
_USUAL_WIDTHS = [
    *(months * MONTH for months in (1, 3, 6)),
    *(years * YEAR for years in (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000)),
]
_MOST_CHOSEN = 20
_NEARLY_ALL_TEXT = [0.002, 0.998]
"""Quantiles of the dates, weighted by tokens."""
_NEARLY_AS_MUCH = 0.9
_AMPLE_TOKENS = 100_000
_ENOUGH_TOKENS = 8_000
_FILLED_SHARES = (1, 0.75, 0)
"""The share of periods that must have text: the first that can be met."""


class _Rating(NamedTuple):
    periods: list[Interval]
    kept: float
    """The share of tokens that are in some period."""
    thinnest: float
    """The tokens of the smallest period that counts."""
    filled: float
    """The share of periods that have text."""


def _check_count(count: int) -> None:
    if count > MOST_PERIODS:
        raise SemshiftError(
            f"That makes {count:,} periods, and the limit is {MOST_PERIODS}. Give wider --periods."
        )


def _between(edges: list[int]) -> list[Interval]:
    return [Interval(start, stop) for start, stop in pairwise(edges)]


def _read_edges(text: str) -> list[int] | None:
    """From "1959:2023:4" or "1800,1850,1914"."""
    if steps := _STEPS.fullmatch(text):
        start = int(steps["start"]) * YEAR
        stop = int(steps["stop"]) * YEAR
        step = int(steps["step"]) * YEAR
        return [*range(start, stop, step), stop]
    if "," not in text:
        return None
    edges = []
    for spelling in text.split(","):
        date = read_date(spelling)
        if not date:
            return None
        edges.append(date.interval.start)
    return edges


def read_periods(spec: str) -> int | list[Interval]:
    """Return a width in days, or the periods themselves where the setting spells them out."""
    text = spec.strip().lower()
    text = _NAMED_WIDTHS.get(text) or _NAMED_WIDTHS.get(text.removesuffix("s")) or text
    if width := _WIDTH.fullmatch(text):
        return int(width["count"]) * _UNITS[width["unit"]]
    edges = _read_edges(text)
    if edges is None:
        raise SemshiftError(f'Cannot read "{spec}" as periods. {_REMEDY}')
    periods = _between(edges)
    if len(periods) < 2 or any(period.start >= period.stop for period in periods):
        raise SemshiftError(f'"{spec}" does not give two periods or more, running forwards. {_REMEDY}')
    _check_count(len(periods))
    return periods


def _calendar_bins(days: Days, width: int) -> list[Interval]:
    """Periods that start at multiples of `width`, from the first document that fits in one to the last."""
    starts, stops = days.T
    fits = starts // width == (stops - 1) // width
    if not fits.any():
        return []
    first_day = int(starts[fits].min())
    last_day = int(stops[fits].max()) - 1
    first_bin = first_day // width
    last_bin = last_day // width
    _check_count(last_bin - first_bin + 1)
    inner_edges = [number * width for number in range(first_bin + 1, last_bin + 1)]
    # The outer periods shrink to the years that have texts, so that a partial decade says so.
    unit = YEAR if width % YEAR == 0 else MONTH
    first_edge = first_day // unit * unit
    last_edge = (last_day // unit + 1) * unit
    return _between([first_edge, *inner_edges, last_edge])


def place(days: Days, periods: list[Interval]) -> NDArray[np.int64]:
    """Return each document's period, or OUTSIDE, or TOO_WIDE if it runs over a period's edge."""
    if not periods:
        return np.full(len(days), TOO_WIDE)
    starts, stops = days.T
    period_starts, period_stops = np.array(periods).T
    # Only the first period that ends after a document starts can hold it.
    nearest = np.searchsorted(period_stops, starts, side="right")
    nearest = np.minimum(nearest, len(periods) - 1)
    is_inside = (period_starts[nearest] <= starts) & (stops <= period_stops[nearest])
    overlaps = (period_starts[nearest] < stops) & (starts < period_stops[nearest])
    unplaced = np.where(overlaps, TOO_WIDE, OUTSIDE)
    return np.where(is_inside, nearest, unplaced)


def _dates_as_periods(days: Days) -> list[Interval] | None:
    """The dates themselves, if they are a few ranges of years that do not overlap."""
    distinct = np.unique(days, axis=0)
    if len(distinct) > _MOST_CHOSEN:
        return None
    dates = [Interval(start, stop) for start, stop in distinct.tolist()]
    are_ranges = all(date.stop - date.start > YEAR for date in dates)
    are_apart = all(earlier.stop <= later.start for earlier, later in pairwise(dates))
    return dates if are_ranges and are_apart else None


def _candidates(days: Days, tokens: NDArray[np.int64]) -> list[list[Interval]]:
    """Ways to cut the corpus, finest first."""
    candidates = []
    if as_dated := _dates_as_periods(days):
        candidates.append(as_dated)
    starts, _ = days.T
    # A stray date must not stretch the timeline, so the span is that of nearly all the text.
    early, late = np.quantile(starts, _NEARLY_ALL_TEXT, weights=tokens, method="inverted_cdf")
    for width in _USUAL_WIDTHS:
        bins = late // width - early // width + 1
        if bins <= _MOST_CHOSEN:
            margin = max(late - early, width) // 4
            is_near = (early - margin <= starts) & (starts <= late + margin)
            candidates.append(_calendar_bins(days[is_near], width))
    return candidates


def _rate(periods: list[Interval], days: Days, tokens: NDArray[np.int64]) -> _Rating | None:
    """None unless two periods have text."""
    placed = place(days, periods)
    is_placed = placed >= 0
    sizes = np.bincount(placed[is_placed], weights=tokens[is_placed], minlength=len(periods))
    if np.count_nonzero(sizes) < 2:
        return None
    # The outer periods are often partial, so a thin one counts only if no two periods are larger.
    inner_sizes = sizes[1:-1]
    thinnest_inner = inner_sizes[inner_sizes > 0].min(initial=np.inf)
    second_largest = np.sort(sizes)[-2]
    return _Rating(
        periods,
        kept=sizes.sum() / tokens.sum(),
        thinnest=min(second_largest, thinnest_inner),
        filled=np.count_nonzero(sizes) / len(sizes),
    )


def _choose(days: Days, tokens: NDArray[np.int64]) -> list[Interval]:
    """The finest periods with enough text, among those that lose few documents."""
    ratings = []
    for periods in _candidates(days, tokens):
        if rating := _rate(periods, days, tokens):
            ratings.append(rating)
    if not ratings:
        return []
    most_kept = max(rating.kept for rating in ratings)
    ratings = [rating for rating in ratings if rating.kept >= _NEARLY_AS_MUCH * most_kept]

    # A corpus with only a few dates has had its periods chosen for it.
    starts, _ = days.T
    has_few_dates = len(np.unique(starts)) <= _MOST_CHOSEN
    token_targets = [_ENOUGH_TOKENS] if has_few_dates else [_AMPLE_TOKENS, _ENOUGH_TOKENS]
    for least_filled in _FILLED_SHARES:
        for least_tokens in token_targets:
            for rating in ratings:
                if rating.filled >= least_filled and rating.thinnest >= least_tokens:
                    return rating.periods
    return max(ratings, key=lambda rating: (rating.thinnest, rating.filled)).periods


def _usual_width(periods: list[Interval]) -> int | None:
    """The width, if all but the outer periods are calendar bins of one usual width."""
    inner = periods[1:-1]
    widths = {stop - start for start, stop in inner}
    if len(widths) != 1:
        return None
    width = widths.pop()
    if width in _USUAL_WIDTHS and inner[0].start % width == 0:
        return width
    return None


def spell_periods(periods: list[Interval]) -> str:
    """The shortest setting that gives these periods, near enough."""
    if width := _usual_width(periods):
        return f"{width // YEAR}y" if width >= YEAR else f"{width // MONTH}m"
    edges = sorted({edge for period in periods for edge in period})
    unit = coarsest_unit(*edges)
    return ",".join(label_of(Interval(edge, edge + unit)) for edge in edges)


def cut_periods(spec: str | None, days: Days, tokens: NDArray[np.int64]) -> list[Interval]:
    """The periods that the setting asks for, or else the finest calendar bins with enough text."""
    if spec is None:
        return _choose(days, tokens)
    asked = read_periods(spec)
    if isinstance(asked, int):
        return _calendar_bins(days, width=asked)
    return asked
