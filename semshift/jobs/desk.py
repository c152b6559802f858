"""One study's side of the queue: where its pages ask for work, and see how it is getting on."""

from pathlib import Path

from semshift.errors import SemshiftError
from semshift.jobs.kinds import Work
from semshift.jobs.queue import Job
from semshift.jobs.supervisor import Supervisor

BACKGROUND = "background"
"""The key that cancels all work in the background."""


class Jobs:
    def __init__(self, supervisor: Supervisor, study: Path, build: str) -> None:
        self._supervisor = supervisor
        self._queue = supervisor.queue
        self._study = str(study.resolve())
        self._build = build

    def _listed(self) -> list[Job]:
        return self._queue.of_study(self._study, self._build)

    def all(self) -> list[Job]:
        """In order of arrival. Also sees to it that waiting work has a worker."""
        jobs = self._listed()
        if not any(job.is_active for job in jobs):
            return jobs
        self._supervisor.keep_worker()
        return self._listed()

    def find(self, work: Work) -> Job | None:
        return next((job for job in self.all() if job.work == work), None)

    def submit(self, work: Work, *, background: bool = False) -> Job:
        """Queue the work, unless it is already known: failed or cancelled work waits for `forget`."""
        job = self._queue.add(Job(self._study, self._build, work, background))
        if job.is_active:
            self._supervisor.keep_worker()
        return job

    def cancel(self, key: str) -> None:
        for job in self._listed():
            if job.key == key or (key == BACKGROUND and job.background):
                self._queue.end(job._replace(build=self._build), "cancelled")

    def forget(self, key: str) -> None:
        for job in self._listed():
            if job.key == key and not job.is_active:
                self._queue.remove(job)


class NoJobs(Jobs):
    """On a read-only server."""

    def _listed(self) -> list[Job]:
        return []

    def submit(self, work: Work, *, background: bool = False) -> Job:
        raise SemshiftError(
            "This server is read-only, and shows only the usages that were analysed beforehand."
        )
