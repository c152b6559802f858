"""What was read, and whether it is enough. `semshift inspect` and the Corpus view show this."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from semshift.corpus.time.dates import label_of
from semshift.corpus.time.periods import cut_periods, place, spell_periods
from semshift.methods.arrays import Array
from semshift.store.published import Published
from semshift.store.records import Documents, Lexicon
from semshift.study.estimate import Size, estimate
from semshift.study.notices import list_notices
from semshift.study.texts import Texts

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


def _dated(documents: Documents) -> tuple[Array, Array]:
    """The days and tokens of the documents that some choice of periods could hold."""
    dated = (documents.days[:, 1] > documents.days[:, 0]) & (documents.tokens > 0)
    return documents.days[dated], documents.tokens[dated]


def set_aside(documents: Documents) -> pa.Table:
    table = documents.table.filter(pc.field("reason") != "").select(["origin", "date", "reason"])
    return table.sort_by([("reason", "descending")])


def corpus_report(published: Published) -> CorpusReport:
    texts, documents, manifest = Texts(published), published.part(Documents), published.manifest
    nothing = np.zeros((0, len(texts.labels)), bool)
    lexicon = published.part(Lexicon) if published.has(Lexicon) else Lexicon(np.zeros(0), nothing, nothing)
    known = lexicon.known
    periods = texts.period_sizes().assign(
        duplicates=texts.by_period(np.flatnonzero(documents.original >= 0)), words=known.sum(axis=0)
    )
    days, tokens = _dated(documents)
    suggested = cut_periods(None, days, tokens) if len(days) else []
    return CorpusReport(
        reading=manifest.reading
        | {"language": manifest.language.replace("und", "not English"), "tokenizer": manifest.tokenizer},
        periods=periods,
        words=len(known),
        set_aside=set_aside(documents).slice(0, MOST_LISTED).to_pandas(),
        notices=list_notices(published),
        suggested_periods=spell_periods(suggested),
        estimate=estimate(Size.of(int(documents.tokens.sum()), lexicon), published.settings.dim),
        fields=documents.metadata.column_names,
    )


def other_periods(documents: Documents, spec: str) -> pd.DataFrame:
    days, tokens = _dated(documents)
    periods = cut_periods(spec, days, tokens)
    placed = np.maximum(place(days, periods), -1) + 1
    counts = (np.bincount(placed, weights, len(periods) + 1)[1:].astype(int) for weights in (None, tokens))
    return pd.DataFrame(
        dict(zip(("period", "documents", "tokens"), (list(map(label_of, periods)), *counts), strict=True))
    )


def metadata_mix(texts: Texts, field: str) -> pd.DataFrame:
    """Periods down, the field's commonest values across; each cell is a share of the period's tokens."""
    documents = texts.documents
    (value_of, values), placed = texts.fields.values(field), np.flatnonzero(documents.period >= 0)
    sizes = np.bincount(value_of[placed], documents.tokens[placed], len(values))
    top = np.argsort(-sizes, kind="stable")[: min(_MOST_VALUES, np.count_nonzero(sizes))]
    sides = {values[value].as_py() or "(empty)": value_of == value for value in top}
    sides |= {"(others)": ~np.isin(value_of, top)} if np.count_nonzero(sizes) > len(top) else {}
    tokens = {
        name: texts.by_period(placed, (documents.tokens * chosen)[placed]) for name, chosen in sides.items()
    }
    return pd.DataFrame(tokens, texts.labels).div(np.maximum(texts.period_tokens, 1), axis=0)
