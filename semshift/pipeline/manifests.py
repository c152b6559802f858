"""Writing down what a build made, and from what."""

from importlib import metadata
from pathlib import Path
from typing import Any

import semshift
from semshift.corpus.collection import Collection
from semshift.corpus.files.sources import file_stamps
from semshift.corpus.time.dates import Interval, label_of
from semshift.encoders.encoder import CONTEXT, default_encoder
from semshift.pipeline.phases import Prepared
from semshift.pipeline.run import Run
from semshift.store.folder import fingerprint
from semshift.store.manifest import Manifest, Period
from semshift.store.parts import Record
from semshift.store.records import Batch, Shard

_LIBRARIES = ("numpy", "scipy", "numba", "openTSNE", "scikit-learn", "POT", "torch", "transformers")


def describe(
    run: Run, collection: Collection, periods: list[Interval], language: str, tokenizer: str, **more: Any
) -> Manifest:
    encoder = run.settings.encoder or default_encoder(language)
    in_folder = encoder != CONTEXT and Path(encoder).is_dir()
    fields = {
        "corpus": collection.name,
        "settings": run.settings.model_dump(mode="json", exclude={"scheduler", "workers"}),
        "language": language,
        "tokenizer": tokenizer,
        "periods": [Period(label=label_of(period), **period._asdict()) for period in periods],
        "reading": collection.how_read(),
        "versions": {"semshift": semshift.__version__}
        | {name: metadata.version(name) for name in _LIBRARIES},
        # A folder is recorded in full, so that the dashboard finds it from anywhere.
        "encoder": str(Path(encoder).resolve()) if in_folder else encoder,
        "encoder_files": fingerprint(file_stamps([Path(encoder)])) if in_folder else None,
        "parts": {},
    }
    return Manifest.model_validate(fields | more)


def with_parts(manifest: Manifest, *records: Record | None) -> Manifest:
    parts = dict(manifest.parts)
    for record in filter(None, records):
        parts[record.kind()] = [*parts.get(record.kind(), []), record.name]
    return manifest.model_copy(update={"parts": parts})


def prepared_manifest(run: Run, collection: Collection, prepared: Prepared) -> Manifest:
    speller, dating = prepared.reading.speller, prepared.dating
    catalogue, timeline = prepared.reading.catalogue, prepared.timeline
    batches, shards = catalogue.names.T.tolist()
    rules = ", ".join(f"{rule} ({count:,})" for rule, count in dating.rules.items())
    manifest = describe(
        run,
        collection,
        dating.periods,
        speller.language,
        speller.tokenizer,
        reading=prepared.reading.how | {"dates": rules},
        notices=prepared.reading.notices,
        parts={Batch.kind(): batches, Shard.kind(): shards},
    )
    return with_parts(
        manifest, catalogue, timeline.stream, timeline.placement, prepared.word_index, prepared.documents
    )
