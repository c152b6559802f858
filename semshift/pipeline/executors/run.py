"""What every stage works with: the folder, the settings, the cores and the progress bars."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from tempfile import TemporaryDirectory
from typing import Any

from threadpoolctl import threadpool_limits

from semshift.machine import cores
from semshift.methods.arrays import Mapper
from semshift.pipeline.executors.pool import Item, Pool, Result
from semshift.pipeline.executors.remote import connect
from semshift.progress import Reporter
from semshift.settings import Settings
from semshift.store.folder import StudyFolder


@dataclass(frozen=True)
class Run:
    folder: StudyFolder
    settings: Settings
    reporter: Reporter
    here: Pool
    """This machine's threads."""
    spare: Pool
    """As many again, so that a stage run `meanwhile` does not queue behind long tasks."""
    anywhere: Pool
    """Dask's workers, or else `here`. Its tasks take parts, and write the parts that they return."""

    def meanwhile(self, stage: Callable[..., Result], *arguments: Any) -> Future[Result]:
        """Start a stage beside the caller's, so that each fills the cores while the other cannot."""
        beside = ThreadPoolExecutor(1)
        future = beside.submit(stage, replace(self, here=self.spare), *arguments)
        beside.shutdown(wait=self.here.width() == 1)  # one core does one thing at a time
        return future

    @contextmanager
    def passes(self, step: str, expected: int) -> Iterator[Mapper]:
        """A `map` on this machine that is called about `expected` times, behind a progress bar."""
        with self.reporter.step(step, expected) as advance:

            def counted(task: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
                yield from self.here.map(task, items)
                advance(1)

            yield counted

    def each(
        self, step: str, task: Callable[[Item], Result], items: list[Item], pool: Pool | None = None
    ) -> Iterator[Result]:
        """`Pool.map`, behind a progress bar; by default on this machine."""
        with self.reporter.step(step, len(items)) as advance:
            for result in (pool or self.here).map(task, items):
                advance(1)
                yield result


@contextmanager
def _threads(count: int) -> Iterator[Pool]:
    executor = ThreadPoolExecutor(count)
    try:
        yield Pool(executor, lambda: count)
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def start_run(folder: StudyFolder, settings: Settings, reporter: Reporter) -> Iterator[Run]:
    workers = settings.workers or cores()
    remote = connect(settings.scheduler, folder, reporter) if settings.scheduler else nullcontext()
    with (
        folder.building(),
        threadpool_limits(1, "blas"),  # or its rounding would depend on the number of cores
        remote as elsewhere,
        _threads(workers) as here,
        _threads(workers) as spare,
    ):
        yield Run(folder, settings, reporter, here, spare, elsewhere or here)


@contextmanager
def scratch_run(settings: Settings, reporter: Reporter) -> Iterator[Run]:
    """A run on this machine, in a folder that is then thrown away."""
    local = settings.model_copy(update={"scheduler": None})
    with (
        TemporaryDirectory(prefix="semshift-", ignore_cleanup_errors=True) as folder,
        start_run(StudyFolder(folder), local, reporter) as run,
    ):
        yield run
