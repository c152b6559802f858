"""A pretrained model, named so that any process or machine can load it."""

from dataclasses import dataclass
from functools import lru_cache

from semshift.encoders.encoder import Encoder


@dataclass(frozen=True)
class Model:
    name: str
    """On the hub, or a folder."""
    revision: str | None = None
    files: str | None = None
    """For a folder: changes with its files, so that they are loaded again."""
    device: str | None = None
    workers: int | None = None


@lru_cache(maxsize=1)
def load_model(model: Model) -> Encoder:
    """The last one is kept, for the next task of a cluster's worker and the next study of a server."""
    from semshift.encoders.transformer import TransformerEncoder  # torch takes seconds to import

    return TransformerEncoder(model.name, revision=model.revision, device=model.device, workers=model.workers)
