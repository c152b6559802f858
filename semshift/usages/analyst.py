"""A word's usages on request: from the study if its build analysed them, or else worked out and cached."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from semshift.index.index import Index
from semshift.methods.arrays import Array
from semshift.progress import Advance, ignore
from semshift.store.cache import Cache
from semshift.store.hashing import fingerprint
from semshift.store.records import Centre, Documents, Lexicon, Usages
from semshift.usages.analysis import Sample, analyse_usages
from semshift.usages.centring import centred, find_centre
from semshift.usages.embedding import Embedder, embedder_for
from semshift.usages.sampling import Sampler


def analysis_inputs(index: Index, embedder: Embedder) -> list[Any]:
    """All that a word's analysis depends on, besides the word and the model's revision."""
    build = index.build
    corpus = [build.names(Lexicon), build.names(Documents)]
    return [Centre.version, corpus, embedder.inputs, build.settings.pick("sample", "seed")]


class Analyst:
    """A `pair` is two periods, or empty for all that have enough usages."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self._build = index.build
        self.sampler = Sampler(index)
        # A GPU that the build had may not be here.
        device = "cpu" if self._build.settings.device == "cpu" else None
        self.embedder = embedder_for(self._build.manifest.encoder)(index, device=device)
        # Builds with the same inputs share their results.
        scope = fingerprint(Usages.version, analysis_inputs(index, self.embedder))
        self.cache = Cache(self._build.folder, scope)

    # What is there already

    def _key(self, number: int, pair: Sequence[int] = ()) -> str:
        if not pair or len(self.sampler.sizes(number)) <= len(pair):
            return f"usages/{number}"
        return f"usages/{number}/{min(pair)}/{max(pair)}"

    def _part_name(self, number: int) -> str | None:
        return self._build.manifest.usages.get(self.index.words.word(number))

    def is_stored(self, number: int, pair: Sequence[int] = ()) -> bool:
        if self._part_name(number):
            return True
        return self._key(number) in self.cache or self._key(number, pair) in self.cache

    def _stored(self, number: int, pair: Sequence[int]) -> Usages | None:
        """The analysis over all periods if there is one; or else that of the pair alone."""
        if name := self._part_name(number):
            return self._build.read(Usages, name)
        whole = self.cache.record(Usages, self._key(number))
        return whole or self.cache.record(Usages, self._key(number, pair))

    @cached_property
    def _built_scores(self) -> dict[str, list[float]]:
        return {
            word: self._build.read_afresh(Usages, name).scores.tolist()
            for word, name in self._build.manifest.usages.items()
        }

    def scores(self) -> dict[str, list[float]]:
        """The word-level scores of every word that has been analysed over all periods."""
        return self.cache.json("scores", {}) | self._built_scores

    @property
    def has_compared(self) -> bool:
        """Whether any word's usages have been, if only between two periods."""
        return bool(self._build.manifest.usages) or "compared" in self.cache

    def unread(self, number: int, pair: Sequence[int] = ()) -> list[int]:
        """The periods whose samples have no vectors yet."""
        periods = pair or self.sampler.sizes(number)
        return [period for period in periods if f"vectors/{number}/{period}" not in self.cache]

    @property
    def is_ready(self) -> bool:
        """Whether encoding would start at once."""
        return self.embedder.is_loaded and (self._build.has(Centre) or "centre" in self.cache)

    # Working it out

    def centre(self, advance: Advance = ignore) -> Centre:
        if self._build.has(Centre):
            return self._build.part(Centre)
        centre = self.cache.record(Centre, "centre")
        if not centre:
            centre = find_centre(self.embedder.vectors(self.sampler.centre_positions, advance))
            self.cache.set_record("centre", centre)
        return centre

    def vectors(self, positions: Array, advance: Advance = ignore) -> Array:
        """Centred, and of unit length."""
        return centred(self.embedder.vectors(positions, advance), self.centre())

    def sample(self, number: int, period: int, advance: Advance = ignore) -> Sample:
        key = f"vectors/{number}/{period}"
        if found := self.cache.arrays(key):
            return Sample(**found)
        positions = self.sampler.positions(number, period)
        sample = Sample(positions, self.vectors(positions, advance))
        self.cache.set_arrays(key, sample._asdict())
        return sample

    def analyse(self, number: int, pair: Sequence[int] = (), advance: Advance = ignore) -> Usages:
        """The stored analysis, or else a new one, which is kept."""
        if usages := self._stored(number, pair):
            return usages
        self.sampler.check(number, pair)
        periods = sorted(pair or self.sampler.sizes(number))
        samples = {period: self.sample(number, period, advance) for period in periods}
        usages = analyse_usages(samples, len(self.index.calendar.labels), self._build.settings.seed)

        key = self._key(number, pair)
        self.cache.set_record(key, usages)
        self.cache.set_json("compared", True)
        if key == self._key(number):
            with self.cache.editing("scores", {}) as scores:
                scores[self.index.words.word(number)] = usages.scores.tolist()
        return usages
