"""One word's analysed usages, and their senses. In tables and on the page, a sense is called a group."""

import numpy as np
import pandas as pd

from semshift.corpus.tokens.minor_words import is_minor
from semshift.corpus.tokens.spelling import is_lexical
from semshift.index.index import Index
from semshift.index.lines import Lines
from semshift.index.quoting import COLUMNS
from semshift.index.when import Era
from semshift.methods.arrays import Array
from semshift.methods.usage import senses, sus
from semshift.store.records import Usages
from semshift.study.answers.comparison import Comparison

_LABEL_REACH = 4
_LABEL_WORDS = 6
_CLEAREST = 3


class WordUsages:
    def __init__(self, index: Index, record: Usages) -> None:
        self._index = index
        self._record = record
        self._labels = index.calendar.labels
        self.periods = [self._labels[period] for period in np.unique(record.period)]

    def _table(self, *selections: Array) -> pd.DataFrame:
        """Each selection of usages is quoted once, and remembered."""
        record = self._record
        lines = [self._index.quoter.sample(record.positions[usages]) for usages in selections]
        usages = np.concatenate(selections)
        x, y = record.layout[usages].T
        return pd.concat(lines, ignore_index=True).assign(group=record.sense[usages], x=x, y=y)

    def lines(self, sense: int, period: Era | None = None) -> Lines:
        """The sampled usages of one sense."""
        periods = self._index.calendar.periods(period)
        chosen = (self._record.sense == sense) & np.isin(self._record.period, list(periods))
        return Lines(self._index, np.sort(self._record.positions[chosen]))

    def _stored_plan(self, earlier: int, later: int) -> Array | None:
        record = self._record
        pairs = record.pairs.tolist()
        if [earlier, later] not in pairs:
            return None
        cells = record.cell_pair == pairs.index([earlier, later])
        plan = np.zeros((np.sum(record.period == earlier), np.sum(record.period == later)))
        plan[record.cell_old[cells], record.cell_new[cells]] = record.cell_mass[cells]
        return plan

    def compare(self, earlier: int, later: int, reg_m: float | None = None) -> Comparison:
        old_usages = np.flatnonzero(self._record.period == earlier)
        new_usages = np.flatnonzero(self._record.period == later)
        old = self._record.vectors[old_usages].astype(np.float32)
        new = self._record.vectors[new_usages].astype(np.float32)
        plan = self._stored_plan(earlier, later) if reg_m is None else None
        shift = sus.shift_between(old, new, reg_m) if plan is None else sus.sense_usage_shift(plan)
        usages = self._table(old_usages, new_usages)
        usages.insert(len(COLUMNS), "sus", np.concatenate([shift.old, shift.new]))
        return Comparison(usages, shift.plan, old, new, reg_m or sus.default_reg_m(len(old), len(new)))

    def change_matrix(self) -> pd.DataFrame:
        """Period by period: balanced transport's cost, above its cost with the periods shuffled."""
        return pd.DataFrame(self._record.distances, self._labels, self._labels)

    def groups(self) -> pd.DataFrame:
        """group, usages, and the context words that set it apart."""
        language = self._index.build.manifest.language
        surroundings = self._index.occurrences.around(self._record.positions, _LABEL_REACH)
        met = set().union(*surroundings)
        telling = {word for word in met if is_lexical(word) and not is_minor(word, language, 0)}
        contexts = [telling.intersection(around) for around in surroundings]
        words = senses.distinctive_words(contexts, self._record.sense, _LABEL_WORDS)
        sizes = np.bincount(self._record.sense)[1:]
        return pd.DataFrame({"group": range(1, len(words) + 1), "usages": sizes, "words": words})

    def clearest(self) -> pd.DataFrame:
        """The sentences that stand best for each sense."""
        sense_of = self._record.sense
        order = np.argsort(-senses.clearness(self._record.vectors.astype(np.float32), sense_of))
        best = [order[sense_of[order] == sense][:_CLEAREST] for sense in np.unique(sense_of)]
        return self._table(np.concatenate(best))

    def shares(self) -> pd.DataFrame:
        """Periods down, senses across; each row adds up to 1."""
        record = self._record
        count = record.sense.max()
        usages = np.zeros((len(self._labels), count))
        np.add.at(usages, (record.period, record.sense - 1), 1)
        table = pd.DataFrame(usages, self._labels, range(1, count + 1)).loc[self.periods]
        return table.div(table.sum(axis=1), axis=0)

    def flows(self) -> pd.DataFrame:
        """The mass that the plans move from each sense to each sense in the next period."""
        record = self._record
        labels = np.array(self._labels)
        adjacent = record.cell_pair < len(self.periods) - 1  # their plans come first
        earlier, later = record.pairs[record.cell_pair[adjacent]].T
        old = np.searchsorted(record.period, earlier) + record.cell_old[adjacent]
        new = np.searchsorted(record.period, later) + record.cell_new[adjacent]
        cells = pd.DataFrame(
            {
                "a": labels[earlier],
                "b": labels[later],
                "source": record.sense[old],
                "target": record.sense[new],
                "mass": record.cell_mass[adjacent],
            }
        )
        return cells.groupby(["a", "b", "source", "target"], sort=False, as_index=False).sum()
