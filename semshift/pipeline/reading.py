"""Stage: read the corpus in batches, and have each tokenised."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semshift.corpus.collection import Collection
from semshift.corpus.document import Document
from semshift.corpus.tokens.scanner import GAP
from semshift.corpus.tokens.spelling import SPELLING_SETTINGS, Speller
from semshift.corpus.tokens.tagged import NO_TOKENS, join_tagged
from semshift.corpus.tokens.tokenizers import default_tokenizer, detect_language
from semshift.errors import SemshiftError
from semshift.methods.arrays import Array, bounds_of
from semshift.pipeline.budget import check_room_to_read
from semshift.pipeline.dating import stop_if_mostly_unreadable
from semshift.pipeline.run import Run
from semshift.pipeline.tokenising import Tokeniser, list_earlier
from semshift.progress import Advance
from semshift.settings import READING_SETTINGS
from semshift.store.folder import digest
from semshift.store.records import Batch, Catalogue, Shard

SHARD_CHARACTERS = 8_000_000
SHARD_DOCUMENTS = 50_000


@dataclass(frozen=True)
class Reading:
    catalogue: Catalogue
    speller: Speller
    how: dict[str, str]
    notices: list[str]


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size, tagged = 0, False
    for document in documents:
        if size and document.text and bool(document.tagged) != tagged:  # a shard is of one kind
            yield batch
            batch, size = [], 0
        tagged = bool(document.tagged) if document.text else tagged
        batch.append(document)
        size += len(document.text)
        if size >= SHARD_CHARACTERS // (4 if tagged else 1) or len(batch) == SHARD_DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _strings(values: list[str] | list[str | None]) -> pa.Array:
    try:
        return pa.array(values, pa.large_string())
    except UnicodeEncodeError:  # half an emoji, as cut-off tweets have
        return _strings([value and value.encode(errors="replace").decode() for value in values])


def _stored(tokeniser: Tokeniser, documents: list[Document]) -> Batch | tuple[Batch, Shard]:
    texts = pa.table({"text": _strings([document.text for document in documents])})
    batch = tokeniser.folder.stage(Batch, digest(texts), lambda: Batch(texts))
    if not any(document.tagged for document in documents):
        return batch
    return batch, tokeniser.annotated(
        batch, join_tagged([document.tagged or NO_TOKENS for document in documents])
    )


def _token_counts(shard: Shard) -> Array:
    is_gap = np.asarray(pc.equal(shard.forms["form"], GAP), bool)
    return np.diff(bounds_of(~is_gap[shard.tokens])[shard.offsets] if is_gap.any() else shard.offsets)


def _sample(batch: list[Document]) -> str:
    batch = [document for document in batch if document.text]
    chosen = batch[:: len(batch) // 200 + 1]
    return " ".join(document.text[: 100_000 // len(chosen)] for document in chosen)


def _open(run: Run, collection: Collection, advance: Advance) -> tuple[Speller, Iterator[list[Document]]]:
    """Read far enough to know the language; return that, and all the batches."""
    settings, batches, opening = run.settings, _batches(collection.documents(advance)), []
    for batch in batches:
        opening.append(batch)
        if any(document.text for document in batch):
            break
    if not opening:
        raise SemshiftError(f"{collection.name} holds no documents. Check that it is the right file.")
    language = settings.language or detect_language(_sample(opening[-1]))
    given = any(document.tagged for document in opening[-1])
    tokenizer = settings.tokenizer or (
        "words" if given else default_tokenizer(language, spaced="letters" if settings.preset else "words")
    )
    return Speller(settings, tokenizer, language), chain(opening, batches)


def _read(run: Run, collection: Collection) -> Catalogue:
    catalogues, metadata, ordinal = [], [], count(1)

    def noted(batch: list[Document]) -> list[Document]:
        columns = {
            name: [getattr(document, name) for document in batch]
            for name in ("id", "date", "origin", "fault")
        }
        columns["id"] = [given or str(number) for given, number in zip(columns["id"], ordinal, strict=False)]
        unwanted = pa.array([document.unwanted for document in batch])
        catalogues.append(
            pa.table({name: _strings(values) for name, values in columns.items()} | {"unwanted": unwanted})
        )
        if len(catalogues) == 2:
            stop_if_mostly_unreadable(catalogues[0])
        fields = dict.fromkeys(chain(["_"], *(document.metadata for document in batch)))
        metadata.append(pa.table({name: _strings([d.metadata.get(name) for d in batch]) for name in fields}))
        return batch

    size = sum(source.size for source in collection.sources)
    check_room_to_read(run.folder, collection)
    with run.reporter.step("Reading and tokenising", size or None) as advance:
        speller, batches = _open(run, collection, advance)
        processes = 1 if run.settings.scheduler else run.here.width()
        tokeniser = Tokeniser(run.folder, speller, list_earlier(run.folder), processes)
        names = list(run.anywhere.map(tokeniser, (_stored(tokeniser, noted(batch)) for batch in batches)))
    about = [speller.tokenizer, speller.language, collection.how_read(), collection.notices()]
    return Catalogue(
        pa.concat_tables(catalogues),
        pa.concat_tables(metadata, promote_options="default").drop_columns("_"),
        np.concatenate([_token_counts(run.folder.read(Shard, shard)) for _, shard in names]),
        np.array(names),
        np.array(json.dumps(about)),
    )


def read_corpus(run: Run, collection: Collection) -> Reading:
    folder, settings = run.folder, run.settings
    key = [collection.stamps, settings.pick(*READING_SETTINGS, *SPELLING_SETTINGS, "phrases", "preset")]
    catalogue = folder.stage(Catalogue, key, lambda: _read(run, collection))
    if not all(
        folder.holds(Batch, batch) and folder.holds(Shard, shard) for batch, shard in catalogue.names.tolist()
    ):
        _read(run, collection)  # makes the damaged ones again, under the same names
    tokenizer, language, how, notices = json.loads(catalogue.about.item())
    return Reading(catalogue, Speller(settings, tokenizer, language), how, notices)
