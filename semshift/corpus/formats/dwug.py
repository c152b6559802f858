"""Data sets in the DWUG layout: data/<lemma>/uses.csv, with clusters and statistics beside it."""

import csv
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from semshift.corpus.document import Document
from semshift.corpus.files.sources import Source, find_sources, open_text
from semshift.errors import SemshiftError
from semshift.settings import Settings

_NEEDED = ["identifier", "grouping", "context", "indexes_target_token"]


def read_dwug_table(path: Path | Source, needed: list[str]) -> pd.DataFrame:
    """Tab-separated and unquoted, whatever the file's name ends in."""
    source, path = (path, Path(path.name)) if isinstance(path, Source) else (find_sources([path])[0], path)
    try:
        with open_text(source, None) as file:
            table = pd.read_csv(file, sep="\t", quoting=csv.QUOTE_NONE, dtype=str, na_filter=False)
    except (OSError, ValueError) as error:
        raise SemshiftError(f"Cannot read {path} as a tab-separated table ({str(error).strip()}).") from error
    table.columns = table.columns.str.strip().str.lower()
    if missing := [name for name in needed if name not in table]:
        raise SemshiftError(
            f"{path} has no column called {missing[0]}. It needs {', '.join(needed)}, with tabs between."
        )
    return table[table[needed[0]].str.strip() != ""]


def read_dwug_uses(source: Source, settings: Settings) -> Iterator[Document]:
    """As a corpus: each usage is a document, dated by its date or else by its grouping."""
    for number, row in enumerate(read_dwug_table(source, _NEEDED[:3]).to_dict("records"), 2):
        date = row.get(settings.date_column or "date") or row["grouping"] * (len(row["grouping"]) >= 4)
        metadata = {name: row[name] for name in ("lemma", "pos", "grouping") if name in row}
        yield Document(row["context"], date, f"{source.name}, row {number}", row["identifier"], metadata)


def find_dwug_sets(folder: Path) -> list[Path]:
    """The folder itself, or its parts if it is a set of several."""
    files = [*folder.glob("data/*/uses.[ct]sv")] or folder.glob("*/data/*/uses.[ct]sv")
    if not (found := sorted({file.parents[2] for file in files})):
        raise SemshiftError(f"{folder} is not in the DWUG layout. It should hold data/<lemma>/uses.csv.")
    return found


def read_uses(folder: Path) -> pd.DataFrame:
    """word, identifier, grouping, context, and the target's start and end."""
    tables = []
    for file in sorted(folder.glob("data/*/uses.[ct]sv")):
        table = read_dwug_table(file, _NEEDED)[_NEEDED]
        spans = table["indexes_target_token"].str.extract(r"^\s*(\d+):(\d+)\s*$").fillna("0").astype(int)
        if (wrong := (spans[0] >= spans[1]) | (spans[0] >= table["context"].str.len())).any():
            row = table[wrong].iloc[0]
            raise SemshiftError(
                f'{file}, {row["identifier"]}: "{row["indexes_target_token"]}" is not a span of its '
                "context. Write START:END."
            )
        tables.append(table.assign(word=file.parent.name, start=spans[0], end=spans[1]))
    return pd.concat(tables, ignore_index=True)
