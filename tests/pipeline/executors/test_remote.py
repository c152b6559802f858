import re
import subprocess
import sys
import threading
from contextlib import ExitStack

import cloudpickle
import distributed
import pytest

from precompute.slurm import make_cluster
from semshift import SemshiftError
from semshift.pipeline.executors.pool import Pool
from semshift.pipeline.stages import catalogue, change
from tests.studies import contents


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler on loopback, and two worker processes that nothing restarts."""
    local = distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, processes=True)
    with local, distributed.Client(local, set_as_default=False) as client, ExitStack() as stack:
        command = [sys.executable, "-m", "dask", "worker", local.scheduler_address, "--host", "127.0.0.1"]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--local-directory", tmp_path]
        workers = [
            stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL)) for _ in range(2)
        ]
        for worker in workers:
            stack.callback(worker.kill)
        client.wait_for_workers(2, timeout=120)
        yield client, workers


def test_a_cluster_builds_the_same_study_from_paths_even_when_a_worker_is_killed(
    build, corpus, cluster, tiny_model, monkeypatch
):
    client, workers = cluster
    monkeypatch.setattr(catalogue, "BATCH_CHARACTERS", 50_000)
    monkeypatch.setattr(change, "_USES_A_TASK", 10_000)
    given = {"periods": "10y", "words": "mouse", "sample": 20, "encoder": str(tiny_model)}
    alone, sizes, real = build(corpus, **given), {}, Pool.map

    def watched(pool, task, items):
        for item in items:
            if isinstance(pool.executor, distributed.cfexecutor.ClientExecutor):
                name = getattr(task, "func", task).__name__
                sizes.setdefault(name, []).append(len(cloudpickle.dumps((task, item))))
            yield item

    def kill_one_at_work():
        while not (ended.is_set() or ("_weigh_block" in sizes and all(client.processing().values()))):
            ended.wait(0.005)
        if not ended.is_set():
            workers[0].kill()

    monkeypatch.setattr(Pool, "map", lambda pool, task, items: real(pool, task, watched(pool, task, items)))
    ended, killer = threading.Event(), threading.Thread(target=kill_one_at_work)
    killer.start()
    try:
        together = build(corpus, scheduler=client.scheduler.address, **given)
    finally:
        ended.set()
        killer.join()
    assert [worker.poll() is None for worker in workers] == [False, True]
    assert contents(together) == contents(alone)
    assert set(sizes) == {"tokenise", "_count_piece", "_weigh_block", "_encode_passages"}
    assert max(map(max, sizes.values())) < 4000


def test_dask_is_loaded_only_for_a_scheduler_and_a_wrong_address_says_so(build, corpus):
    program = "import sys, semshift.building; assert not {'dask', 'distributed'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)
    with pytest.raises(SemshiftError, match="Cannot reach a Dask scheduler"):
        build(corpus, scheduler="nonsense://127.0.0.1")


def test_the_slurm_example_writes_a_job_that_starts_workers():
    with make_cluster(host="127.0.0.1") as cluster:
        assert re.search(r"(?s)#SBATCH -J semshift.*dask_worker tcp://", cluster.job_script())
