"""Data sets in the DWUG layout: data/<lemma>/uses.csv, with clusters and statistics beside it."""

import csv
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from semshift.corpus.document import Document
from semshift.corpus.files.finding import find_sources
from semshift.corpus.files.sources import Source
from semshift.corpus.files.text import open_text
from semshift.errors import SemshiftError
from semshift.settings import Settings

USES_FILES = "data/*/uses.[ct]sv"

_SPAN_COLUMN = "indexes_target_token"
_DOCUMENT_COLUMNS = ["identifier", "grouping", "context"]
_USAGE_COLUMNS = [*_DOCUMENT_COLUMNS, _SPAN_COLUMN]
_METADATA_COLUMNS = ["lemma", "pos", "grouping"]
_SPAN = r"^\s*(?P<start>\d+):(?P<end>\d+)\s*$"
_FIRST_ROW = 2  # the header is row 1
_YEAR_DIGITS = 4


def read_dwug_table(path: Path | Source, needed: list[str]) -> pd.DataFrame:
    """Tab-separated and unquoted, whatever the file's name ends in.

    Rows that are blank in the first needed column are dropped.
    """
    if isinstance(path, Source):
        source = path
        path = Path(source.name)
    else:
        source = find_sources([path])[0]
    try:
        with open_text(source, None) as file:
            table = pd.read_csv(file, sep="\t", quoting=csv.QUOTE_NONE, dtype=str, na_filter=False)
    except (OSError, ValueError) as error:
        raise SemshiftError(f"Cannot read {path} as a tab-separated table ({str(error).strip()}).") from error
    table.columns = table.columns.str.strip().str.lower()
    for name in needed:
        if name not in table:
            raise SemshiftError(
                f"{path} has no column called {name}. It needs {', '.join(needed)}, with tabs between."
            )
    is_filled = table[needed[0]].str.strip() != ""
    return table[is_filled]


def _date_of(row: dict[str, str], settings: Settings) -> str:
    date = row.get(settings.date_column or "date")
    if date:
        return date
    # A grouping may be a range of years, or only a label such as 1 or 2.
    grouping = row["grouping"]
    return grouping if len(grouping) >= _YEAR_DIGITS else ""


def read_dwug_uses(source: Source, settings: Settings) -> Iterator[Document]:
    """As a corpus: each usage is a document, dated by its date or else by its grouping."""
    rows = read_dwug_table(source, _DOCUMENT_COLUMNS).to_dict("records")
    for number, row in enumerate(rows, _FIRST_ROW):
        yield Document(
            text=row["context"],
            date=_date_of(row, settings),
            origin=f"{source.name}, row {number}",
            id=row["identifier"],
            metadata={name: row[name] for name in _METADATA_COLUMNS if name in row},
        )


def find_dwug_sets(folder: Path) -> list[Path]:
    """The folder itself, or its parts if it is a set of several."""
    files = list(folder.glob(USES_FILES))
    if not files:
        files = list(folder.glob(f"*/{USES_FILES}"))
    if not files:
        raise SemshiftError(f"{folder} is not in the DWUG layout. It should hold data/<lemma>/uses.csv.")
    lemma_folders = {file.parent for file in files}
    return sorted({lemma_folder.parent.parent for lemma_folder in lemma_folders})


def _read_uses_of_word(file: Path) -> pd.DataFrame:
    table = read_dwug_table(file, _USAGE_COLUMNS)[_USAGE_COLUMNS]
    # What is not a span becomes 0:0, which is refused as empty.
    spans = table[_SPAN_COLUMN].str.extract(_SPAN).fillna("0").astype(int)
    is_empty = spans["start"] >= spans["end"]
    is_outside = spans["start"] >= table["context"].str.len()
    wrong = table[is_empty | is_outside]
    if not wrong.empty:
        row = wrong.iloc[0]
        raise SemshiftError(
            f'{file}, {row["identifier"]}: "{row[_SPAN_COLUMN]}" is not a span of its context. '
            "Write START:END."
        )
    return table.assign(word=file.parent.name, start=spans["start"], end=spans["end"])


def read_uses(folder: Path) -> pd.DataFrame:
    """A row for each usage: word, identifier, grouping, context, and the target's start and end."""
    tables = [_read_uses_of_word(file) for file in sorted(folder.glob(USES_FILES))]
    return pd.concat(tables, ignore_index=True)
