"""One stream of documents, from whatever the user brought."""

import os
import re
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from semshift.corpus.document import LONGEST_DOCUMENT, Document
from semshift.corpus.files.finding import find_sources
from semshift.corpus.files.sources import Source, file_stamps, naming_damage
from semshift.corpus.formats.choice import DWUG, READERS, SUFFIXES, TABLE, VECTORS, format_of
from semshift.corpus.formats.columns import MissingColumnError
from semshift.corpus.formats.metadata_sheets import MetadataSheets
from semshift.corpus.formats.tables import read_frame
from semshift.corpus.time.path_dates import PathDate, date_from_path
from semshift.corpus.where import mark_unwanted
from semshift.errors import SemshiftError
from semshift.progress import Advance, ignore
from semshift.settings import Settings

Corpus: TypeAlias = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | pd.DataFrame

_PAPERWORK = re.compile(r"readme|licen[cs]e|copying|changelog|citation", re.IGNORECASE)
_NO_FORMAT = ""
_DOCUMENTS_BETWEEN_ADVANCES = 100
_PATHS_IN_NAME = 3
_SKIPPED_SHOWN = 5
_VALUES_SHOWN = 6


def _paths_of(corpus: Corpus) -> list[Path]:
    if isinstance(corpus, pd.DataFrame):
        return []
    if isinstance(corpus, str | os.PathLike):
        return [Path(corpus).expanduser()]
    return [Path(path).expanduser() for path in corpus]


def _name_of(corpus: Corpus, paths: Sequence[Path]) -> str:
    name = ", ".join(path.resolve().name for path in paths[:_PATHS_IN_NAME])
    if name:
        return name
    frame_attributes = getattr(corpus, "attrs", {})
    return str(frame_attributes.get("name", "DataFrame"))


def _stamps_of(paths: Sequence[Path]) -> list[object]:
    if not paths:
        return [uuid.uuid4().hex]  # nothing shows whether a DataFrame has changed
    return [*map(str, paths), *file_stamps(paths)]


def _format(source: Source) -> str:
    return source.read_as["format"]


def _detect_format(source: Source, settings: Settings) -> str:
    if _PAPERWORK.fullmatch(source.name.stem):
        return _NO_FORMAT
    with naming_damage(source):
        return format_of(source, settings) or _NO_FORMAT


def _formats_to_read(sources: Sequence[Source]) -> set[str]:
    """A corpus is of one kind: a DWUG data set, or else texts, or else word vectors."""
    found = {_format(source) for source in sources}
    if DWUG in found:
        return {DWUG}
    if not found.isdisjoint(READERS):
        return set(READERS)
    return {VECTORS}


def _count_shared_folders(sources: Sequence[Source]) -> int:
    """How many folders, from the top down, hold every source."""
    folders_by_source = [source.name.parts[:-1] for source in sources]
    shared = 0
    for names_at_level in zip(*folders_by_source, strict=False):
        if len(set(names_at_level)) > 1:
            break
        shared += 1
    return shared


def _refusing_overlong(documents: Iterable[Document]) -> Iterator[Document]:
    for document in documents:
        if len(document.text) > LONGEST_DOCUMENT:
            raise SemshiftError(
                f"{document.origin}: the text has over {LONGEST_DOCUMENT:,} characters. "
                "Split it into several documents."
            )
        yield document


class Collection:
    """The user's files, each with its format."""

    def __init__(self, corpus: Corpus, settings: Settings) -> None:
        self._settings = settings
        self._frame = corpus if isinstance(corpus, pd.DataFrame) else None
        self.is_filtered = bool(settings.where)

        paths = _paths_of(corpus)
        self.name = _name_of(corpus, paths)
        found = find_sources(paths)
        for source in found:
            source.read_as["format"] = _detect_format(source, settings)
        self.stamps = _stamps_of(paths)
        """The same only while the corpus is."""

        formats = _formats_to_read(found)
        self.sources = [source for source in found if _format(source) in formats]
        if self._frame is None and not self.sources:
            raise SemshiftError(
                f"{self.name} holds nothing that semshift reads. "
                f"It reads {', '.join(SUFFIXES)}, also inside .zip or .gz."
            )
        self._skipped: list[str] = []
        if formats != {DWUG}:  # most files of a DWUG data set are not meant as texts
            self._skipped = [str(source.name) for source in found if _format(source) not in formats]
        self._shared_folders = _count_shared_folders(self.sources)

    def sources_in(self, kind: str) -> list[Source]:
        """The sources in one format."""
        return [source for source in self.sources if _format(source) == kind]

    def date_in_name(self, source: Source) -> PathDate:
        # A folder that holds every file tells nothing about the date of any one.
        folders = source.name.parts[self._shared_folders : -1]
        return date_from_path([*folders, source.name.stem])

    def documents(self, advance: Advance = ignore) -> Iterator[Document]:
        """A document that `where` leaves out comes without its text, so that it is still listed."""
        if self._frame is None:
            documents = self._read_sources(advance)
        else:
            documents = read_frame(self._frame, self._settings)
        documents = _refusing_overlong(documents)
        wanted = self._settings.wanted_values()
        if wanted:
            documents = mark_unwanted(documents, wanted, self._settings.where)
        yield from documents

    def _read_sources(self, advance: Advance) -> Iterator[Document]:
        tables = self.sources_in(TABLE)
        others = [source for source in self.sources if _format(source) != TABLE]
        sheets = MetadataSheets(others, self._settings)
        tables_without_texts = 0
        # Tables come first, since one may describe the other files.
        for source in [*tables, *others]:
            with naming_damage(source):
                if others and _format(source) == TABLE and sheets.take(source):
                    continue
                try:
                    yield from self._read_source(source, sheets, advance)
                except MissingColumnError as error:
                    # A table of something else may lie in a folder; one with texts must not be lost.
                    tables_without_texts += 1
                    if error.has_texts or tables_without_texts == len(self.sources):
                        raise
                    source.read_as["format"] = _NO_FORMAT
                    self._skipped.append(f"{source.name} (no text column)")

    def _read_source(self, source: Source, sheets: MetadataSheets, advance: Advance) -> Iterator[Document]:
        read = READERS[_format(source)]
        is_tabular = _format(source) in (TABLE, DWUG)
        bytes_reported = 0
        count = 0
        for count, document in enumerate(read(source, self._settings), 1):
            if count % _DOCUMENTS_BETWEEN_ADVANCES == 0:
                position = source.position()
                if position > bytes_reported:
                    advance(position - bytes_reported)
                    bytes_reported = position
            if not is_tabular:
                sheets.describe(document, source)
                if not document.date and not document.fault:
                    document.date, document.fault = self.date_in_name(source)
            yield document
        advance(source.size - bytes_reported)
        if count == 0:
            self._skipped.append(f"{source.name} (empty)")

    def how_read(self) -> dict[str, str]:
        """Once the documents are read: the formats, encodings and columns that were used."""
        tallies: dict[str, Counter[str]] = defaultdict(Counter)
        for source in self.sources:
            if _format(source) != _NO_FORMAT:
                for aspect, value in source.read_as.items():
                    tallies[aspect][value] += 1
        return {aspect: self._list_commonest(tally) for aspect, tally in tallies.items()}

    def _list_commonest(self, files_by_value: Counter[str]) -> str:
        commonest = files_by_value.most_common(_VALUES_SHOWN)
        if len(self.sources) == 1:
            return ", ".join(value for value, _ in commonest)
        return ", ".join(f"{value} ({files:,})" for value, files in commonest)

    def notices(self) -> list[str]:
        """Once the documents are read: what the user should be told."""
        if not self._skipped:
            return []
        listing = ", ".join(self._skipped[:_SKIPPED_SHOWN])
        if len(self._skipped) > _SKIPPED_SHOWN:
            listing += f" and {len(self._skipped) - _SKIPPED_SHOWN:,} more"
        return [f"Not read: {listing}."]
