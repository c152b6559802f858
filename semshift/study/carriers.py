"""Who carries a word's change: which documents, and which values of their metadata."""

from functools import partial

import numpy as np
import pandas as pd

from semshift.errors import TooLittleDataError
from semshift.methods.arrays import Array
from semshift.methods.change import estimator
from semshift.methods.positions import uses_by_document
from semshift.study.quoting import Quoter
from semshift.study.texts import Texts
from semshift.study.units import UnitReader

_FEWEST_WITHIN = 30
"""On fewer documents, a group's own score is mostly noise."""


class Carriers:
    def __init__(self, texts: Texts, quoter: Quoter, reader: UnitReader, row: int, score: float) -> None:
        if np.isnan(score):
            raise TooLittleDataError("This word is in too few separate documents to have a score.")
        self._texts, self._quoter, self.score = texts, quoter, score
        y, w, which = reader.read(row)
        self._fit = partial(estimator.fit_units, y, w, reader.units.period[which], reader.periods)
        whole, self._document = self._fit(np.ones(len(y), bool)), texts.document_of(reader.units.start[which])
        self._influences = estimator.unit_influences(y, w, whole)[0]
        self._levelled = whole.score - score  # what the ranking left out as usual for all words stays out
        holding, uses = uses_by_document(texts.positions(reader.lexicon.numbers[row]), texts.stream.offsets)
        placed = texts.documents.period[holding] >= 0
        self._holding, self._uses = holding[placed], uses[placed]

    def _score(self, kept: Array) -> float:
        return self._fit(kept).score - self._levelled

    def documents(self, count: int = 10) -> pd.DataFrame:
        """document, date, period, source, uses; adds, to the score; and without: the score without
        this document and those above it."""
        documents, own = np.unique(self._document, return_inverse=True)
        adds = np.bincount(own, self._influences)
        top = np.argsort(-adds, kind="stable")[:count]
        without = [self._score(~np.isin(own, top[: at + 1])) for at in range(len(top))]
        uses = self._uses[np.searchsorted(self._holding, documents[top])]
        return pd.DataFrame(
            self._quoter.sources(documents[top]) | {"uses": uses, "adds": adds[top], "without": without}
        )

    def values(self, field: str, count: int = 10) -> pd.DataFrame:
        """value, documents, uses; adds, to the score; and the score without, and within, its documents."""
        value_of, values = self._texts.fields.values(field)
        present, own = np.unique(value_of[self._document], return_inverse=True)
        adds = np.bincount(own, self._influences)
        top, holding = np.argsort(-adds, kind="stable")[:count], value_of[self._holding]
        rows = [
            (
                values[value].as_py(),
                np.sum(holding == value),
                self._uses[holding == value].sum(),
                adds[at],
                self._score(own != at),
                self._score(own == at) if np.sum(own == at) >= _FEWEST_WITHIN else np.nan,
            )
            for at, value in zip(top, present[top], strict=True)
        ]
        return pd.DataFrame(rows, columns=["value", "documents", "uses", "adds", "without", "within"])
