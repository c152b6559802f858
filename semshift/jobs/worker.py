"""The process that works through the queue: python -m semshift.jobs.worker QUEUE."""

import os
import sys
import threading
import time
import traceback
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

import filelock
from threadpoolctl import threadpool_limits

from semshift.errors import EncoderError, SemshiftError
from semshift.index.index import Index
from semshift.jobs.queue import Job, Queue
from semshift.progress import Advance
from semshift.store.build import open_build
from semshift.store.folder import StudyFolder
from semshift.usages.analyst import Analyst

_IDLE_SECONDS = 0.05
_LOWEST_PRIORITY = 19


class _CancelledError(Exception):
    pass


@lru_cache(maxsize=2)
def _analyst_of(study: str, published_at: int) -> Analyst:
    """`published_at` makes a rebuilt study open afresh."""
    return Analyst(Index(open_build(StudyFolder(study))))


def _report(queue: Queue, job: Job, message: str, done: float = 0, total: float = 0) -> Advance:
    def advance(amount: float) -> None:
        nonlocal done
        done += amount
        if not queue.report(job, message, done, total):
            raise _CancelledError

    advance(0)
    return advance


def _urgency(job: Job) -> tuple[bool, bool]:
    """The least goes first."""
    return job.background, not job.work.is_quick


def _take_a_step(queue: Queue, job: Job) -> None:
    analyst = _analyst_of(job.study, StudyFolder(job.study).published_at())
    try:
        if job.work.step(analyst, partial(_report, queue, job)):
            queue.remove(job)
    except EncoderError as error:
        if analyst.is_ready:
            raise
        # Without its model, none of this study's jobs can be done.
        for other in queue.active():
            if other.study == job.study:
                queue.end(other, "failed", str(error))


def work_once(queue: Queue) -> bool:
    """Take the most urgent job one step on. Say whether there was any."""
    active = queue.active()
    if not active:
        return False
    job = min(active, key=_urgency)
    try:
        _take_a_step(queue, job)
    except _CancelledError:
        pass
    except Exception as error:  # one bad job must not stop the queue
        if not isinstance(error, SemshiftError):
            traceback.print_exc()
        queue.end(job, "failed", str(error))
    return True


def _end_with_the_server() -> None:
    os.read(0, 1)  # returns when the server's end of the pipe closes
    os._exit(0)


def main(queue: Queue) -> None:
    if hasattr(os, "nice"):
        os.nice(_LOWEST_PRIORITY)  # clicks come first
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    with suppress(filelock.Timeout), queue.worker_lock(), threadpool_limits(1, "blas"):
        while True:
            if not work_once(queue):
                time.sleep(_IDLE_SECONDS)


if __name__ == "__main__":
    main(Queue(Path(sys.argv[1])))
