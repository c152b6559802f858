"""This machine's secrets and named users, in files that only their owner can read."""

import json
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import filelock
from werkzeug.security import check_password_hash, generate_password_hash

from semshift.errors import SemshiftError
from semshift.store.home import home

SHORTEST_PASSWORD = 10
_LONGEST_NAME = 60
_NAME = re.compile(rf"[\w.@-]{{1,{_LONGEST_NAME}}}")
_SECRET_BYTES = 32
_PRIVATE_FOLDER = 0o700
_PRIVATE_FILE = 0o600


def _path(table: str) -> Path:
    """The table is "secrets" or "users"."""
    return home() / "access" / f"{table}.json"


def _read(path: Path) -> dict[str, str]:
    if not path.exists():
        return {}
    return json.loads(path.read_bytes())


def _write(path: Path, entries: dict[str, str]) -> None:
    """Through a draft, so that a reader never meets half a file."""
    draft = path.with_suffix(".draft")
    draft.touch(_PRIVATE_FILE)
    draft.write_text(json.dumps(entries, indent=1))
    draft.replace(path)


@contextmanager
def _editing(table: str) -> Iterator[dict[str, str]]:
    """Change a table in place, with other processes held off. After an error, nothing is saved."""
    path = _path(table)
    try:
        path.parent.mkdir(_PRIVATE_FOLDER, parents=True, exist_ok=True)
        with filelock.FileLock(path.with_suffix(".lock")):
            entries = _read(path)
            yield entries
            _write(path, entries)
    except (OSError, ValueError) as error:
        raise SemshiftError(
            f"Cannot use {path} ({error}). Mend it, or set SEMSHIFT_DATA to a writable folder."
        ) from error


def secret(name: str) -> str:
    """Made at the first start, and then kept, so that links and sessions outlast a restart."""
    with _editing("secrets") as kept:
        return kept.setdefault(name, secrets.token_urlsafe(_SECRET_BYTES))


def token() -> str:
    """What logs a visitor in while there are no named users."""
    return os.environ.get("SEMSHIFT_TOKEN") or secret("token")


def users() -> dict[str, str]:
    """Each name, with the hash of its password."""
    return _read(_path("users"))


def set_user(name: str, password: str) -> None:
    """Add a user, or give one a new password."""
    if not _NAME.fullmatch(name):
        raise SemshiftError(
            f"A user's name has up to {_LONGEST_NAME} letters, digits, dots, hyphens and @ signs."
        )
    if len(password) < SHORTEST_PASSWORD:
        raise SemshiftError(f"A password needs {SHORTEST_PASSWORD} characters or more.")
    with _editing("users") as hashes:
        hashes[name.lower()] = generate_password_hash(password)


def remove_user(name: str) -> None:
    with _editing("users") as hashes:
        removed = hashes.pop(name.lower(), None)
        if not removed:
            known_names = ", ".join(hashes) or "none"
            raise SemshiftError(f"There is no user called {name}. The users are: {known_names}.")


@cache
def _nobodys_hash() -> str:
    return generate_password_hash(secrets.token_urlsafe())


def is_password(name: str, password: str) -> bool:
    """An unknown name takes as long as a known one."""
    password_hash = users().get(name) or _nobodys_hash()
    return check_password_hash(password_hash, password)
