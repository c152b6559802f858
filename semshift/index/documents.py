"""The documents: their periods, their sources and their identities."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from semshift.methods.arrays import Array
from semshift.store.build import Build
from semshift.store.records import Documents, Identities


class Sources(NamedTuple):
    """Where some quotations come from."""

    document: list[str]
    """Its id."""
    date: list[str]
    period: list[str]
    source: list[str]
    """Its title where the corpus has them, or else its id."""


class DocumentIndex:
    """A document is given by its place in the build."""

    def __init__(self, build: Build) -> None:
        self._build = build
        self.part = build.part(Documents)
        self._labels = build.manifest.labels
        self.find = lru_cache(maxsize=1 << 16)(self._find)

    def by_period(self, documents: Array, weights: Array | None = None) -> Array:
        """Count these documents, or add up their weights, in each period."""
        # Those that are set aside have the period -1, so they fall in a first bin that is dropped.
        sums = np.bincount(self.part.period[documents] + 1, weights, len(self._labels) + 1)
        return sums[1:].astype(np.int64)

    @cached_property
    def period_tokens(self) -> Array:
        return self.by_period(np.arange(len(self.part.period)), self.part.tokens)

    @cached_property
    def _period_documents(self) -> Array:
        return self.by_period(np.arange(len(self.part.period)))

    def period_sizes(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"period": self._labels, "documents": self._period_documents, "tokens": self.period_tokens}
        )

    def set_aside(self) -> pa.Table:
        """origin, date, reason, of the documents that are in no period, in the order of reading."""
        return self.part.table.filter(pc.field("reason") != "").select(["origin", "date", "reason"])

    def _titles(self, documents: Array, ids: list[str]) -> list[str]:
        for name in self.part.metadata.column_names:
            if name.lower() == "title":
                titles = self.part.metadata[name].take(documents).to_pylist()
                return [title or given for title, given in zip(titles, ids, strict=True)]
        return ids

    def sources(self, documents: Array) -> Sources:
        ids = self.part.table["id"].take(documents).to_pylist()
        dates = self.part.table["date"].take(documents).to_pylist()
        periods = [self._labels[period] for period in self.part.period[documents]]
        return Sources(ids, dates, periods, self._titles(documents, ids))

    def metadata(self, document: int) -> dict[str, str | None]:
        table = self.part.metadata
        return {name: table[name][document].as_py() for name in table.column_names}

    def date(self, document: int) -> str:
        return self.part.table["date"][document].as_py()

    def have_date(self, documents: Array, date: str) -> Array:
        return np.asarray(pc.equal(self.part.table["date"].take(documents), date))

    @property
    def identities(self) -> Array:
        return self._build.part(Identities).identities

    def _find(self, identity: int) -> int | None:
        """The document with this identity, if the build has it."""
        found = np.flatnonzero(self.identities == np.uint64(identity))
        return int(found[0]) if len(found) else None

    def table(self) -> pd.DataFrame:
        frame = self.part.table.to_pandas()
        frame.insert(2, "period", pd.Series(self._labels).reindex(self.part.period).array)
        frame.insert(3, "tokens", self.part.tokens)
        frame["duplicate_of"] = frame["id"].reindex(self.part.original).array
        frame["reason"] = frame["reason"].where(frame["reason"] != "")
        metadata = self.part.metadata.to_pandas()
        renamed = {name: f"{name}_metadata" for name in metadata if name in frame}
        return frame.join(metadata.rename(columns=renamed))
