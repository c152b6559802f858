"""What a reader must know about a study before trusting its numbers."""

import datetime
from collections.abc import Iterator

import numpy as np

from semshift.corpus.time.dates import label_of
from semshift.corpus.time.intervals import YEAR, Interval
from semshift.index.index import Index
from semshift.methods.arrays import Array
from semshift.store.records import Change, Lexicon, Placement, Ranking
from semshift.wording import counted

_THIN = 1 / 5
_PLACEHOLDER_FROM = 50


def _named(index: Index, periods: Array) -> str:
    return ", ".join(np.array(index.calendar.labels)[periods])


def _set_aside(index: Index) -> Iterator[str]:
    """A reason is a short cause, then perhaps a colon and the details."""
    table = index.documents.set_aside().to_pandas()
    causes = table["reason"].str.replace(r"(?s):.*", "", regex=True)
    for cause, rows in table.groupby(causes, sort=False):
        first = rows.iloc[0]
        details = " ".join(first["reason"].partition(":")[2].split())
        example = f"{first['origin']}: {details}" if details else f"{first['origin']}."
        yield f"Set aside, {cause}: {counted(len(rows), 'document')}. The first is {example}"


def _placeholder_date(index: Index) -> Iterator[str]:
    documents = index.documents.part
    days = documents.days[documents.is_dated]
    first_days = documents.first_day[documents.is_dated]
    distinct, examples, counts = np.unique(first_days, return_index=True, return_counts=True)
    if len(counts) <= 2:
        return
    top = counts.argmax()
    usual = np.quantile(np.delete(counts, top), 0.75)
    opens_a_year = distinct[top] % YEAR == 0
    if opens_a_year and counts[top] >= max(_PLACEHOLDER_FROM, 10 * usual):
        date = label_of(Interval(*days[examples[top]].tolist()))
        yield (
            f"{counts[top]:,} documents are all dated {date}, which looks like a placeholder. "
            "If so, empty those dates."
        )


def _future_dates(index: Index) -> Iterator[str]:
    documents = index.documents.part
    next_year = (datetime.date.today().year + 1) * YEAR
    if future := int(np.count_nonzero(documents.is_dated & (documents.first_day >= next_year))):
        yield f"Dated in the future: {counted(future, 'document')}. Check for typing errors."


def _lacking_words(index: Index) -> Iterator[str]:
    listed = index.build.settings.words
    if not listed or not index.build.has(Lexicon):
        return
    analysed = set(index.vocabulary.lexicon.analysed.tolist())
    if lacking := [word for word in listed if index.words.lookup(word) not in analysed]:
        yield f"Listed, but with too few uses to analyse: {', '.join(lacking)}."


def _duplicates(index: Index) -> Iterator[str]:
    documents = index.documents.part
    duplicates = documents.duplicates
    if len(duplicates):
        first = duplicates[0]
        copy, original = documents.table["id"].take([first, documents.original[first]]).to_pylist()
        yield (
            f"Duplicates: {counted(len(duplicates), 'document')} ({copy} repeats {original}). "
            "They count in frequencies and published matrices, but not in scores, tests or usage samples."
        )


def _empty_periods(index: Index) -> Iterator[str]:
    empty = np.setdiff1d(np.arange(len(index.calendar.labels)), index.documents.part.period)
    if len(empty):
        yield f"No texts in {_named(index, empty)}."


def _thin_periods(index: Index) -> Iterator[str]:
    tokens = index.documents.period_tokens
    filled = tokens > 0
    if not filled.any():
        return
    thin = filled & (tokens < _THIN * np.median(tokens[filled]))
    if thin.any():
        yield (
            f"Thin periods, with under a fifth of the usual text: {_named(index, thin)}. "
            "Wider --periods would steady them."
        )


def _blocked_periods(index: Index) -> Iterator[str]:
    if not index.build.has(Change):  # only its test takes units
        return
    blocked = index.build.part(Placement).blocked
    if blocked.any():
        yield (
            f"Too few documents in {_named(index, blocked)}, so blocks of text stand in for them. "
            "There, the test cannot rule out that a difference belongs to one book, author or source, "
            "and not to its period."
        )


def _odd_periods(index: Index) -> Iterator[str]:
    for name in index.build.manifest.rankings.values():
        odd = index.build.read(Ranking, name).odd
        if len(odd):
            yield (
                f"Nearly all words differ in {_named(index, odd)}. "
                "That suggests another source, genre or quality of text. "
                "Scores leave out what is usual there; the heatmaps still show it."
            )


_CHECKS = (
    _set_aside,
    _placeholder_date,
    _future_dates,
    _lacking_words,
    _duplicates,
    _empty_periods,
    _thin_periods,
    _blocked_periods,
    _odd_periods,
)


def list_notices(index: Index) -> list[str]:
    found = [notice for check in _CHECKS for notice in check(index)]
    return [*index.build.manifest.notices, *found]
