"""Our noise-corrected method: an unbiased score with an interval, a test, a date and a shape."""

from typing import Any

import numpy as np
import pyarrow as pa

from semshift.methods.arrays import Array, matrix_blocks
from semshift.methods.change import scores, shapes
from semshift.methods.change.evidence import Statistics, Totals
from semshift.methods.change.typical import (
    OddPeriod,
    level_odd_periods,
    median_word,
    typical_gaps,
    typical_rows,
)
from semshift.rankings.method import METHOD_COLUMNS, Columns, RankingMethod, Scored
from semshift.rankings.order import LEVEL, stands_out
from semshift.store.records import Change


def _as_columns(found: scores.Scores) -> Columns:
    return found._asdict() | {"q": found.q}


class Corrected(RankingMethod[Change]):
    name = "corrected"
    basis = Change
    columns = METHOD_COLUMNS
    matrices = ("corrected", "paper")
    default_features = "profile"
    description = (
        "Change was scored by an unbiased estimate of the squared distance between a word's mean context "
        "vectors, averaged over pairs of periods, with documents as the unit and duplicates left out. "
        "We give 95% intervals, p-values from permuting documents among periods, and Benjamini-Hochberg "
        "q-values."
    )

    def known(self) -> Array:
        return Totals.of(self.part.totals).units > 0

    def similarities(self, rows: Any) -> Array:
        return scores.corrected_similarity(self.part.products[rows], self.part.totals[rows])

    def distances(self, rows: Any) -> Array:
        return scores.gaps_of(self.part.evidence(rows))

    def _blocks(self) -> list[slice]:
        words, periods, _ = self.part.products.shape
        return matrix_blocks(words, periods)

    def _levelled(self, block: slice, odd: list[OddPeriod]) -> Array:
        """The gaps, less what is usual in the periods that differ for all words."""
        gaps = self.distances(block)
        for period in odd:
            period.level(gaps)
        return gaps

    def _overall(self, odd: list[OddPeriod], typical: Array) -> Columns:
        by_block = [
            scores.score_overall(self.part.evidence(block), self._levelled(block, odd), typical)
            for block in self._blocks()
        ]
        joined = scores.Scores(*map(np.concatenate, zip(*by_block, strict=True)))
        return _as_columns(joined)

    def _dates_and_shapes(
        self, overall: Columns, odd: list[OddPeriod], typical: Array, labels: list[str]
    ) -> Columns:
        changed = stands_out(overall["low"], overall["q"], overall["typical"])
        cuts = np.zeros(len(changed), int)
        shape = np.full(len(changed), shapes.SHAPES.index("stable"))
        for block in self._blocks():
            excess = self._levelled(block, odd) - typical
            totals = self.part.totals[block]
            cuts[block] = shapes.change_points(excess, totals)
            chosen = changed[block]
            shape[block][chosen] = shapes.classify_shapes(excess[chosen], scores.pair_weights(totals[chosen]))
        return {
            "change_at": pa.array(np.array(labels)[cuts], pa.string(), mask=cuts < 0),
            "shape": pa.array(np.array(shapes.SHAPES)[shape], mask=np.isnan(overall["score"])),
        }

    def score(self, labels: list[str]) -> Scored:
        sample = self.distances(typical_rows(len(self.part.totals), len(labels)))
        median = median_word(sample)
        odd = level_odd_periods(sample)  # in place
        typical = typical_gaps(sample)

        overall = self._overall(odd, typical)
        holds_up = Statistics.of(self.part.summary).without_top > overall["score"] / 2
        columns = overall | self._dates_and_shapes(overall, odd, typical, labels)
        columns["few_documents"] = (overall["q"] < LEVEL) & ~holds_up
        return Scored(columns, [period.filled[period.at] for period in odd], median)

    def score_between(self, earlier: range, later: range) -> Columns:
        sides = [slice(earlier.start, earlier.stop), slice(later.start, later.stop)]
        return _as_columns(scores.score_between(self.part.evidence(), sides))
