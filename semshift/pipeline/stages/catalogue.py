"""Stage: read the corpus in batches, have each tokenised, and list its documents."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain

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
from semshift.pipeline.executors.run import Run
from semshift.pipeline.stages.token_shards import Tokeniser, list_earlier_tokens
from semshift.settings import READING_SETTINGS, Settings
from semshift.store.hashing import digest
from semshift.store.records import Batch, Catalogue, TokenShard

BATCH_CHARACTERS = 8_000_000
BATCH_DOCUMENTS = 50_000
_ANNOTATED_COST = 4
"""An annotated text takes about so many times the memory."""
_SAMPLED_DOCUMENTS = 200
_SAMPLED_CHARACTERS = 100_000
_ROW_KEEPER = "_"
"""A column that keeps a table's length where a batch has no metadata."""


@dataclass(frozen=True)
class Reading:
    catalogue: Catalogue
    speller: Speller
    how: dict[str, str]
    notices: list[str]


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """The texts of one batch are all annotated, or none is."""
    batch: list[Document] = []
    characters = 0
    is_annotated = False
    for document in documents:
        if document.text:
            if characters and is_annotated != bool(document.tagged):
                yield batch
                batch = []
                characters = 0
            is_annotated = bool(document.tagged)
        batch.append(document)
        characters += len(document.text)
        limit = BATCH_CHARACTERS // _ANNOTATED_COST if is_annotated else BATCH_CHARACTERS
        if characters >= limit or len(batch) == BATCH_DOCUMENTS:
            yield batch
            batch = []
            characters = 0
    if batch:
        yield batch


def _strings(values: list[str] | list[str | None]) -> pa.Array:
    try:
        return pa.array(values, pa.large_string())
    except UnicodeEncodeError:  # half an emoji, as cut-off tweets have
        return _strings([value.encode(errors="replace").decode() if value else value for value in values])


def _first_batches(batches: Iterator[list[Document]]) -> list[list[Document]]:
    """Up to the first that has a text."""
    first = []
    for batch in batches:
        first.append(batch)
        if any(document.text for document in batch):
            break
    return first


def _sample_text(batch: list[Document]) -> str:
    texts = [document.text for document in batch if document.text]
    chosen = texts[:: len(texts) // _SAMPLED_DOCUMENTS + 1]
    return " ".join(text[: _SAMPLED_CHARACTERS // len(chosen)] for text in chosen)


def _speller_for(batch: list[Document], settings: Settings) -> Speller:
    language = settings.language or detect_language(_sample_text(batch))
    if settings.tokenizer:
        tokenizer: str = settings.tokenizer
    elif any(document.tagged for document in batch):
        tokenizer = "words"
    else:
        tokenizer = default_tokenizer(language, spaced=settings.rules.tokenizer)
    return Speller(settings, tokenizer, language)


def _token_counts(shard: TokenShard) -> Array:
    """Of each document, without the marks of removed text."""
    is_gap = np.asarray(pc.equal(shard.forms["form"], GAP), bool)
    if not is_gap.any():
        return np.diff(shard.offsets)
    return np.diff(bounds_of(~is_gap[shard.tokens])[shard.offsets])


class _Cataloguer:
    """Lists the documents and stores their texts, a batch at a time."""

    def __init__(self, run: Run, tokeniser: Tokeniser) -> None:
        self._run = run
        self._tokeniser = tokeniser
        self._documents = 0
        self._tables: list[pa.Table] = []
        self._metadata: list[pa.Table] = []
        self._batch_names: list[str] = []
        self._given_shards: dict[int, str] = {}
        """By the place of their batch."""

    def _list(self, documents: list[Document]) -> None:
        numbered = enumerate(documents, self._documents + 1)
        columns = {
            "id": _strings([document.id or str(number) for number, document in numbered]),
            "date": _strings([document.date for document in documents]),
            "origin": _strings([document.origin for document in documents]),
            "fault": _strings([document.fault for document in documents]),
            "unwanted": pa.array([document.unwanted for document in documents]),
        }
        self._tables.append(pa.table(columns))
        self._documents += len(documents)
        if len(self._tables) == 2:  # so the corpus is long enough for an early stop to save time
            stop_if_mostly_unreadable(self._tables[0])

        fields = dict.fromkeys(chain([_ROW_KEEPER], *(document.metadata for document in documents)))
        values = {name: _strings([document.metadata.get(name) for document in documents]) for name in fields}
        self._metadata.append(pa.table(values))

    def _untokenised(self, batches: Iterable[list[Document]]) -> Iterator[Batch]:
        """Take in every batch, and pass on those whose files gave no tokens."""
        for place, documents in enumerate(batches):
            self._list(documents)
            texts = pa.table({"text": _strings([document.text for document in documents])})
            batch = self._run.folder.add(Batch(texts), digest(texts))
            self._batch_names.append(batch.name)
            if any(document.tagged for document in documents):
                given = join_tagged([document.tagged or NO_TOKENS for document in documents])
                self._given_shards[place] = self._tokeniser.adopt(batch, given)
            else:
                yield batch

    def read(self, batches: Iterable[list[Document]]) -> list[str]:
        """Return the name of each batch's shard."""
        names = list(self._run.anywhere.map(self._tokeniser.tokenise, self._untokenised(batches)))
        for place, name in self._given_shards.items():
            names.insert(place, name)
        return names

    def catalogue(self, shard_names: list[str], about: Mapping[str, object]) -> Catalogue:
        shards = (self._run.folder.read(TokenShard, name) for name in shard_names)
        return Catalogue(
            table=pa.concat_tables(self._tables),
            metadata=pa.concat_tables(self._metadata, promote_options="default").drop_columns(_ROW_KEEPER),
            tokens=np.concatenate([_token_counts(shard) for shard in shards]),
            batch_names=np.array(self._batch_names),
            shard_names=np.array(shard_names),
            about=np.array(json.dumps(about)),
        )


def _read(run: Run, collection: Collection) -> Catalogue:
    check_room_to_read(run.folder, collection)
    size = sum(source.size for source in collection.sources)
    with run.reporter.step("Reading and tokenising", size or None) as advance:
        batches = _batches(collection.documents(advance))
        first = _first_batches(batches)
        if not first:
            raise SemshiftError(f"{collection.name} holds no documents. Check that it is the right file.")
        speller = _speller_for(first[-1], run.settings)
        processes = 1 if run.settings.scheduler else run.here.width()
        tokeniser = Tokeniser(run.folder, speller, list_earlier_tokens(run.folder), processes)
        cataloguer = _Cataloguer(run, tokeniser)
        shard_names = cataloguer.read(chain(first, batches))
    about = {
        "tokenizer": speller.tokenizer,
        "language": speller.language,
        "how": collection.how_read(),
        "notices": collection.notices(),
    }
    return cataloguer.catalogue(shard_names, about)


def read_corpus(run: Run, collection: Collection) -> Reading:
    settings = run.settings.pick(*READING_SETTINGS, *SPELLING_SETTINGS, "phrases", "preset")
    inputs = [collection.stamps, settings, Batch.version, TokenShard.version]
    catalogue = run.folder.stage(Catalogue, inputs, lambda: _read(run, collection))
    if not all(map(run.folder.holds, [*catalogue.batch_names, *catalogue.shard_names])):
        _read(run, collection)  # makes the damaged ones again, under the same names
    about = json.loads(catalogue.about.item())
    speller = Speller(run.settings, about["tokenizer"], about["language"])
    return Reading(catalogue, speller, about["how"], about["notices"])
