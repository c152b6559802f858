"""A table of metadata that lies beside the files it describes."""

from collections.abc import Sequence
from itertools import chain
from pathlib import PurePosixPath
from unicodedata import normalize

from semshift.corpus.document import Document
from semshift.corpus.files.sources import Source
from semshift.corpus.formats.columns import DATE_NAMES, ID_NAMES, TEXT_NAMES, find_field
from semshift.corpus.formats.rows import ROW_READERS
from semshift.corpus.formats.tables import as_text
from semshift.settings import Settings

_FILE_NAMES = ["filename", "file", "path", "filepath", *ID_NAMES, "name", "document", "doc", "text"]


def _key(name: str) -> str:
    name = normalize("NFC", name.strip().lower().replace("\\", "/")).removeprefix("./").removesuffix(".gz")
    return name.rpartition(".")[0] if name.endswith((".txt", ".xml", ".conllu", ".vrt")) else name


def _keys(name: PurePosixPath) -> list[str]:
    return [_key("/".join(name.parts[at:])) for at in range(len(name.parts))]


class Sheets:
    def __init__(self, files: Sequence[Source], settings: Settings) -> None:
        self._settings, self._files = settings, {key for file in files for key in _keys(file.name)}
        self._rows: dict[str, dict[str, str]] = {}

    def take(self, table: Source) -> bool:
        """Keep the table's rows if it names the files, or lists ids and holds no texts. Say if so."""
        found = ROW_READERS[table.suffix](
            table, self._settings.encoding, lambda names: find_field(names, _FILE_NAMES)
        )
        rows = ({name: as_text(cell).strip() for name, cell in row.cells.items()} for row in found)
        head = (
            [row for row, _ in zip(rows, range(50), strict=False) if any(row.values())] if self._files else []
        )
        names = list(head[0]) if head else []
        candidates = [column for name in _FILE_NAMES if (column := find_field(names, [name]))]
        column = next(
            (name for name in candidates if any(self._names_a_file(row.get(name, "")) for row in head)), None
        )
        has_texts = find_field(names, TEXT_NAMES, self._settings.text_column) not in (None, column)
        if has_texts and (column is None or find_field([column], ID_NAMES)):
            return False
        if not (column := column or find_field(names, ID_NAMES)):
            return False
        for row in chain(head, rows):
            key = _key(row.pop(column, ""))
            self._rows[key if key in self._files else key.rpartition("/")[2]] = row
        table.read_as["format"] = "metadata sheet"
        return True

    def _names_a_file(self, cell: str) -> bool:
        return _key(cell).rpartition("/")[2] in self._files

    def describe(self, document: Document, source: Source) -> None:
        """The sheet's date wins over the file's."""
        row = next(
            (
                self._rows[key]
                for key in (_key(document.id), *_keys(source.name))
                if key and key in self._rows
            ),
            {},
        )
        column = find_field(row, DATE_NAMES, self._settings.date_column)
        document.date = row.get(column or "") or document.date
        document.metadata |= {name: value for name, value in row.items() if name != column}
