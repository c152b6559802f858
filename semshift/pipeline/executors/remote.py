"""Running tasks on Dask workers that share the study's folder. The only importer of Dask."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from threadpoolctl import threadpool_limits

from semshift.errors import SemshiftError
from semshift.pipeline.executors.pool import Pool
from semshift.progress import Reporter
from semshift.store.folder import StudyFolder
from semshift.version import VERSION

_CONNECT_SECONDS = 15


def _join(folder: StudyFolder, version: str) -> None:
    """On each worker, now and as more arrive."""
    if version != VERSION:
        raise SemshiftError(f"A worker has semshift {VERSION}. Install {version} on them all.")
    if not folder.is_ours():
        raise SemshiftError(
            f"A worker cannot see {folder.path}. Give --out a folder that all machines share."
        )
    threadpool_limits(1, "blas")


@contextmanager
def connect(address: str, folder: StudyFolder, reporter: Reporter) -> Iterator[Pool]:
    """Dask runs a lost worker's tasks again."""
    if not find_spec("distributed"):
        raise SemshiftError('--scheduler needs Dask. In the semshift folder, run: pip install ".[cluster]"')
    import distributed
    from distributed.scheduler import KilledWorker

    version = VERSION  # this machine's, to travel with the plugin

    class Joining(distributed.WorkerPlugin):
        def setup(self, worker: object) -> None:
            _join(folder, version)

    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SemshiftError(
            f"Cannot reach a Dask scheduler at {address} ({error}). Check --scheduler, or leave it out."
        ) from error
    with client:
        if not client.nthreads():
            reporter.say("Waiting for the cluster's first worker.")
            client.wait_for_workers(1)
        try:
            client.register_plugin(Joining(), name=str(folder.path))
            yield Pool(client.get_executor(pure=False), lambda: max(sum(client.nthreads().values()), 1))
        except KilledWorker as error:
            raise SemshiftError(
                "One task ended several workers, probably for lack of memory. "
                "Give each more, and run the build again; it will resume."
            ) from error
        finally:
            client.unregister_worker_plugin(str(folder.path))
