"""What every ranking method declares, and what it can be asked."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, NamedTuple

import numpy as np
import pyarrow as pa

from semshift.methods.arrays import Array
from semshift.store.parts import AnyRecord, Record

Columns = dict[str, Any]
"""By name, with a value for each analysed word."""

_NUMBERS = ("score", "low", "high", "p", "q", "typical")
_LABELS = ("change_at", "shape")
_FLAGS = ("few_documents",)
METHOD_COLUMNS = (*_NUMBERS, *_LABELS, *_FLAGS)
"""The ranking's columns that a method may fill. Those that it does not are blank."""


class Scored(NamedTuple):
    columns: Columns
    odd: list[int]
    """The periods that differ for all words."""
    typical: Array
    """(periods, periods) the median word's distances."""


def blank_columns(words: int) -> Columns:
    columns: Columns = dict.fromkeys(_NUMBERS, np.full(words, np.nan))
    columns |= dict.fromkeys(_LABELS, pa.nulls(words, pa.string()))
    return columns | dict.fromkeys(_FLAGS, np.zeros(words, bool))


class RankingMethod(ABC, Generic[AnyRecord]):
    """`rows` picks analysed words as it would in an array."""

    name: ClassVar[str]
    """Also that of its own kind of matrix."""
    basis: ClassVar[type[Record]]
    """The kind of part that it works from."""
    columns: ClassVar[tuple[str, ...]]
    """Those of `METHOD_COLUMNS` that it fills."""
    matrices: ClassVar[tuple[str, ...]]
    """The kinds of matrix that a study has when this method leads it, its own first."""
    default_features: ClassVar[str]
    """What such a study is clustered on, unless `--features` asks for certain cells."""
    description: ClassVar[str] = ""
    """What it adds to the paragraph on method."""
    caveat: ClassVar[str] = ""
    """What whoever reads its ranking must be told."""

    def __init__(self, part: AnyRecord) -> None:
        self.part = part

    @abstractmethod
    def known(self) -> Array:
        """(words, periods): where a word's matrix has cells."""

    @abstractmethod
    def similarities(self, rows: Any) -> Array:
        """(words, periods, periods), NaN where unknown."""

    @abstractmethod
    def distances(self, rows: Any) -> Array:
        """(words, periods, periods): the cells that a word's score is the mean of."""

    @abstractmethod
    def score(self, labels: list[str]) -> Scored:
        """Every word, over all periods."""

    @abstractmethod
    def score_between(self, earlier: range, later: range) -> Columns:
        """The columns that differ when only these periods are compared."""
