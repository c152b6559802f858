import time
from contextlib import closing

from semshift.jobs import AnalyseUsages, Jobs, Supervisor


def states_once_idle(jobs):
    deadline = time.time() + 120
    while any(job.is_active for job in jobs.all()) and time.time() < deadline:
        time.sleep(0.05)
    return [job.state for job in jobs.all()]


def test_a_killed_worker_fails_its_job_and_a_retry_finishes(rough):
    with closing(Supervisor()) as supervisor:
        jobs = Jobs(supervisor, rough.path, rough.build_key)
        job = jobs.submit(AnalyseUsages(word="cell"))
        supervisor.worker.kill()
        assert states_once_idle(jobs) == ["failed"]
        jobs.forget(job.key)
        jobs.submit(job.work)
        assert states_once_idle(jobs) == []
    assert rough.usage_scores()["word"].tolist() == ["cell"]


def test_work_left_by_a_stopped_server_is_done_by_the_next(rough):
    with closing(Supervisor()) as stopped:
        Jobs(stopped, rough.path, rough.build_key).submit(AnalyseUsages(word="cell"))
    assert not rough.has_usages("cell")
    with closing(Supervisor()) as started:
        assert states_once_idle(Jobs(started, rough.path, rough.build_key)) == []
    assert rough.has_usages("cell")
