"""From positions to vectors, by a pretrained model or by the study's own context vectors.

This is the only module that asks which of the two a study has.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from semshift.corpus.files.sources import file_stamps
from semshift.encoders import context
from semshift.encoders.encoder import Encoder, Passage
from semshift.encoders.model import Model, load_model
from semshift.encoders.trust import require_trust, trust
from semshift.index.index import Index
from semshift.methods.arrays import Array
from semshift.progress import Advance, ignore
from semshift.store.cache import Cache
from semshift.store.hashing import fingerprint
from semshift.store.identity import keys_of
from semshift.store.records import Contexts, VectorShard
from semshift.store.revisions import pin_revision, pinned_revision
from semshift.store.vector_shards import StoredVectors

CONTEXT = "context"
_SHOWN_OF_A_REVISION = 7


def passages_of(lines: pd.DataFrame) -> list[Passage]:
    return list(map(Passage, lines["left"], lines["match"], lines["right"]))


class Embedder(ABC):
    needs_contexts: ClassVar[bool]
    """Whether a build must make context vectors for it."""

    def __init__(self, index: Index, *, device: str | None = None, workers: int | None = None) -> None:
        self._index = index
        self._build = index.build
        self._manifest = index.build.manifest
        self._device = device
        self._workers = workers

    @staticmethod
    @abstractmethod
    def adopt(name: str) -> dict[str, Any]:
        """Take the encoder that whoever builds has chosen, and return what the manifest says of it."""

    @property
    @abstractmethod
    def title(self) -> str:
        """What a page calls it."""

    @property
    @abstractmethod
    def citation(self) -> str:
        """What a paper calls it."""

    @property
    @abstractmethod
    def inputs(self) -> list[Any]:
        """All in the build that its vectors depend on, besides the usage."""

    @abstractmethod
    def _load(self) -> Encoder: ...

    @abstractmethod
    def vectors(self, positions: Array, advance: Advance = ignore) -> Array:
        """As the encoder gives them, not yet centred."""

    @cached_property
    def encoder(self) -> Encoder:
        return self._load()

    @property
    def is_loaded(self) -> bool:
        return "encoder" in vars(self)


class ContextEmbedder(Embedder):
    """Its vectors take no time to make, so none is kept."""

    needs_contexts = True

    @staticmethod
    def adopt(name: str) -> dict[str, Any]:
        return {"encoder": name}

    @property
    def title(self) -> str:
        return f"{self.citation} (rougher than a model)"

    @property
    def citation(self) -> str:
        return "the study's context vectors"

    @property
    def inputs(self) -> list[Any]:
        return [self._build.names(Contexts)]

    def _load(self) -> Encoder:
        words = self._index.vocabulary.contexts.tolist()
        return context.ContextEncoder(words, self._build.part(Contexts).vectors)

    def vectors(self, positions: Array, advance: Advance = ignore) -> Array:
        surroundings = self._index.occurrences.around(positions, context.REACH)
        return self.encoder.encode([Passage("", "", "", around) for around in surroundings], advance)


class ModelEmbedder(Embedder):
    """No usage is encoded twice: a build's vectors are in the study, and later ones in the cache."""

    needs_contexts = False

    @staticmethod
    def adopt(name: str) -> dict[str, Any]:
        files = None
        if Path(name).is_dir():
            files = fingerprint(file_stamps([Path(name)]))
            name = str(Path(name).resolve())  # in full, so that the dashboard finds it from anywhere
        trust(name)
        return {"encoder": name, "encoder_files": files}

    @property
    def title(self) -> str:
        return self._manifest.encoder

    @property
    def citation(self) -> str:
        revision = self._manifest.encoder_revision
        if not revision:
            return self.title
        return f"{self.title} (revision {revision[:_SHOWN_OF_A_REVISION]})"

    @property
    def inputs(self) -> list[Any]:
        return [VectorShard.version, self._manifest.encoder, self._manifest.encoder_files]

    def _known_revision(self) -> str | None:
        return self._manifest.encoder_revision or pinned_revision(self._build.folder, self._manifest.encoder)

    @cached_property
    def model(self) -> Model:
        name = self._manifest.encoder
        return Model(name, self._known_revision(), self._manifest.encoder_files, self._device, self._workers)

    def _load(self) -> Encoder:
        model = self.model
        require_trust(model.name)
        encoder = load_model(model)
        if encoder.revision and not model.revision:
            pin_revision(self._build.folder, model.name, encoder.revision)
        return encoder

    @property
    def model_elsewhere(self) -> Model:
        """For another machine, which chooses its own number of cores."""
        return replace(self.model, revision=self.encoder.revision, workers=None)

    @property
    def knows_its_edition(self) -> bool:
        """Without loading the model. If not, this study has no vectors of it."""
        return bool(self._manifest.encoder_files or self._known_revision())

    @cached_property
    def edition(self) -> str:
        """Changes with the model's weights. The model is loaded only if they are not known yet."""
        weights = self._manifest.encoder_files or self._known_revision() or self.encoder.revision
        return fingerprint(self.inputs, weights)

    @cached_property
    def _stored(self) -> StoredVectors:
        shards = [self._build.read(VectorShard, name) for name in self._build.names(VectorShard)]
        return StoredVectors(shards, self.edition)

    @cached_property
    def _cache(self) -> Cache:
        return Cache(self._build.folder, self.edition)

    def cached(self, keys: Sequence[str]) -> dict[str, Array]:
        """Those of these usages that were encoded after a build, with their vectors."""
        values = {key: self._cache.get(key) for key in keys}
        return {key: np.frombuffer(value, np.float32) for key, value in values.items() if value}

    def vectors(self, positions: Array, advance: Advance = ignore) -> Array:
        usages = self._index.locator.usages(positions)
        keys = np.array(keys_of(usages), object)
        in_study = self._stored.holds(usages)
        found = self.cached(keys[~in_study].tolist())
        if in_study.any():
            found.update(zip(keys[in_study], self._stored.vectors(usages[in_study]), strict=True))

        new = {key: position for key, position in zip(keys, positions, strict=True) if key not in found}
        advance(len(keys) - len(new))
        if new:
            passages = passages_of(self._index.quoter.sentences(np.array(list(new.values()))))
            encoded = dict(zip(new, self.encoder.encode(passages, advance), strict=True))
            self._cache.set_many({key: vector.tobytes() for key, vector in encoded.items()})
            found.update(encoded)
        return np.array([found[key] for key in keys])


def embedder_for(name: str | None) -> type[Embedder]:
    """`name` is that of `--encoder`."""
    return ContextEmbedder if name == CONTEXT else ModelEmbedder
