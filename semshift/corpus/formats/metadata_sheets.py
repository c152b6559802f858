"""A table of metadata that lies beside the files it describes."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import PurePosixPath

from semshift.corpus.document import Document
from semshift.corpus.files.sources import Source
from semshift.corpus.formats.columns import ID_NAMES, find_date_field, find_field, find_text_field
from semshift.corpus.formats.tables import as_text, read_rows
from semshift.settings import Settings

_KEY_NAMES = ["filename", "file", "path", "filepath", *ID_NAMES, "name", "document", "doc", "text"]
"""The usual names of the column that says which file or document a row describes, the best first."""
_OPTIONAL_SUFFIXES = (".txt", ".xml", ".conllu", ".vrt")
_HEAD_ROWS = 50


def _key(name: str) -> str:
    """One spelling for the ways in which people write a file's name."""
    name = name.strip().lower().replace("\\", "/")
    name = unicodedata.normalize("NFC", name)
    name = name.removeprefix("./").removesuffix(".gz")
    if name.endswith(_OPTIONAL_SUFFIXES):
        name, _, _ = name.rpartition(".")
    return name


def _keys(path: PurePosixPath) -> list[str]:
    """The keys by which a sheet may know a file, from its whole path to its name alone."""
    return [_key("/".join(path.parts[at:])) for at in range(len(path.parts))]


def _without_folders(key: str) -> str:
    _, _, name = key.rpartition("/")
    return name


class MetadataSheets:
    """The rows of the tables that describe `files`, by file or by document id."""

    def __init__(self, files: Sequence[Source], settings: Settings) -> None:
        self._settings = settings
        self._file_keys = {key for file in files for key in _keys(file.name)}
        self._row_by_key: dict[str, dict[str, str]] = {}

    def take(self, table: Source) -> bool:
        """Keep the table's rows if it names the files, or lists ids and holds no texts. Say if so."""
        rows = self._read(table)
        head = [row for row in islice(rows, _HEAD_ROWS) if any(row.values())]
        key_column = self._find_key_column(head)
        if not key_column:
            return False
        for row in chain(head, rows):
            key = _key(row.pop(key_column, ""))
            if key not in self._file_keys:
                key = _without_folders(key)
            self._row_by_key[key] = row
        table.read_as["format"] = "metadata sheet"
        return True

    def describe(self, document: Document, source: Source) -> None:
        """Add what a sheet says of the document. The sheet's date wins over the file's."""
        row = self._find_row(document, source)
        date_column = find_date_field(row, self._settings)
        document.date = row.get(date_column or "") or document.date
        document.metadata |= {name: value for name, value in row.items() if name != date_column}

    def _read(self, table: Source) -> Iterator[dict[str, str]]:
        is_header = partial(find_field, usual=_KEY_NAMES)
        for row in read_rows(table, self._settings.encoding, is_header):
            yield {name: as_text(cell).strip() for name, cell in row.cells.items()}

    def _find_key_column(self, head: list[dict[str, str]]) -> str | None:
        """None if the table is no metadata sheet."""
        if not head:
            return None
        names = list(head[0])
        file_column = self._find_file_column(names, head)
        text_column = find_text_field(names, self._settings)
        if text_column in (None, file_column):
            return file_column or find_field(names, ID_NAMES)
        # A table with texts is a corpus itself, even if one of its ids happens to be a file's name.
        if file_column and not find_field([file_column], ID_NAMES):
            return file_column
        return None

    def _find_file_column(self, names: list[str], head: list[dict[str, str]]) -> str | None:
        for usual_name in _KEY_NAMES:
            column = find_field(names, [usual_name])
            if column and any(self._names_a_file(row.get(column, "")) for row in head):
                return column
        return None

    def _names_a_file(self, cell: str) -> bool:
        return _without_folders(_key(cell)) in self._file_keys

    def _find_row(self, document: Document, source: Source) -> dict[str, str]:
        for key in (_key(document.id), *_keys(source.name)):
            if key and key in self._row_by_key:
                return self._row_by_key[key]
        return {}
