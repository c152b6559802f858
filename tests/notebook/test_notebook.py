import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from semshift import SemshiftError
from semshift.notebook import Notebook


def test_people_saving_at_once_lose_nothing(tmp_path):
    def save(at):
        notebook = Notebook(tmp_path / "notes.sqlite")
        notebook.judge("mouse", "changed", f"user{at}")
        for _ in range(2):  # a retry
            notebook.add_note("mouse", f"note {at}", f"user{at}", key=str(at))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(save, range(40)))
    notebook = Notebook(tmp_path / "notes.sqlite")
    notebook.remove_note("0", "user1")
    assert sorted(notebook.notes()["note"]) == sorted(f"note {at}" for at in range(40))
    assert notebook.verdict_history()["author"].nunique() == 40
    with pytest.raises(SemshiftError, match="no verdict"):
        notebook.judge("mouse", "maybe", "user0")


def test_a_newer_or_damaged_notebook_is_refused_by_name_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "newer")) as database:
        database.execute("PRAGMA user_version = 99")
    (tmp_path / "damaged").write_text("not a database, " * 100)
    for name in ("newer", "damaged"):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(SemshiftError, match=name):
            Notebook(tmp_path / name).judge("mouse", "changed", "ann")
        assert (tmp_path / name).read_bytes() == before
