"""One stream of documents, from whatever the user brought."""

import os
import re
import unicodedata
import uuid
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from semshift.corpus.document import LONGEST_DOCUMENT, Document
from semshift.corpus.files.sources import DAMAGE, Source, file_stamps, find_sources
from semshift.corpus.formats.choice import DWUG, READERS, SUFFIXES, TABLE, VECTORS, format_of
from semshift.corpus.formats.columns import MissingColumnError, plain
from semshift.corpus.formats.sheets import Sheets
from semshift.corpus.formats.tables import read_frame
from semshift.corpus.time.path_dates import date_from_path
from semshift.errors import SemshiftError
from semshift.progress import Advance, ignore
from semshift.settings import Settings

Corpus: TypeAlias = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | pd.DataFrame
_PAPERWORK = re.compile(r"readme|licen[cs]e|copying|changelog|citation", re.IGNORECASE)


@contextmanager
def naming_damage(source: Source) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise SemshiftError(
            f"Cannot read {source.name} ({error}). Check that it is whole, and yours to read."
        ) from error


class Collection:
    """The user's files, each with its format."""

    def __init__(self, corpus: Corpus, settings: Settings) -> None:
        self._settings, self.is_filtered = settings, bool(settings.where)
        self._frame = corpus if isinstance(corpus, pd.DataFrame) else None
        given = (
            [] if self._frame is not None else [corpus] if isinstance(corpus, str | os.PathLike) else corpus
        )
        paths = [Path(path).expanduser() for path in given]
        self.name = ", ".join(path.resolve().name for path in paths[:3]) or str(
            getattr(corpus, "attrs", {}).get("name", "DataFrame")
        )
        self.sources: list[Source] = []
        self._skipped: list[str] = []
        for source in find_sources(paths):
            with naming_damage(source):
                kind = None if _PAPERWORK.fullmatch(source.name.stem) else format_of(source, settings)
            source.read_as["format"] = kind or ""
            self.sources.append(source)
        self.stamps = [*map(str, paths), *file_stamps(paths)] if paths else [uuid.uuid4().hex]
        """The same only while the corpus is."""
        wanted = {DWUG} if self.of(DWUG) else set(READERS) if any(map(self.of, READERS)) else {VECTORS}
        self._skipped = [
            str(s.name) for s in self.sources if s.read_as["format"] not in wanted and wanted != {DWUG}
        ]
        self.sources = [source for source in self.sources if source.read_as["format"] in wanted]
        if self._frame is None and not self.sources:
            raise SemshiftError(
                f"{self.name} holds nothing that semshift reads. It reads {', '.join(SUFFIXES)}, also "
                "inside .zip or .gz."
            )
        # A folder that holds every file tells nothing about the date of any one.
        levels = zip(*(source.name.parts[:-1] for source in self.sources), strict=False)
        self._shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))

    def of(self, kind: str) -> list[Source]:
        return [source for source in self.sources if source.read_as["format"] == kind]

    def date_in_name(self, source: Source) -> tuple[str, str]:
        return date_from_path([*source.name.parts[self._shared : -1], source.name.stem])

    def _read(self, source: Source, sheets: Sheets, advance: Advance) -> Iterator[Document]:
        kind, shown, number = source.read_as["format"], 0, 0
        for number, document in enumerate(READERS[kind](source, self._settings), 1):
            if number % 100 == 0 and (position := source.position()) > shown:
                advance(position - shown)
                shown = position
            if kind not in (TABLE, DWUG):
                sheets.describe(document, source)
                if not document.date and not document.fault:
                    document.date, document.fault = self.date_in_name(source)
            yield document
        advance(source.size - shown)
        if not number:
            self._skipped.append(f"{source.name} (empty)")

    def _all(self, advance: Advance) -> Iterator[Document]:
        if self._frame is not None:
            yield from read_frame(self._frame, self._settings)
            return
        sheets = Sheets(
            [source for source in self.sources if source.read_as["format"] != TABLE], self._settings
        )
        tables, missing = self.of(TABLE), 0
        for source in sorted(self.sources, key=lambda source: source.read_as["format"] != TABLE):
            with naming_damage(source):
                try:
                    if not (
                        source.read_as["format"] == TABLE
                        and len(tables) < len(self.sources)
                        and sheets.take(source)
                    ):
                        yield from self._read(source, sheets, advance)
                except MissingColumnError as error:
                    # A table of something else may lie in a folder; one with texts must not be lost.
                    if error.has_texts or missing + 1 == len(self.sources):
                        raise
                    missing += 1
                    source.read_as["format"] = ""
                    self._skipped.append(f"{source.name} (no text column)")

    def documents(self, advance: Advance = ignore) -> Iterator[Document]:
        """A document that `where` leaves out comes without its text, so that it is still listed."""
        wanted, seen = self._settings.wanted_values(), dict[str, Counter[str]]()
        kept = 0
        for document in self._all(advance):
            if len(document.text) > LONGEST_DOCUMENT:
                raise SemshiftError(
                    f"{document.origin}: the text has over {LONGEST_DOCUMENT:,} characters. Split it "
                    "into several documents."
                )
            if wanted:
                own = {
                    plain(name): unicodedata.normalize("NFKC", value).strip().lower()
                    for name, value in document.metadata.items()
                }
                for name, value in own.items() if not kept else ():
                    seen.setdefault(name, Counter())[value[:40]] += 1
                if any(own.get(plain(name)) not in values for name, values in wanted.items()):
                    document.text, document.tagged, document.unwanted = "", None, True
            kept += not document.unwanted
            yield document
        if wanted and not kept:
            name = next((name for name in wanted if plain(name) not in seen), next(iter(wanted)))
            common = [value for value, _ in seen.get(plain(name), Counter()).most_common(8)]
            found = (
                f"The commonest values of {name} are: {', '.join(common)}"
                if common
                else f"The fields are: {', '.join(seen) or 'none'}"
            )
            raise SemshiftError(f"No document has {' and '.join(self._settings.where)}. {found}.")

    def how_read(self) -> dict[str, str]:
        """Once the documents are read: the formats, encodings and columns that were used."""
        report: dict[str, Counter[str]] = {}
        for source in self.sources:
            for aspect, value in source.read_as.items() if source.read_as["format"] else ():
                report.setdefault(aspect, Counter())[value] += 1
        several = len(self.sources) > 1
        return {
            aspect: ", ".join(
                f"{value} ({files:,})" if several else value for value, files in seen.most_common(6)
            )
            for aspect, seen in report.items()
        }

    def notices(self) -> list[str]:
        more = f" and {len(self._skipped) - 5:,} more" * (len(self._skipped) > 5)
        return [f"Not read: {', '.join(self._skipped[:5])}{more}."] if self._skipped else []
