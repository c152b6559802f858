"""The usages of two periods, and the transport between them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from semshift.methods.arrays import Array
from semshift.methods.usage import sus

_LEAST_MASS = 1e-9


def warm_up_usages() -> None:
    """Load the libraries and the compiled code that the first comparison would wait for."""
    sus.word_scores(np.eye(3), np.eye(3))


@dataclass(frozen=True)
class Comparison:
    usages: pd.DataFrame
    """The old usages, then the new: the concordance's columns, sus, source, position, key, group, x, y."""
    plan: Array
    old: Array
    """The old usages' vectors."""
    new: Array
    reg_m: float

    @cached_property
    def scores(self) -> dict[str, float]:
        """The word-level scores, by their names in `Study.usage_scores`."""
        return sus.word_scores(self.old, self.new)

    @cached_property
    def chance(self) -> tuple[float, float]:
        """The SUS that one old usage in twenty, and one new, passes with the periods shuffled."""
        return sus.chance_levels(self.old, self.new, self.reg_m)

    def row_of(self, usage: int | str) -> int | None:
        """That of the usage with this key or position, if it was sampled."""
        column = self.usages["position"].astype(str) if str(usage).isdecimal() else self.usages["key"]
        rows = np.flatnonzero(column == str(usage))
        return int(rows[0]) if len(rows) else None

    def is_old(self, usage: int) -> bool:
        """`usage` is a row of `usages`."""
        return usage < len(self.old)

    def beyond_chance(self) -> Array:
        lowest, highest = self.chance
        old, new = np.split(self.usages["sus"].to_numpy(), [len(self.old)])
        return np.concatenate([old < lowest, new > highest])

    def balanced_plan(self) -> Array:
        return sus.balanced_plan(sus.cosine_cost(self.old, self.new))

    def unmatched(self, usage: int) -> float:
        """The share of a usage's mass that found no match."""
        shift = float(self.usages["sus"].iloc[usage])
        return max(-shift if self.is_old(usage) else shift, 0.0)

    def partners(self, usage: int) -> pd.DataFrame:
        """Where a usage's mass went, or came from; `share` is of the usage's mass."""
        if self.is_old(usage):
            shares = self.plan[usage] * len(self.old)
            other_side = self.usages[len(self.old) :]
        else:
            shares = self.plan[:, usage - len(self.old)] * len(self.new)
            other_side = self.usages[: len(self.old)]
        partners = np.argsort(-shares)[: np.count_nonzero(shares > _LEAST_MASS)]
        return other_side.iloc[partners].assign(share=shares[partners])
