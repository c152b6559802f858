"""Who carries a word's change: which documents, and which groups of them."""

import numpy as np
import pandas as pd

from semshift.errors import TooLittleDataError
from semshift.index.index import Index
from semshift.index.units import UnitReader
from semshift.methods.arrays import Array
from semshift.methods.change.fit import fit_units
from semshift.methods.change.influences import unit_influences

_FEWEST_WITHIN = 30
"""On fewer documents, a group's score is mostly noise."""


class Carriers:
    def __init__(self, index: Index, reader: UnitReader, row: int, score: float) -> None:
        if np.isnan(score):
            raise TooLittleDataError("This word is in too few separate documents to have a score.")
        self.score = score
        self._index = index
        self._periods = reader.periods
        self._units = units = reader.read(row)
        self._document_of_unit = index.occurrences.document_of(units.start)

        fit = fit_units(units.y, units.w, units.period, self._periods, np.ones(len(units.w), bool))
        self._influences = unit_influences(units.y, units.w, fit).of_units
        self._levelled = fit.score - score  # what the ranking left out as usual for all words stays out

        positions = index.occurrences.positions(reader.lexicon.numbers[row])
        documents, uses = index.occurrences.holders(positions)
        placed = index.documents.part.period[documents] >= 0
        self._documents = documents[placed]
        self._uses = uses[placed]

    def _score_of(self, kept: Array) -> float:
        """Of the kept units alone."""
        units = self._units
        return fit_units(units.y, units.w, units.period, self._periods, kept).score - self._levelled

    def _adding_most(self, owners: Array, count: int) -> tuple[Array, Array]:
        """Of each unit's document or group: those whose units add most to the score, and how much."""
        distinct, owner_of_unit = np.unique(owners, return_inverse=True)
        adds = np.bincount(owner_of_unit, self._influences)
        top = np.argsort(-adds, kind="stable")[:count]
        return distinct[top], adds[top]

    def documents(self, count: int = 10) -> pd.DataFrame:
        """document, date, period, source, uses; what it `adds` to the score; and the score `without`
        this document and those above it."""
        documents, adds = self._adding_most(self._document_of_unit, count)
        without = [
            self._score_of(~np.isin(self._document_of_unit, documents[: place + 1]))
            for place in range(len(documents))
        ]
        uses = self._uses[np.searchsorted(self._documents, documents)]
        sources = self._index.documents.sources(documents)
        return pd.DataFrame(sources._asdict() | {"uses": uses, "adds": adds, "without": without})

    def values(self, field: str, count: int = 10) -> pd.DataFrame:
        """value, documents, uses; what it `adds` to the score; and the score `without`, and `within`, it."""
        groups = self._index.fields.groups(field)
        group_of_unit = groups.of_document[self._document_of_unit]
        rows = []
        for group, adds in zip(*self._adding_most(group_of_unit, count), strict=True):
            units = group_of_unit == group
            documents = groups.of_document[self._documents] == group
            rows.append(
                {
                    "value": groups.values[group].as_py(),
                    "documents": documents.sum(),
                    "uses": self._uses[documents].sum(),
                    "adds": adds,
                    "without": self._score_of(~units),
                    "within": self._score_of(units) if units.sum() >= _FEWEST_WITHIN else np.nan,
                }
            )
        return pd.DataFrame(rows, columns=["value", "documents", "uses", "adds", "without", "within"])
