"""What a reader must know about a study before trusting its numbers."""

import datetime

import numpy as np
import pyarrow.compute as pc

from semshift.corpus.time.dates import YEAR, Interval, label_of
from semshift.store.published import Published
from semshift.store.records import Change, Documents, Lexicon, Placement, Ranking
from semshift.study.texts import Texts

_THIN = 5
_PLACEHOLDER_FROM = 50


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _set_aside(documents: Documents) -> list[str]:
    table = documents.table.filter(pc.field("reason") != "").select(["origin", "reason"]).to_pandas()
    notices = []
    for cause, rows in table.groupby(table["reason"].str.replace(r"(?s):.*", "", regex=True), sort=False):
        origin, details = rows["origin"].iloc[0], " ".join(rows["reason"].iloc[0].partition(":")[2].split())
        first = f"{origin}: {details}" if details else f"{origin}."
        notices.append(f"Set aside, {cause}: {counted(len(rows), 'document')}. The first is {first}")
    return notices


def _suspicious_dates(documents: Documents) -> list[str]:
    dated = documents.days[documents.days[:, 1] > documents.days[:, 0]]
    starts, firsts, counts = np.unique(dated[:, 0], return_index=True, return_counts=True)
    notices, top = [], counts.argmax()
    if (
        len(counts) > 2
        and counts[top] >= max(_PLACEHOLDER_FROM, 10 * np.quantile(np.delete(counts, top), 0.75))
        and starts[top] % YEAR == 0
    ):
        date = label_of(Interval(*dated[firsts[top]].tolist()))
        notices.append(
            f"{counts[top]:,} documents are all dated {date}, which looks like a placeholder. If so, "
            "empty those dates."
        )
    if future := np.count_nonzero(dated[:, 0] >= (datetime.date.today().year + 1) * YEAR):
        notices.append(f"Dated in the future: {counted(int(future), 'document')}. Check for typing errors.")
    return notices


def _lacking(published: Published) -> list[str]:
    if not published.settings.words or not published.has(Lexicon):
        return []
    texts, lexicon = Texts(published), published.part(Lexicon)
    analysed = set(lexicon.numbers[: len(lexicon.known)].tolist())
    lacking = [word for word in published.settings.words if texts.lookup(word) not in analysed]
    return [f"Listed, but with too few uses to analyse: {', '.join(lacking)}."] if lacking else []


def list_notices(published: Published) -> list[str]:
    documents, labels = (
        published.part(Documents),
        np.array([period.label for period in published.manifest.periods]),
    )
    notices = [
        *published.manifest.notices,
        *_set_aside(documents),
        *_suspicious_dates(documents),
        *_lacking(published),
    ]
    if len(repeats := np.flatnonzero(documents.original >= 0)):
        copy, original = documents.table["id"].take([repeats[0], documents.original[repeats[0]]]).to_pylist()
        notices.append(
            f"Duplicates: {counted(len(repeats), 'document')} ({copy} repeats {original}). "
            "They count in frequencies and published matrices, but not in scores, tests or usage samples."
        )
    if len(empty := np.setdiff1d(np.arange(len(labels)), documents.period)):
        notices.append(f"No texts in {', '.join(labels[empty])}.")
    sizes = Texts(published).period_tokens
    if sizes.any() and (thin := (sizes > 0) & (sizes < np.median(sizes[sizes > 0]) / _THIN)).any():
        notices.append(
            f"Thin periods, with under a fifth of the usual text: {', '.join(labels[thin])}. Wider "
            "--periods would steady them."
        )
    if published.has(Change) and (blocked := published.part(Placement).blocked).any():
        notices.append(
            f"Too few documents in {', '.join(labels[blocked])}, so blocks of text stand in for them. "
            "There, the test "
            "cannot rule out that a difference belongs to one book, author or source, and not to its period."
        )
    if published.has(Ranking) and len(odd := published.part(Ranking).odd):
        notices.append(
            f"Nearly all words differ in {', '.join(labels[odd])}. That suggests another source, genre "
            "or quality of "
            "text. Scores leave out what is usual there; the heatmaps still show it."
        )
    return notices
