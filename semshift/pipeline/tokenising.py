"""Stage: tokenise a batch of texts into a shard. A text that the last build tokenised is copied."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa
import xxhash

import semshift
from semshift.corpus.tokens.phrases import join_phrases
from semshift.corpus.tokens.spelling import SPELLING_SETTINGS, Speller
from semshift.corpus.tokens.tagged import Tokenised, spliced
from semshift.corpus.tokens.tokenizers import tokenise
from semshift.errors import SemshiftError
from semshift.methods.arrays import Array
from semshift.store.folder import StudyFolder, digest, fingerprint
from semshift.store.records import Batch, Earlier, Shard


def list_earlier(folder: StudyFolder) -> Earlier:
    names: list[str] = []
    with suppress(SemshiftError):
        names = [name for name in folder.manifest().parts.get(Shard.kind(), []) if folder.holds(Shard, name)]

    def compute() -> Earlier:
        each = [folder.read(Shard, name).hashes for name in names]
        hashes = np.concatenate([np.zeros(0, np.uint64), *each])
        places = [
            np.column_stack([np.full(len(own), at), np.arange(len(own))]) for at, own in enumerate(each)
        ]
        order = np.argsort(hashes, kind="stable")
        return Earlier(
            hashes[order], np.concatenate([np.zeros((0, 2), np.int64), *places])[order], np.array(names, str)
        )

    return folder.stage(Earlier, names, compute)


def _tokens_of(shard: Shard) -> Tokenised:
    return Tokenised(*(getattr(shard, name) for name in Tokenised._fields))


@dataclass(frozen=True)
class Tokeniser:
    folder: StudyFolder
    speller: Speller
    earlier: Earlier
    workers: int
    """Processes for a segmenter."""

    @property
    def _recipe(self) -> str:
        settings = self.speller.settings
        phrasing = settings.phrases and [settings.pick("phrases", *SPELLING_SETTINGS), self.speller.language]
        return fingerprint(semshift.__version__, self.speller.tokenizer, phrasing)

    def _phrased(self, texts: pa.Array, found: Tokenised) -> Tokenised:
        return join_phrases(texts, found, self.speller) if self.speller.settings.phrases else found

    def _hashes(self, texts: pa.Array) -> Array:
        _, edges, utf8 = texts.buffers()
        view, seed = memoryview(utf8), int(self._recipe[:16], 16)
        spans = pairwise(np.frombuffer(edges, np.int64, len(texts) + 1).tolist())
        return np.array([xxhash.xxh3_64_intdigest(view[a:b], seed) for a, b in spans], np.uint64)

    def _compute(self, texts: pa.Array) -> Shard:
        hashes, earlier = self._hashes(texts), self.earlier
        at = np.searchsorted(earlier.hashes, hashes)
        known = np.searchsorted(earlier.hashes, hashes, side="right") > at
        sources, places = [], np.zeros((len(texts), 2), np.int64)
        if not known.all():
            new = texts.filter(~known) if known.any() else texts
            sources.append(self._phrased(new, tokenise(new, self.speller.tokenizer, self.workers)))
            places[~known, 1] = np.arange(len(new))
        if not known.any():
            return Shard(*sources[0], hashes)
        shards, which = np.unique(earlier.places[at[known], 0], return_inverse=True)
        places[known] = np.column_stack([len(sources) + which, earlier.places[at[known], 1]])
        sources += [_tokens_of(self.folder.read(Shard, str(earlier.shards[shard]))) for shard in shards]
        return Shard(*spliced(sources, places), hashes)

    def __call__(self, batch: Batch | tuple[Batch, Shard]) -> tuple[str, str]:
        """Return the names of a batch and of its shard, which annotated texts already have."""
        if isinstance(batch, tuple):
            return batch[0].name, batch[1].name
        texts = batch.texts["text"].chunk(0)
        return batch.name, self.folder.stage(
            Shard, [batch.name, self._recipe], lambda: self._compute(texts)
        ).name

    def annotated(self, batch: Batch, given: Tokenised) -> Shard:
        key = [batch.name, self._recipe, digest(given.forms, given.tokens, given.starts)]
        texts = batch.texts["text"].chunk(0)
        return self.folder.stage(
            Shard, key, lambda: Shard(*self._phrased(texts, given), np.zeros(0, np.uint64))
        )
