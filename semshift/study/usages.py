"""Questions about one word's analysed usages."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from semshift.corpus.tokens.minor_words import is_minor
from semshift.corpus.tokens.spelling import is_lexical
from semshift.methods.arrays import Array
from semshift.methods.usage import senses as groups
from semshift.methods.usage import sus
from semshift.store.records import Usages
from semshift.study.lines import Lines
from semshift.study.quoting import Quoter
from semshift.study.texts import Texts

_LABEL_REACH, _LABEL_WORDS, _CLEAREST = 4, 6, 3


@dataclass(frozen=True)
class Comparison:
    """The usages of two periods, and the transport between them."""

    usages: pd.DataFrame
    """The old usages, then the new: the concordance's columns, sus, source, position, key, group, x, y."""
    plan: Array
    old: Array
    new: Array
    reg_m: float

    @cached_property
    def chance(self) -> tuple[float, float]:
        """The SUS that one old usage in twenty, and one new, passes with the periods shuffled."""
        return sus.chance_levels(self.old, self.new, self.reg_m)

    def beyond_chance(self) -> Array:
        scores = self.usages["sus"].to_numpy()
        return np.r_[scores[: len(self.old)] < self.chance[0], scores[len(self.old) :] > self.chance[1]]

    def balanced_plan(self) -> Array:
        return sus.balanced_plan(sus.cosine_cost(self.old, self.new))

    def partners(self, usage: int) -> pd.DataFrame:
        """Where a usage's mass went, or came from; `share` is of the usage's own mass."""
        old = len(self.old)
        masses, first = (
            (self.plan[usage] * old, old) if usage < old else (self.plan[:, usage - old] * len(self.new), 0)
        )
        others = np.argsort(-masses)[: np.count_nonzero(masses > 1e-9)]
        return self.usages.iloc[first + others].assign(share=masses[others])


class WordUsages:
    def __init__(self, record: Usages, texts: Texts, quoter: Quoter, language: str) -> None:
        self._record, self._texts, self._quoter, self._language = record, texts, quoter, language
        self.periods = [texts.labels[period] for period in np.unique(record.period)]

    def _lines(self, *sides: Array) -> pd.DataFrame:
        record, chosen = self._record, np.concatenate(sides)
        lines, (x, y) = (
            [self._quoter.sample(record.positions[side]) for side in sides],
            record.layout[chosen].T,
        )
        return pd.concat(lines, ignore_index=True).assign(group=record.group[chosen], x=x, y=y)

    def lines(self, group: int, periods: Collection[int]) -> Lines:
        """The sampled usages of one group, in the periods with these indices."""
        chosen = (self._record.group == group) & np.isin(self._record.period, list(periods))
        return Lines(self._texts, self._quoter, np.sort(self._record.positions[chosen]))

    def _stored_plan(self, a: int, b: int) -> Array | None:
        record = self._record
        if [a, b] not in record.pairs.tolist():
            return None
        own = record.cells[:, 0] == record.pairs.tolist().index([a, b])
        plan = np.zeros((np.sum(record.period == a), np.sum(record.period == b)))
        plan[record.cells[own, 1], record.cells[own, 2]] = record.masses[own]
        return plan

    def compare(self, a: int, b: int, reg_m: float | None = None) -> Comparison:
        sides = [np.flatnonzero(self._record.period == period) for period in (a, b)]
        old, new = (self._record.vectors[side].astype(np.float32) for side in sides)
        plan = self._stored_plan(a, b) if reg_m is None else None
        shift = sus.shift_between(old, new, reg_m) if plan is None else sus.sense_usage_shift(plan)
        usages = self._lines(*sides)
        usages.insert(8, "sus", np.concatenate([shift.old, shift.new]))
        return Comparison(usages, shift.plan, old, new, reg_m or sus.default_reg_m(len(old), len(new)))

    def change_matrix(self) -> pd.DataFrame:
        """Period by period: balanced transport's cost, above its cost with the periods shuffled."""
        return pd.DataFrame(self._record.distances, self._texts.labels, self._texts.labels)

    def groups(self) -> pd.DataFrame:
        """group, usages, and the context words that set it apart."""
        around = self._texts.around(self._record.positions, _LABEL_REACH)
        telling = {
            word
            for word in set().union(*around)
            if is_lexical(word) and not is_minor(word, self._language, 0)
        }
        words = groups.distinctive_words(
            [telling.intersection(own) for own in around], self._record.group, _LABEL_WORDS
        )
        return pd.DataFrame(
            {"group": range(1, len(words) + 1), "usages": np.bincount(self._record.group)[1:], "words": words}
        )

    def clearest(self) -> pd.DataFrame:
        """The sentences that stand best for each group."""
        group = self._record.group
        order = np.argsort(-groups.clearness(self._record.vectors.astype(np.float32), group))
        return self._lines(
            np.concatenate([order[group[order] == own][:_CLEAREST] for own in np.unique(group)])
        )

    def shares(self) -> pd.DataFrame:
        """Periods down, groups across; each row adds up to 1."""
        counts = np.zeros((len(self._texts.labels), self._record.group.max()))
        np.add.at(counts, (self._record.period, self._record.group - 1), 1)
        shares = pd.DataFrame(counts, self._texts.labels, range(1, counts.shape[1] + 1)).loc[self.periods]
        return shares.div(shares.sum(axis=1), axis=0)

    def flows(self) -> pd.DataFrame:
        """The mass that the plans move from each group to each group in the next period."""
        record, labels = self._record, np.array(self._texts.labels)
        adjacent = record.cells[:, 0] < len(self.periods) - 1
        pair, old, new = record.cells[adjacent].T
        a, b = record.pairs[pair].T
        source, target = (
            record.group[np.searchsorted(record.period, side) + at] for side, at in ((a, old), (b, new))
        )
        cells = pd.DataFrame(
            {
                "a": labels[a],
                "b": labels[b],
                "source": source,
                "target": target,
                "mass": record.masses[adjacent],
            }
        )
        return cells.groupby(["a", "b", "source", "target"], sort=False, as_index=False).sum()
