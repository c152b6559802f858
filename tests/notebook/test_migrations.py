import tarfile

import pytest

from semshift.notebook.migrations import STEPS
from semshift.store.database import open_database
from tests.store.test_migrations import FORMATS


def layout(path):
    """Its format, and every table's columns and indexes, once it has been opened."""
    with open_database(path, STEPS) as database:
        found = {"format": database.execute("PRAGMA user_version").fetchall()}
        for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            for aspect in ("table_info", "index_list"):
                found[table, aspect] = database.execute(f"PRAGMA {aspect}({table})").fetchall()
        return found


@pytest.mark.parametrize("archive", sorted(FORMATS.glob("*.tar.xz")), ids=lambda path: path.name)
def test_a_released_notebook_ends_with_the_tables_of_a_new_one(archive, tmp_path):
    with tarfile.open(archive) as packed:
        packed.extract("study/notes.sqlite", tmp_path, filter="data")
    released = layout(tmp_path / "study/notes.sqlite")
    assert released == layout(tmp_path / "new.sqlite")
    assert ("basket", "table_info") in released
