"""Stage: tokenise a batch of texts into a shard. A text that the last build tokenised is copied."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from semshift.corpus.tokens.phrases import join_phrases
from semshift.corpus.tokens.spelling import SPELLING_SETTINGS, Speller
from semshift.corpus.tokens.tagged import Tokenised, spliced
from semshift.corpus.tokens.tokenizers import tokenise
from semshift.methods.arrays import Array, bounds_of, run_holding
from semshift.store.build import last_build
from semshift.store.folder import StudyFolder
from semshift.store.hashing import digest, fingerprint, text_hashes
from semshift.store.records import Batch, EarlierTokens, TokenShard

_NO_HASHES = np.zeros(0, np.uint64)


def list_earlier_tokens(folder: StudyFolder) -> EarlierTokens:
    last = last_build(folder)
    names = list(filter(folder.holds, last.names(TokenShard))) if last else []

    def compute() -> EarlierTokens:
        by_shard = [folder.read(TokenShard, name).hashes for name in names]
        hashes = np.concatenate([_NO_HASHES, *by_shard])
        order = np.argsort(hashes, kind="stable")
        edges = bounds_of([len(shard) for shard in by_shard])
        shard = run_holding(order, edges)
        return EarlierTokens(hashes[order], shard, order - edges[shard], np.array(names, str))

    return folder.stage(EarlierTokens, names, compute)


@dataclass(frozen=True)
class Tokeniser:
    folder: StudyFolder
    speller: Speller
    earlier: EarlierTokens
    workers: int
    """Processes for a segmenter."""

    @property
    def _recipe(self) -> str:
        """All that a text's tokens depend on."""
        settings = self.speller.settings
        phrasing = None
        if settings.phrases:
            phrasing = [settings.pick("phrases", *SPELLING_SETTINGS), self.speller.language]
        return fingerprint(TokenShard.version, self.speller.tokenizer, phrasing)

    def _with_phrases(self, texts: pa.Array, tokens: Tokenised) -> Tokenised:
        if self.speller.settings.phrases:
            return join_phrases(texts, tokens, self.speller)
        return tokens

    def _afresh(self, texts: pa.Array) -> Tokenised:
        return self._with_phrases(texts, tokenise(texts, self.speller.tokenizer, self.workers))

    def _earlier_shard(self, index: int) -> Tokenised:
        contents = self.folder.read(TokenShard, str(self.earlier.shard_names[index])).contents()
        return Tokenised(**{name: contents[name] for name in Tokenised._fields})

    def _reusing(self, texts: pa.Array, hashes: Array) -> Tokenised:
        earlier = self.earlier
        places = np.searchsorted(earlier.hashes, hashes)
        is_known = np.searchsorted(earlier.hashes, hashes, side="right") > places
        if not is_known.any():
            return self._afresh(texts)

        # Each text comes from one of the sources, and is some document in it.
        source = np.zeros(len(texts), np.int64)
        document = np.zeros(len(texts), np.int64)
        sources = []
        if not is_known.all():
            new = texts.filter(~is_known)
            sources.append(self._afresh(new))
            document[~is_known] = np.arange(len(new))
        known = places[is_known]
        shards, shard_of_text = np.unique(earlier.shard[known], return_inverse=True)
        source[is_known] = len(sources) + shard_of_text
        document[is_known] = earlier.document[known]
        sources += [self._earlier_shard(shard) for shard in shards]
        return spliced(sources, np.column_stack([source, document]))

    def tokenise(self, batch: Batch) -> str:
        """Return the name of the batch's shard."""

        def compute() -> TokenShard:
            texts = batch.texts["text"].chunk(0)
            hashes = text_hashes(texts) ^ np.uint64(int(self._recipe[:16], 16))
            return TokenShard(**self._reusing(texts, hashes)._asdict(), hashes=hashes)

        return self.folder.stage(TokenShard, [batch.name, self._recipe], compute).name

    def adopt(self, batch: Batch, given: Tokenised) -> str:
        """Likewise, for a batch whose file gave its tokens."""

        def compute() -> TokenShard:
            tokens = self._with_phrases(batch.texts["text"].chunk(0), given)
            return TokenShard(**tokens._asdict(), hashes=_NO_HASHES)

        inputs = [batch.name, self._recipe, digest(given.forms, given.tokens, given.starts)]
        return self.folder.stage(TokenShard, inputs, compute).name
