"""A SQLite file whose tables are brought up to date, step by step, when it is opened.

Its format is the number of steps that it has had. It keeps SQLite's rollback journal, which is
safe on a network folder where a write-ahead log is not.
"""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeAlias

from semshift.errors import SemshiftError
from semshift.store.parts import refuse_links

Step: TypeAlias = Callable[[sqlite3.Connection], None]
"""Takes a database from one format to the next. It must not commit, as `executescript` would."""

_PATIENCE_SECONDS = 30


def _format_of(database: sqlite3.Connection) -> int:
    [(number,)] = database.execute("PRAGMA user_version")
    return number


def _migrate(database: sqlite3.Connection, steps: Sequence[Step]) -> None:
    """In one transaction, so that an interruption leaves the file as it was."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        # Read again under the lock: another process may have come first.
        for done in range(_format_of(database), len(steps)):
            steps[done](database)
            database.execute(f"PRAGMA user_version = {done + 1}")


def _migrated(database: sqlite3.Connection, steps: Sequence[Step]) -> sqlite3.Connection:
    """The database itself or, if it cannot be written, a copy in memory that can only be read."""
    try:
        _migrate(database, steps)
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith("SQLITE_READONLY"):
            raise
    else:
        return database
    copy = sqlite3.connect(":memory:")
    database.backup(copy)
    copy.execute("PRAGMA trusted_schema = OFF")
    _migrate(copy, steps)
    copy.execute("PRAGMA query_only = ON")
    return copy


@contextmanager
def open_database(path: Path, steps: Sequence[Step]) -> Iterator[sqlite3.Connection]:
    """What is written inside the block is committed at its end, or not at all."""
    refuse_links(path, Path(f"{path}-journal"))
    with closing(sqlite3.connect(path, timeout=_PATIENCE_SECONDS)) as stored:
        stored.execute("PRAGMA trusted_schema = OFF")
        found = _format_of(stored)
        if found > len(steps):
            raise SemshiftError(f"{path} was written by a newer semshift. Upgrade semshift.")
        database = stored if found == len(steps) else _migrated(stored, steps)
        with closing(database), database:
            yield database
