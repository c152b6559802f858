"""The notebook's formats, in order: step n makes format n. Add a step; never change a released one."""

import sqlite3

from semshift.store.database import Step

_STAMP = "author TEXT NOT NULL, saved TEXT NOT NULL DEFAULT (strftime('%Y-%m-%d %H:%M', 'now'))"


def _make_tables(database: sqlite3.Connection) -> None:
    database.execute(f"CREATE TABLE verdicts (word TEXT NOT NULL, verdict TEXT NOT NULL, {_STAMP})")
    database.execute(
        f"""CREATE TABLE notes (
            key TEXT UNIQUE, word TEXT NOT NULL, note TEXT NOT NULL, removed_by TEXT, {_STAMP}
        )"""
    )
    database.execute(
        f"""CREATE TABLE basket (
            key TEXT NOT NULL, word TEXT NOT NULL, document TEXT, date TEXT, source TEXT, start INTEGER,
            "end" INTEGER, "left" TEXT, "match" TEXT, "right" TEXT, removed_by TEXT, {_STAMP}
        )"""
    )
    database.execute("CREATE UNIQUE INDEX kept ON basket (key) WHERE removed_by IS NULL")
    database.execute("CREATE TABLE lists (key TEXT PRIMARY KEY, words TEXT NOT NULL)")


STEPS: list[Step] = [_make_tables]
