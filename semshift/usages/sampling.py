"""Choosing the usages that are read."""

import math
import zlib
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from semshift.errors import TooLittleDataError
from semshift.index.index import Index
from semshift.methods.arrays import Array
from semshift.methods.usage.sampling import spread_sample, stable_random

FEWEST_USAGES = 5
CENTRE_SAMPLE = 500


class Sampler:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._settings = index.build.settings
        self.sizes = lru_cache(maxsize=1024)(self._sizes)

    def _sizes(self, number: int) -> dict[int, int]:
        """How many of the word's usages are sampled from each period that has enough."""
        occurrences = self._index.occurrences
        documents, uses = occurrences.holders(occurrences.positions(number))
        originals = self._index.documents.part.original[documents] < 0
        counts = self._index.documents.by_period(documents[originals], uses[originals])
        return {
            period: min(count, self._settings.sample)
            for period, count in enumerate(counts.tolist())
            if count >= FEWEST_USAGES
        }

    def check(self, number: int, pair: Sequence[int] = ()) -> None:
        """Raise unless the word can be compared between these periods, or else between some two."""
        self._index.build.require_texts()
        sizes = self.sizes(number)
        labels = self._index.calendar.labels
        lacking = [labels[period] for period in pair if period not in sizes]
        if len(sizes) < 2:
            where = "every period but one, at most"
            remedy = "Wider periods or more texts may help."
        elif lacking:
            where = " and in ".join(lacking)
            remedy = f"Choose two of {', '.join(labels[period] for period in sizes)}."
        else:
            return
        word = self._index.words.word(number)
        raise TooLittleDataError(
            f"“{word}” has fewer than {FEWEST_USAGES} usages in {where}, too few to compare. {remedy}"
        )

    def _draw(self, positions: Array, size: int) -> Array:
        """A use's chance comes from its document alone, so more texts displace few of those drawn before."""
        part = self._index.documents.part
        documents = self._index.occurrences.document_of(positions)
        offsets = positions - self._index.occurrences.stream.offsets[documents]
        keys = (part.first_day[documents], part.tokens[documents], offsets, self._settings.seed)
        within = stable_random(*keys, 0)
        among = stable_random(*keys, 1)
        return positions[spread_sample(documents, size, within, among)]

    def positions(self, number: int, period: int) -> Array:
        """The word's sample from one period."""
        uses = self._index.occurrences.by_date(number, period, duplicates=False)
        return self._draw(uses, self._settings.sample)

    @cached_property
    def centre_positions(self) -> Array:
        """One usage each of many words, so that the centre does not depend on what was asked for."""
        numbers = self._index.vocabulary.lexicon.analysed
        spellings = np.array([zlib.crc32(word.encode()) for word in self._index.words.spell(numbers)])
        shuffled = numbers[np.argsort(stable_random(spellings, self._settings.seed))]
        chosen = shuffled[:CENTRE_SAMPLE]
        each = math.ceil(CENTRE_SAMPLE / len(chosen))
        samples = [self._draw(self._index.occurrences.by_date(number), each) for number in chosen]
        return np.concatenate(samples)[:CENTRE_SAMPLE]
