"""A word's units, read from the corpus: what its score is made of."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from semshift.errors import SemshiftError
from semshift.methods.arrays import Array, rows_by_number
from semshift.methods.change.units import (
    Units,
    sampling_rates,
    unit_vectors,
)
from semshift.methods.positions import positions_of
from semshift.methods.vectors.lanes import WIDTH
from semshift.store.records import Contexts, Index, Lexicon, Placement, Stream


@dataclass(frozen=True)
class UnitReader:
    stream: Stream
    index: Index
    placement: Placement
    lexicon: Lexicon
    contexts: Contexts
    window: int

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
    def units(self) -> Units:
        units, vectors = Units(*self.placement.units), self.contexts.vectors
        self._require(units.period.max() < self.periods and 0 < units.stop[-1] <= len(self.stream.tokens))
        self._require(units.start[0] == 0 and np.array_equal(units.start[1:], units.stop[:-1]))
        self._require(np.all(units.start < units.stop))
        self._require(
            vectors.ndim == 2 and len(vectors) == len(self.lexicon.numbers) and vectors.shape[1] % WIDTH == 0
        )
        return units

    @cached_property
    def _row_of(self) -> Array:
        return rows_by_number(self.lexicon.numbers, len(self.stream.vocabulary))

    def read(self, row: int) -> tuple[Array, Array, Array]:
        """y, w and the index of each unit that holds the word; see `methods.change`."""
        index, lexicon = self.index, self.lexicon
        positions = positions_of(lexicon.numbers[row], index.starts, index.positions, index.edges)
        self._require(positions.max(initial=0) < self.units.stop[-1])
        self._require(lexicon.known.shape[1] == self.periods)
        rates = sampling_rates(lexicon.counts[row], lexicon.known[row])
        return unit_vectors(
            self.stream.tokens, positions, self.units, rates, self._row_of, self.contexts.vectors, self.window
        )
