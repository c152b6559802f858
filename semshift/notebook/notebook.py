"""Reading and writing a notebook.

Rows are only ever added or marked as removed, so two people saving at once cannot overwrite each other.
"""

import sqlite3
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from semshift.errors import SemshiftError
from semshift.notebook.migrations import STEPS
from semshift.store.database import open_database
from semshift.store.hashing import fingerprint

VERDICTS = ("changed", "topical", "artefact", "unsure")
LONGEST_NOTE = 20_000
_LIST_KEY_LENGTH = 16
_QUOTATION = ("document", "date", "source", "start", "end", "left", "match", "right")
_STANDING = "removed_by IS NULL"


class KeptLine(NamedTuple):
    """What the basket knows of a sentence, by which a build can find it."""

    key: str
    word: str
    document: str
    date: str
    start: int
    left: str
    match: str
    right: str


def _quoted(columns: Sequence[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)


class Notebook:
    """Words are as the study spells them, and times are in UTC."""

    def __init__(self, path: Path, current_key: Callable[[KeptLine], str] = attrgetter("key")) -> None:
        """`current_key` finds a kept sentence again when its key no longer names it."""
        self.path = path
        self._current_key = current_key

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            with open_database(self.path, STEPS) as database:
                yield database
        except sqlite3.Error as error:
            raise SemshiftError(
                f"Cannot use the notebook {self.path} ({error}). "
                "Check that its folder is writable and has room."
            ) from error

    def _query(self, query: str, *values: Any) -> list[tuple[Any, ...]]:
        if not self.path.exists():
            return []
        with self._open() as database:
            return database.execute(query, values).fetchall()

    def _rows(
        self, table: str, columns: Sequence[str], word: str | None, condition: str = "TRUE"
    ) -> list[tuple[Any, ...]]:
        """Of one word or of all, in the order in which they were saved."""
        where = f"{condition} AND word = coalesce(?, word)"
        return self._query(f"SELECT {_quoted(columns)} FROM {table} WHERE {where} ORDER BY rowid", word)

    def _write(self, statement: str, *rows: Sequence[Any]) -> None:
        with self._open() as database:
            database.executemany(statement, rows)

    def revision(self) -> int:
        """Changes with every save."""
        return self.path.stat().st_mtime_ns if self.path.exists() else 0

    # Verdicts

    def judge(self, word: str, verdict: str, author: str) -> None:
        """An empty verdict takes the last one back."""
        if verdict not in ("", *VERDICTS):
            raise SemshiftError(f'There is no verdict "{verdict}". Choose from {", ".join(VERDICTS)}.')
        self._write("INSERT INTO verdicts (word, verdict, author) VALUES (?, ?, ?)", (word, verdict, author))

    def verdicts(self) -> dict[str, str]:
        """The team's verdict on each word: the last one given."""
        latest = dict(self._rows("verdicts", ["word", "verdict"], None))
        return {word: verdict for word, verdict in latest.items() if verdict}

    def verdict_history(self, word: str | None = None) -> pd.DataFrame:
        columns = ["word", "verdict", "author", "saved"]
        return pd.DataFrame(self._rows("verdicts", columns, word), columns=columns)

    # Notes

    def add_note(self, word: str, note: str, author: str, key: str | None = None) -> None:
        """A note that is sent twice with one `key` is kept once."""
        note = note.strip()
        if not 0 < len(note) <= LONGEST_NOTE:
            raise SemshiftError(f"A note has from 1 to {LONGEST_NOTE:,} characters.")
        row = (key or uuid.uuid4().hex, word, note, author)
        self._write("INSERT OR IGNORE INTO notes (key, word, note, author) VALUES (?, ?, ?, ?)", row)

    def remove_note(self, key: str, author: str) -> None:
        """Only its author can."""
        self._write("UPDATE notes SET removed_by = author WHERE key = ? AND author = ?", (key, author))

    def notes(self, word: str | None = None) -> pd.DataFrame:
        columns = ["word", "note", "author", "saved", "key"]
        return pd.DataFrame(self._rows("notes", columns, word, _STANDING), columns=columns)

    # The basket

    def _kept_lines(self, word: str | None) -> list[KeptLine]:
        return [KeptLine(*row) for row in self._rows("basket", KeptLine._fields, word, _STANDING)]

    def kept(self, word: str) -> list[str]:
        """The keys of the word's usages that are in the basket."""
        return [self._current_key(line) for line in self._kept_lines(word)]

    def keep(self, word: str, lines: pd.DataFrame, author: str) -> None:
        """Put rows of `Lines.page` or of `usage_shift` in the basket. It holds their own text."""
        new = lines[~lines["key"].isin(self.kept(word))]
        rows = [(word, author, *row) for row in new[["key", *_QUOTATION]].itertuples(index=False)]
        columns = ("word", "author", "key", *_QUOTATION)
        blanks = ", ".join("?" for _ in columns)
        self._write(f"INSERT OR IGNORE INTO basket ({_quoted(columns)}) VALUES ({blanks})", *rows)

    def drop(self, key: str, author: str) -> None:
        rows = [(author, line.key) for line in self._kept_lines(None) if self._current_key(line) == key]
        self._write(f"UPDATE basket SET removed_by = ? WHERE key = ? AND {_STANDING}", *rows)

    def basket(self, word: str | None = None) -> pd.DataFrame:
        columns = ["word", *_QUOTATION, "author", "saved", "key"]
        basket = pd.DataFrame(self._rows("basket", columns, word, _STANDING), columns=columns)
        lines = basket[list(KeptLine._fields)].itertuples(index=False)
        return basket.assign(key=[self._current_key(KeptLine(*line)) for line in lines])

    # Word lists

    def save_list(self, words: str) -> str:
        """Keep a pasted list that is too long for a link, and return its key."""
        key = fingerprint(words)[:_LIST_KEY_LENGTH]
        self._write("INSERT OR IGNORE INTO lists VALUES (?, ?)", (key, words))
        return key

    def saved_list(self, key: str) -> str:
        rows = self._query("SELECT words FROM lists WHERE key = ?", key)
        if not rows:
            raise SemshiftError(
                "This link names a word list that the study's notebook lacks. Paste it again."
            )
        [(words,)] = rows
        return words
