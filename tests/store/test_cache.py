import sqlite3
from contextlib import closing

import diskcache
import pytest

from semshift.store.cache import Cache
from semshift.store.folder import StudyFolder


@pytest.fixture
def cache(tmp_path):
    return Cache(StudyFolder(tmp_path), "scope")


def test_the_cache_never_unpickles(cache):
    cache.set_json("fine", [1])
    with diskcache.Cache(cache.folder) as plain:
        plain["scope/planted"] = {"a": "pickle"}
    assert cache.json("fine") == [1]
    assert cache.json("planted") is None
    assert cache.folder.stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize("had_one", [False, True])
def test_the_cache_keeps_no_write_ahead_log(cache, had_one):
    if had_one:
        diskcache.Cache(cache.folder, sqlite_journal_mode="wal").close()
    cache.set_json("key", 1)
    assert [file.name for file in cache.folder.iterdir()] == ["cache.db"]
    with closing(sqlite3.connect(cache.folder / "cache.db")) as database:
        assert database.execute("PRAGMA journal_mode").fetchall() == [("delete",)]
