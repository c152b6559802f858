"""Writing down what a build made, and from what."""

from importlib import metadata

from semshift.corpus.collection import Collection
from semshift.corpus.time.dates import label_of
from semshift.corpus.time.intervals import Interval
from semshift.encoders.encoder import default_encoder
from semshift.pipeline.phases import Prepared
from semshift.settings import Settings
from semshift.store.manifest import Manifest, Period
from semshift.store.records import Batch, TokenShard
from semshift.version import VERSION

_LIBRARIES = ("numpy", "scipy", "numba", "openTSNE", "scikit-learn", "POT", "torch", "transformers")


def new_manifest(
    settings: Settings, collection: Collection, periods: list[Interval], *, language: str, tokenizer: str
) -> Manifest:
    """With no parts yet."""
    libraries = {name: metadata.version(name) for name in _LIBRARIES}
    return Manifest(
        corpus=collection.name,
        settings=settings.model_dump(mode="json", exclude={"scheduler", "workers"}),
        language=language,
        tokenizer=tokenizer,
        periods=[Period(label=label_of(period), start=period.start, stop=period.stop) for period in periods],
        reading=collection.how_read(),
        versions={"semshift": VERSION} | libraries,
        encoder=settings.encoder or default_encoder(language),
    )


def prepared_manifest(settings: Settings, collection: Collection, prepared: Prepared) -> Manifest:
    reading = prepared.reading
    catalogue = reading.catalogue
    rules = ", ".join(f"{rule} ({count:,})" for rule, count in prepared.dating.rules.items())
    manifest = new_manifest(
        settings,
        collection,
        prepared.dating.periods,
        language=reading.speller.language,
        tokenizer=reading.speller.tokenizer,
    )
    manifest = manifest.changed(
        reading=reading.how | {"dates": rules},
        notices=reading.notices,
        parts={
            Batch.kind(): catalogue.batch_names.tolist(),
            TokenShard.kind(): catalogue.shard_names.tolist(),
        },
    )
    corpus = prepared.corpus
    return manifest.with_parts(
        catalogue, corpus.stream, corpus.placement, prepared.positions, prepared.documents
    )
