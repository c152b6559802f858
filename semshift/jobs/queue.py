"""The queue: one SQLite table for all the studies that this machine serves. It outlasts a restart."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

import filelock

from semshift.errors import SemshiftError
from semshift.jobs.kinds import KINDS, Work
from semshift.store.database import Step, open_database
from semshift.store.home import unusable

MOST_WAITING = 8
"""Requests from users, for each study. Work in the background does not count, and waits for them."""
_REMEMBERED_SECONDS = 600
_ACTIVE = "state IN ('waiting', 'running')"

State = Literal["waiting", "running", "failed", "cancelled"]


class Job(NamedTuple):
    """A job that is done leaves the queue. One that failed or was cancelled stays a while to say so."""

    study: str
    """Its folder."""
    build: str
    """The key of the build that it was asked of."""
    work: Work
    background: bool = False
    state: State = "waiting"
    message: str = "Waiting"
    """What the worker is doing, or why it failed."""
    done: float = 0
    total: float = 0

    @property
    def key(self) -> str:
        return self.work.key

    @property
    def is_active(self) -> bool:
        return self.state in ("waiting", "running")


def _make_table(database: sqlite3.Connection) -> None:
    database.execute(
        """CREATE TABLE jobs (
            study TEXT NOT NULL, build TEXT NOT NULL, key TEXT NOT NULL,
            kind TEXT NOT NULL, work TEXT NOT NULL, background INTEGER NOT NULL,
            state TEXT NOT NULL, message TEXT NOT NULL,
            done REAL NOT NULL DEFAULT 0, total REAL NOT NULL DEFAULT 0, ended REAL,
            UNIQUE (study, key)
        )"""
    )


_STEPS: list[Step] = [_make_table]


def _job(row: sqlite3.Row) -> Job:
    work = KINDS[row["kind"]].model_validate_json(row["work"])
    progress = {name: row[name] for name in ("state", "message", "done", "total")}
    return Job(row["study"], row["build"], work, bool(row["background"]), **progress)


class Queue:
    def __init__(self, path: Path) -> None:
        self.path = path

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            with open_database(self.path, _STEPS) as database:
                database.row_factory = sqlite3.Row
                yield database
        except (OSError, sqlite3.Error) as error:
            raise SemshiftError(unusable(self.path, error)) from error

    def _select(self, condition: str, *values: object) -> list[Job]:
        """In order of arrival."""
        if not self.path.exists():
            return []
        with self._open() as database:
            rows = database.execute(f"SELECT * FROM jobs WHERE {condition} ORDER BY rowid", values).fetchall()
        return [_job(row) for row in rows]

    def _change(self, statement: str, *values: object) -> bool:
        """Say whether any job was changed."""
        with self._open() as database:
            return database.execute(statement, values).rowcount > 0

    def worker_lock(self) -> filelock.BaseFileLock:
        """Held by the one process that works through the queue."""
        return filelock.FileLock(self.path.with_suffix(".lock"), timeout=0)

    def active(self) -> list[Job]:
        return self._select(_ACTIVE)

    def of_study(self, study: str, build: str) -> list[Job]:
        """What failed on another build is left out: it may work on this one."""
        since = time.time() - _REMEMBERED_SECONDS
        return self._select(f"study = ? AND ({_ACTIVE} OR (build = ? AND ended > ?))", study, build, since)

    def add(self, job: Job) -> Job:
        """Return the job as the queue has it. One that has ended stays so until it is removed."""
        with self._open() as database:
            database.execute("BEGIN IMMEDIATE")
            database.execute(
                "DELETE FROM jobs WHERE ended <= ? OR (ended IS NOT NULL AND study = ? AND build != ?)",
                (time.time() - _REMEMBERED_SECONDS, job.study, job.build),
            )
            rows = database.execute("SELECT * FROM jobs WHERE study = ?", (job.study,))
            queued = {other.key: other for other in map(_job, rows)}
            if job.key in queued:
                return queued[job.key]
            requests = [other for other in queued.values() if other.is_active and not other.background]
            if len(requests) >= MOST_WAITING and not job.background:
                raise SemshiftError(
                    f"{MOST_WAITING} words are already waiting for the encoder. "
                    "Cancel one, or reload in a minute."
                )
            work = job.work.model_dump_json()
            database.execute(
                """INSERT INTO jobs (study, build, key, kind, work, background, state, message)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
                (job.study, job.build, job.key, job.work.kind, work, job.background, job.state, job.message),
            )
        return job

    def report(self, job: Job, message: str, done: float, total: float) -> bool:
        """Say how a job is getting on. False if it was cancelled meanwhile."""
        return self._change(
            f"""UPDATE jobs SET state = 'running', message = ?, done = ?, total = ?
            WHERE study = ? AND key = ? AND {_ACTIVE}""",
            *(message, done, total, job.study, job.key),
        )

    def end(self, job: Job, state: Literal["failed", "cancelled"], message: str = "") -> None:
        """`job.build` is the build that it ended on."""
        self._change(
            f"""UPDATE jobs SET state = ?, message = ?, ended = ?, build = ?
            WHERE study = ? AND key = ? AND {_ACTIVE}""",
            *(state, message, time.time(), job.build, job.study, job.key),
        )

    def remove(self, job: Job) -> None:
        self._change("DELETE FROM jobs WHERE study = ? AND key = ?", job.study, job.key)
