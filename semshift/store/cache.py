"""Results worked out after a build, shared between users and processes.

Any entry may be evicted at any time, so only what can be made again belongs here.
"""

import io
import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import diskcache
import numpy as np

from semshift.errors import SemshiftError
from semshift.methods.arrays import Array
from semshift.store.folder import StudyFolder
from semshift.store.home import cache_folder, unusable
from semshift.store.parts import PARSING_HEADER, AnyRecord, Record

_SETTINGS = {
    "size_limit": 2**32,
    "disk_min_file_size": 2**31,  # so every value stays in the database
    # A write-ahead log and a mapped database need shared memory, which a network folder lacks.
    "sqlite_journal_mode": "delete",
    "sqlite_mmap_size": 0,
}


class _BytesOnly(diskcache.Disk):
    """diskcache would unpickle, or open a file named by, any row that asks it to."""

    def get(self, key: Any, raw: bool) -> Any:
        return key

    def fetch(self, mode: int, filename: str, value: Any, read: bool) -> bytes | None:
        if mode == diskcache.core.MODE_RAW and isinstance(value, bytes):
            return value
        return None

    def remove(self, file_path: str) -> None:
        """No value is ever kept in a file."""


class Cache:
    def __init__(self, study: StudyFolder, scope: str) -> None:
        """`scope` names all that the values depend on."""
        self.folder = cache_folder(study.key)
        self._scope = scope

    @cached_property
    def _store(self) -> diskcache.Cache:
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            return diskcache.Cache(str(self.folder), disk=_BytesOnly, **_SETTINGS)
        except (OSError, sqlite3.Error) as error:
            raise SemshiftError(unusable(self.folder, error)) from error

    def get(self, key: str) -> bytes | None:
        if not self.folder.exists():
            return None
        return self._store.get(f"{self._scope}/{key}", retry=True)

    def set(self, key: str, value: bytes) -> None:
        self._store.set(f"{self._scope}/{key}", value, retry=True)

    def set_many(self, values: dict[str, bytes]) -> None:
        with self._store.transact(retry=True):
            for key, value in values.items():
                self.set(key, value)

    def __contains__(self, key: str) -> bool:
        return self.folder.exists() and f"{self._scope}/{key}" in self._store

    def json(self, key: str, default: Any = None) -> Any:
        value = self.get(key)
        return json.loads(value) if value else default

    def set_json(self, key: str, value: Any) -> None:
        self.set(key, json.dumps(value).encode())

    @contextmanager
    def editing(self, key: str, default: Any) -> Iterator[Any]:
        """Change a list or dict in place, with other processes held off."""
        with self._store.transact(retry=True):
            value = self.json(key, default)
            yield value
            self.set_json(key, value)

    def arrays(self, key: str) -> dict[str, Array] | None:
        value = self.get(key)
        if not value:
            return None
        with PARSING_HEADER:
            return dict(np.load(io.BytesIO(value), allow_pickle=False))

    def set_arrays(self, key: str, arrays: dict[str, Any]) -> None:
        buffer = io.BytesIO()
        np.savez(buffer, **arrays)
        self.set(key, buffer.getvalue())

    def record(self, kind: type[AnyRecord], key: str) -> AnyRecord | None:
        arrays = self.arrays(key)
        return kind.from_contents(arrays) if arrays else None

    def set_record(self, key: str, record: Record) -> None:
        self.set_arrays(key, record.contents())
