"""A word's units, read from the corpus: what its corrected score is made of."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from semshift.errors import SemshiftError
from semshift.methods.arrays import Array, rows_by_number
from semshift.methods.change.units import Units, sampling_rates, unit_vectors
from semshift.methods.positions import positions_of
from semshift.store.build import Build
from semshift.store.records import Contexts, Lexicon, Placement, Positions, Stream


class WordUnits(NamedTuple):
    """The units that hold a word. `methods.change.fit` has the mathematics."""

    y: Array  # (units, dim)
    w: Array  # (units,)
    period: Array
    start: Array  # a position


@dataclass(frozen=True)
class UnitReader:
    stream: Stream
    positions: Positions
    placement: Placement
    lexicon: Lexicon
    contexts: Contexts
    window: int

    @classmethod
    def of(cls, build: Build) -> "UnitReader":
        return cls(
            build.part(Stream),
            build.part(Positions),
            build.part(Placement),
            build.part(Lexicon),
            build.part(Contexts),
            build.settings.window,
        )

    @property
    def periods(self) -> int:
        return self.lexicon.counts.shape[1]

    def _require(self, sound: bool | np.bool_) -> None:
        """Compiled code checks no bounds, and a study may be a stranger's."""
        if not sound:
            raise SemshiftError(
                f"The parts in {self.stream.path.parent} do not fit together. Build the study again."
            )

    @cached_property
    def _units(self) -> Units:
        units = Units(*self.placement.units)
        self._require(units.period.max() < self.periods)
        self._require(self.lexicon.known.shape[1] == self.periods)
        # The units must follow one another through the stream, with no gap.
        self._require(units.start[0] == 0)
        self._require(np.array_equal(units.start[1:], units.stop[:-1]))
        self._require(np.all(units.start < units.stop))
        self._require(units.stop[-1] <= len(self.stream.tokens))
        self._require(self.contexts.vectors.ndim == 2)
        self._require(len(self.contexts.vectors) == len(self.lexicon.numbers))
        return units

    @cached_property
    def _row_of(self) -> Array:
        return rows_by_number(self.lexicon.numbers, len(self.stream.vocabulary))

    def read(self, row: int) -> WordUnits:
        units = self._units
        part = self.positions
        positions = positions_of(self.lexicon.numbers[row], part.starts, part.positions, part.edges)
        self._require(positions.max(initial=0) < units.stop[-1])
        rates = sampling_rates(self.lexicon.counts[row], self.lexicon.known[row])
        y, w, holding = unit_vectors(
            self.stream.tokens, positions, units, rates, self._row_of, self.contexts.vectors, self.window
        )
        return WordUnits(y, w, units.period[holding], units.start[holding])
