import shutil

import pytest

import semshift
from semshift import SemshiftError
from semshift.jobs import BACKGROUND, AnalyseUsages, FindEarliest, Jobs, Supervisor
from semshift.jobs.queue import MOST_WAITING
from semshift.jobs.worker import work_once
from semshift.store.home import home
from tests.corpora import TOPICS

ENDS = ("1900-1909", "1970-1979")


@pytest.fixture(autouse=True)
def without_a_worker(monkeypatch):
    monkeypatch.setattr(Supervisor, "keep_worker", lambda self: None)


def jobs_of(study):
    """As a server that has just started has them."""
    return Jobs(Supervisor(), study.path, study.build_key)


def work_off():
    while work_once(Supervisor().queue):
        pass


def test_the_queue_is_bounded_puts_users_first_and_cancels(rough):
    jobs = jobs_of(rough)
    jobs.submit(AnalyseUsages(word="cell"), background=True)
    words = TOPICS["sea"].split()[:MOST_WAITING]
    first, second, *_ = [jobs.submit(AnalyseUsages(word=word, periods=ENDS)) for word in words]
    assert jobs.submit(AnalyseUsages(word=words[0], periods=ENDS[::-1])) == first
    with pytest.raises(SemshiftError, match="already waiting"):
        jobs.submit(AnalyseUsages(word="mouse", periods=ENDS))
    jobs.cancel(first.key)
    while not rough.has_usages(second.work.word, ENDS):
        assert work_once(Supervisor().queue)
    assert not rough.has_usages("cell")
    work_off()
    assert rough.has_usages("cell")
    assert not rough.has_usages(first.work.word, ENDS)
    assert [job.state for job in jobs.all()] == ["cancelled"]


def test_one_queue_serves_every_study_and_outlasts_a_restart_and_the_cache(rough, copy):
    other = semshift.open_study(copy)
    [key] = other.usage_shift("mouse", 1900, 1970)["key"][-1:]
    rough.usage_shift("mouse", 1900, 1970)
    jobs_of(rough).submit(AnalyseUsages(word="cell"))
    jobs_of(other).submit(FindEarliest(word="mouse", usage=key))
    shutil.rmtree(home() / "cache")
    assert [job.work for job in jobs_of(rough).all()] == [AnalyseUsages(word="cell")]
    work_off()
    assert semshift.open_study(rough.path).has_usages("cell")
    assert semshift.open_study(copy).has_earliest(key)


def test_cancelling_the_background_leaves_requests_and_other_studies_alone(rough, study):
    for jobs in (jobs_of(rough), jobs_of(study)):
        jobs.submit(AnalyseUsages(word="cell"), background=True)
        jobs.submit(AnalyseUsages(word="note"))
    jobs_of(rough).cancel(BACKGROUND)
    assert [job.state for job in jobs_of(rough).all()] == ["cancelled", "waiting"]
    assert [job.state for job in jobs_of(study).all()] == ["waiting", "waiting"]


def test_a_missing_model_fails_only_its_study_and_a_rebuild_clears_that(rough, build, corpus, tmp_path):
    (tmp_path / "empty").mkdir()
    broken = build(corpus, encoder=str(tmp_path / "empty"))
    for word in ("cell", "note"):
        jobs_of(broken).submit(AnalyseUsages(word=word))
    jobs_of(rough).submit(AnalyseUsages(word="cell", periods=ENDS), background=True)
    work_off()
    assert [job.message[:21] for job in jobs_of(broken).all()] == ["Cannot load the model"] * 2
    assert rough.has_usages("cell", ENDS)

    mended = build(corpus, out=broken.path, encoder="context")
    assert jobs_of(mended).submit(AnalyseUsages(word="cell")).is_active
    work_off()
    assert mended.has_usages("cell")
