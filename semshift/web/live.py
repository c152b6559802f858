"""The study that is being served, following each new build of it."""

import logging
import os
import threading
from pathlib import Path

from semshift.errors import SemshiftError
from semshift.jobs import Jobs, NoJobs, Supervisor
from semshift.store.folder import StudyFolder
from semshift.study import open_study
from semshift.web.page import Page, Visitor
from semshift.web.state import State


class LiveStudy:
    def __init__(
        self, path: str | os.PathLike[str], supervisor: Supervisor, notes: Path | None = None
    ) -> None:
        self._folder = StudyFolder(path)
        self._supervisor = supervisor
        self._notes = notes
        self._lock = threading.Lock()
        self._open()

    def _open(self) -> None:
        self._published_at = self._folder.published_at()
        self.study = open_study(self._folder.path, notes=self._notes)
        self.jobs = Jobs(self._supervisor, self.study.path, self.study.build_key)
        self._no_jobs = NoJobs(self._supervisor, self.study.path, self.study.build_key)

    def page(self, search: str | None, visitor: Visitor) -> Page:
        with self._lock:
            if self._folder.published_at() != self._published_at:
                try:
                    self._open()
                except SemshiftError as error:
                    logging.getLogger("semshift").error("Still serving the last build. %s", error)
            jobs = self.jobs if visitor.may_write else self._no_jobs
            return Page(self.study, jobs, State.from_url(search), visitor)
