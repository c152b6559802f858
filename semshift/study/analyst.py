"""Working out a word's usages: sampling, encoding, transport. Results go to the cache."""

import zlib
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import combinations, pairwise

import numpy as np

import semshift
from semshift.encoders.encoder import CENTRE_SAMPLE, CONTEXT, centred, find_centre
from semshift.errors import TooLittleDataError
from semshift.methods.arrays import Array
from semshift.methods.clustering.layout import tsne
from semshift.methods.positions import uses_by_document
from semshift.methods.usage import sus
from semshift.methods.usage.sampling import spread_sample, stable_random
from semshift.methods.usage.senses import propose_senses
from semshift.progress import Advance, ignore
from semshift.store.cache import Cache
from semshift.store.folder import fingerprint
from semshift.store.published import Published
from semshift.store.records import Centre, Contexts, Documents, Lexicon, Usages
from semshift.study.encoding import Encoding
from semshift.study.quoting import Quoter
from semshift.study.texts import Texts

FEWEST_USAGES = 5
MOST_SEARCHED = 3000
_SEARCH_BATCH = 60


def analyse_usages(samples: dict[int, tuple[Array, Array]], periods: int, seed: int) -> Usages:
    """From each period's positions and vectors to all that is stored about a word."""
    present, vectors = (
        list(samples),
        {period: sample[1].astype(np.float32) for period, sample in samples.items()},
    )
    period = np.repeat(present, [len(own) for own in vectors.values()])
    pairs = list(dict.fromkeys([*pairwise(present), (present[0], present[-1])]))
    cells, masses, scores = [], [], np.full((len(pairs), len(period)), np.nan, np.float32)
    for index, (a, b) in enumerate(pairs):
        shift = sus.shift_between(vectors[a], vectors[b])
        old, new = np.nonzero(shift.plan)
        cells.append(np.column_stack([np.full(len(old), index), old, new]))
        masses.append(shift.plan[old, new])
        scores[index, period == a], scores[index, period == b] = shift.old, shift.new
    distances = np.full((periods, periods), np.nan, np.float32)
    distances[present, present] = 0
    for a, b in combinations(present, 2):
        distances[a, b] = distances[b, a] = sus.excess_cost(vectors[a], vectors[b])
    stacked = np.concatenate(list(vectors.values()))
    return Usages(
        positions=np.concatenate([positions for positions, _ in samples.values()]),
        period=period.astype(np.int16),
        vectors=stacked.astype(np.float16),
        layout=tsne(stacked, seed=seed),
        group=propose_senses(stacked, seed).astype(np.int8),
        pairs=np.array(pairs),
        cells=np.concatenate(cells).astype(np.int32),
        masses=np.concatenate(masses),
        sus=scores,
        distances=distances,
        scores=np.array(list(sus.word_scores(vectors[present[0]], vectors[present[-1]]).values())),
    )


class Analyst:
    def __init__(self, published: Published, texts: Texts, quoter: Quoter) -> None:
        self._published, self._texts, self._settings = published, texts, published.settings
        manifest = published.manifest
        basis = manifest.parts[(Contexts if manifest.encoder == CONTEXT else Lexicon).kind()]
        days = manifest.parts[Documents.kind()]
        model = manifest.encoder, manifest.encoder_files
        self.key = fingerprint(
            semshift.__version__, basis, days, model, self._settings.pick("sample", "seed")
        )
        """All that a word's usage analysis depends on. Builds that share it share their results."""
        self.cache = Cache(published.folder.cache, self.key)
        self.encoding = Encoding(published, texts, quoter)
        self.sizes = lru_cache(maxsize=1024)(self._sizes)

    def _sizes(self, number: int) -> dict[int, int]:
        """How many usages are sampled from each period that has enough."""
        documents, uses = uses_by_document(self._texts.positions(number), self._texts.stream.offsets)
        counts = self._texts.by_period(documents, uses * (self._texts.documents.original[documents] < 0))
        return {
            period: min(int(count), self._settings.sample)
            for period, count in enumerate(counts)
            if count >= FEWEST_USAGES
        }

    def check(self, number: int, pair: Sequence[int] = ()) -> None:
        self._published.require_texts()
        sizes, labels = self.sizes(number), self._texts.labels
        if len(sizes) < 2 or not set(pair) <= set(sizes):
            lacking = " and in ".join(labels[period] for period in pair if period not in sizes)
            remedy = (
                f"Choose two of {', '.join(labels[p] for p in sizes)}."
                if len(sizes) > 1
                else "Wider periods or more texts may help."
            )
            raise TooLittleDataError(
                f"“{self._word(number)}” has fewer than {FEWEST_USAGES} usages in "
                f"{lacking if len(sizes) > 1 else 'every period but one, at most'}, too few to compare. "
                f"{remedy}"
            )

    def _word(self, number: int) -> str:
        return self._texts.words(np.array([number]))[0]

    def _key(self, number: int, pair: Sequence[int]) -> str:
        return f"usages/{number}" + "".join(
            f"/{period}" for period in sorted(pair) if len(self.sizes(number)) > 2
        )

    def is_stored(self, number: int, pair: Sequence[int] = ()) -> bool:
        return self._word(number) in self._published.manifest.usages or any(
            self._key(number, own) in self.cache for own in ((), pair)
        )

    def stored(self, number: int, pair: Sequence[int] = ()) -> Usages | None:
        """The analysis over all periods if there is one; or else that of the pair alone."""
        if name := self._published.manifest.usages.get(self._word(number)):
            return self._published.read(Usages, name)
        whole = self.cache.record(Usages, self._key(number, ()))
        return whole or (self.cache.record(Usages, self._key(number, pair)) if pair else None)

    @property
    def is_ready(self) -> bool:
        """Whether encoding would start at once."""
        return self.encoding.is_loaded and (self._published.has(Centre) or "centre" in self.cache)

    def _draw(self, uses: Array, size: int) -> Array:
        """A use's lots come from its own document, so more texts displace few of those drawn before."""
        texts, documents = self._texts, self._texts.document_of(uses)
        offsets = uses - texts.stream.offsets[documents]
        keys = (
            texts.documents.days[documents, 0],
            texts.documents.tokens[documents],
            offsets,
            self._settings.seed,
        )
        return uses[spread_sample(documents, size, stable_random(*keys, 0), stable_random(*keys, 1))]

    def positions(self, number: int, period: int) -> Array:
        """The word's sample from one period."""
        return self._draw(self._texts.uses(number, period, repeats=False), self._settings.sample)

    @cached_property
    def centre_positions(self) -> Array:
        """One usage each of many words, so that the centre does not depend on what was asked for."""
        lexicon = self._published.part(Lexicon)
        numbers = lexicon.numbers[: len(lexicon.known)]
        keys = np.array([zlib.crc32(word.encode()) for word in self._texts.words(numbers)])
        chosen = numbers[np.argsort(stable_random(keys, self._settings.seed))[:CENTRE_SAMPLE]]
        each = -(-CENTRE_SAMPLE // len(chosen))
        return np.concatenate([self._draw(self._texts.uses(number), each) for number in chosen])[
            :CENTRE_SAMPLE
        ]

    def centre(self, advance: Advance = ignore) -> Centre:
        if self._published.has(Centre):
            return self._published.part(Centre)
        if not (centre := self.cache.record(Centre, "centre")):
            centre = find_centre(self.encoding.vectors(self.centre_positions, advance))
            self.cache.set_record("centre", centre)
        return centre

    def unencoded(self, number: int, pair: Sequence[int] = ()) -> list[int]:
        return [
            period for period in pair or self.sizes(number) if f"vectors/{number}/{period}" not in self.cache
        ]

    def sample(self, number: int, period: int, advance: Advance = ignore) -> tuple[Array, Array]:
        """The positions and vectors of the word's sample from one period."""
        key = f"vectors/{number}/{period}"
        if not (found := self.cache.arrays(key)):
            positions = self.positions(number, period)
            found = {
                "positions": positions,
                "vectors": centred(self.encoding.vectors(positions, advance), self.centre()),
            }
            self.cache.set_arrays(key, **found)
        return found["positions"], found["vectors"]

    def compute(self, number: int, pair: Sequence[int] = (), advance: Advance = ignore) -> Usages:
        self.check(number, pair)
        samples = {
            period: self.sample(number, period, advance) for period in sorted(pair or self.sizes(number))
        }
        return analyse_usages(samples, len(self._texts.labels), self._settings.seed)

    def analyse(self, number: int, pair: Sequence[int] = (), advance: Advance = ignore) -> Usages:
        """The stored analysis, or else a new one, which is kept."""
        if not (usages := self.stored(number, pair)):
            usages = self.compute(number, pair, advance)
            self.cache.set_record(self._key(number, pair), usages)
            self.cache.set_json("compared", True)
            if self._key(number, pair) == self._key(number, ()):
                with self.cache.editing("scores", {}) as scores:
                    scores[self._word(number)] = usages.scores.tolist()
        return usages

    @cached_property
    def _built_scores(self) -> dict[str, list[float]]:
        return {
            word: self._published.folder.read(Usages, name).scores.tolist()
            for word, name in self._published.manifest.usages.items()
        }

    def scores(self) -> dict[str, list[float]]:
        """The word-level scores of every word analysed so far."""
        return self.cache.json("scores", {}) | self._built_scores

    def is_searched(self, position: int | None) -> bool:
        return f"earliest/{position}" in self.cache

    def search_space(self, position: int) -> tuple[Array, int]:
        """The usages to try, earliest first, and how many there are up to this one."""
        uses = self._texts.uses(int(self._texts.stream.tokens[position]))
        earlier = uses[: int(np.flatnonzero(uses == position)[0])]
        return earlier[np.linspace(0, len(earlier) - 1, min(len(earlier), MOST_SEARCHED)).astype(int)], len(
            earlier
        )

    def earliest(self, position: int, advance: Advance = ignore) -> dict[str, list[float]]:
        """Find the first usages that are as like this one as the nearest tenth of its own period."""
        if not (found := self.cache.json(f"earliest/{position}")):
            period = int(self._texts.documents.period[self._texts.document_of(np.array([position]))[0]])
            own, peers = self.sample(int(self._texts.stream.tokens[position]), period)
            target = centred(self.encoding.vectors(np.array([position])), self.centre())[0].astype(np.float32)
            bar = np.quantile(peers[own != position] @ target, 0.9)
            found, candidates = {"positions": [], "similarity": []}, self.search_space(position)[0]
            for start in range(0, len(candidates), _SEARCH_BATCH):
                batch = candidates[start : start + _SEARCH_BATCH]
                likeness = centred(self.encoding.vectors(batch, advance), self.centre()) @ target
                if len(hits := np.flatnonzero(likeness >= bar)[:5]):
                    found = {"positions": batch[hits].tolist(), "similarity": likeness[hits].tolist()}
                    break
            self.cache.set_json(f"earliest/{position}", found)
        return found
