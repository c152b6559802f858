import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from semshift import SemshiftError
from semshift.store.database import open_database


def make_table(database):
    database.execute("CREATE TABLE words (word TEXT)")
    database.execute("INSERT INTO words VALUES ('mouse')")


def add_column(database):
    database.execute("ALTER TABLE words ADD COLUMN letters INTEGER")


def fill_column(database):
    database.execute("UPDATE words SET letters = length(word)")


STEPS = [make_table, add_column, fill_column]


def rows(path, steps):
    with open_database(path, steps) as database:
        return database.execute("SELECT * FROM words").fetchall()


@pytest.fixture
def old(tmp_path):
    assert rows(tmp_path / "old", STEPS[:1]) == [("mouse",)]
    return tmp_path / "old"


def test_each_step_runs_once_and_in_order_also_when_many_open_at_once(old):
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(rows, [old] * 16, [STEPS] * 16)) == [[("mouse", 5)]] * 16
    with pytest.raises(SemshiftError, match="newer semshift"):
        rows(old, STEPS[:2])


def test_a_process_killed_between_two_steps_leaves_the_old_format_whole(old):
    program = (
        "import os, pathlib, sys\n"
        "from tests.store.test_database import STEPS, rows\n"
        "rows(pathlib.Path(sys.argv[1]), [*STEPS, lambda database: os._exit(9)])"
    )
    assert subprocess.run([sys.executable, "-c", program, old]).returncode == 9
    assert rows(old, STEPS[:1]) == [("mouse",)]
    assert rows(old, STEPS) == [("mouse", 5)]


def test_a_read_only_file_of_an_old_format_is_read_in_the_new_one_and_left_alone(old, monkeypatch):
    connect = sqlite3.connect

    def read_only(path, **options):
        return connect(f"file:{old}?mode=ro" if path == old else path, uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)  # root may write any file, whatever its mode
    before = old.read_bytes()
    assert rows(old, STEPS) == [("mouse", 5)]
    with pytest.raises(sqlite3.OperationalError, match="readonly"), open_database(old, STEPS) as database:
        database.execute("DELETE FROM words")
    assert old.read_bytes() == before
