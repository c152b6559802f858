"""What was read, and whether it is enough. `semshift inspect` and the Corpus view show this."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from semshift.corpus.time.dates import label_of
from semshift.corpus.time.periods import cut_periods, place, spell_periods
from semshift.index.index import Index
from semshift.methods.arrays import Array
from semshift.reports.estimate import Size, estimate
from semshift.reports.notices import list_notices
from semshift.store.records import Documents, Lexicon

MOST_LISTED = 200
_MOST_VALUES = 9


@dataclass(frozen=True)
class CorpusReport:
    reading: dict[str, str]
    """The formats, encodings, columns, date rules, language and tokeniser."""
    periods: pd.DataFrame
    """period, documents, tokens, duplicates, and words: those with enough uses there."""
    words: int
    set_aside: pd.DataFrame
    """The first documents that are in no period, the unreadable first: origin, date, reason."""
    notices: list[str]
    suggested_periods: str
    estimate: dict[str, float]
    """Roughly, for a build without usages on two cores: seconds, memory_gb, disk_gb."""
    fields: list[str]


class _Placeable(NamedTuple):
    """The documents that some choice of periods could hold."""

    days: Array
    tokens: Array


def _placeable(documents: Documents) -> _Placeable:
    chosen = documents.is_dated & (documents.tokens > 0)
    return _Placeable(documents.days[chosen], documents.tokens[chosen])


def set_aside(index: Index) -> pa.Table:
    """origin, date, reason; the unreadable first."""
    return index.documents.set_aside().sort_by([("reason", "descending")])


def _lexicon(index: Index) -> Lexicon:
    """An empty one, for a corpus with too little text to have any."""
    if index.build.has(Lexicon):
        return index.vocabulary.lexicon
    nothing = np.zeros((0, len(index.calendar.labels)), bool)
    return Lexicon(np.zeros(0), nothing, nothing)


def corpus_report(index: Index) -> CorpusReport:
    manifest = index.build.manifest
    documents = index.documents.part
    lexicon = _lexicon(index)
    language = "not English" if manifest.language == "und" else manifest.language
    periods = index.documents.period_sizes().assign(
        duplicates=index.documents.by_period(documents.duplicates),
        words=lexicon.known.sum(axis=0),
    )
    days, tokens = _placeable(documents)
    suggested = cut_periods(None, days, tokens) if len(days) else []
    size = Size.of(int(documents.tokens.sum()), lexicon)
    return CorpusReport(
        reading=manifest.reading | {"language": language, "tokenizer": manifest.tokenizer},
        periods=periods,
        words=len(lexicon.known),
        set_aside=set_aside(index).slice(0, MOST_LISTED).to_pandas(),
        notices=list_notices(index),
        suggested_periods=spell_periods(suggested),
        estimate=estimate(size, index.build.settings.dim)._asdict(),
        fields=index.fields.names,
    )


def other_periods(index: Index, spec: str) -> pd.DataFrame:
    days, tokens = _placeable(index.documents.part)
    periods = cut_periods(spec, days, tokens)
    period = place(days, periods)
    inside = period >= 0
    return pd.DataFrame(
        {
            "period": list(map(label_of, periods)),
            "documents": np.bincount(period[inside], minlength=len(periods)),
            "tokens": np.bincount(period[inside], tokens[inside], len(periods)).astype(int),
        }
    )


def metadata_mix(index: Index, field: str) -> pd.DataFrame:
    """Periods down, the field's commonest values across; each cell is a share of the period's tokens."""
    documents = index.documents.part
    groups = index.fields.groups(field)
    placed = np.flatnonzero(documents.period >= 0)
    sizes = np.bincount(groups.of_document[placed], documents.tokens[placed], len(groups.values))
    largest_first = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    shown = largest_first[:_MOST_VALUES]

    members = {groups.values[group].as_py() or "(empty)": groups.of_document == group for group in shown}
    if len(largest_first) > len(shown):
        members["(others)"] = ~np.isin(groups.of_document, shown)
    tokens = {
        name: index.documents.by_period(np.flatnonzero(chosen), documents.tokens[chosen])
        for name, chosen in members.items()
    }
    table = pd.DataFrame(tokens, index.calendar.labels)
    return table.div(np.maximum(index.documents.period_tokens, 1), axis=0)
