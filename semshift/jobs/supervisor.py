"""Seeing to it that waiting work has a worker."""

import subprocess
import sys
import threading

import filelock

from semshift.jobs.queue import Queue
from semshift.store.home import queue_file


class Supervisor:
    """Each of a server's processes has one. The first to see waiting work starts the worker."""

    def __init__(self) -> None:
        self.queue = Queue(queue_file())
        self.worker: subprocess.Popen[bytes] | None = None
        self._starting = threading.RLock()

    def _is_taken(self) -> bool:
        try:
            with self.queue.worker_lock():
                return False
        except filelock.Timeout:
            return True

    def _fail_what_it_was_doing(self) -> None:
        """If it had begun nothing, it could not start, and all jobs fail."""
        active = self.queue.active()
        running = [job for job in active if job.state == "running"]
        for job in running or active:
            self.queue.end(job, "failed", "The encoder stopped unexpectedly, perhaps for lack of memory.")

    def keep_worker(self) -> None:
        with self._starting:
            if self.worker and self.worker.poll() is None:
                return
            has_crashed = self.worker and self.worker.returncode
            self.close()
            if has_crashed:
                self._fail_what_it_was_doing()
            elif not self._is_taken():
                # A fresh interpreter, since a fork can hang in torch. It ends when its input closes.
                command = [sys.executable, "-P", "-m", "semshift.jobs.worker", str(self.queue.path)]
                # A process group keeps Ctrl-C from it. In a session, Linux would ignore its low priority.
                self.worker = subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0)

    def close(self) -> None:
        with self._starting:
            if self.worker:
                self.worker.kill()
                self.worker.communicate()
                self.worker = None
