import os
import signal
import time
from contextlib import closing

import diskcache
import numpy as np
import pytest

import semshift
from semshift import SemshiftError
from semshift.store.cache import Cache
from semshift.study.jobs import MOST_WAITING, Jobs, job_id
from semshift.study.worker import work_once
from tests.corpora import PERIODS, TOPICS


@pytest.fixture
def rough(build, corpus):
    return build(corpus, periods="10y", encoder="context")


def test_without_its_model_a_study_is_still_built_and_says_what_to_do(build, corpus, tmp_path):
    (tmp_path / "empty").mkdir()
    study = build(corpus, usages=2, encoder=str(tmp_path / "empty"))
    assert "--encoder context" in study.manifest.encoder_fault
    assert "mouse" in study.ranking()["word"][:4].tolist()
    with pytest.raises(SemshiftError, match="Cannot load the model"):
        study.usage_shift("mouse", 1900, 1975)


def test_a_changed_word_has_higher_sus_than_a_stable_one_and_stored_plans_equal_fresh_ones(study):
    changed, stable = (study.compare_usages("mouse", 1900, late) for late in (1970, 1910))
    assert changed.beyond_chance().mean() > 0.4
    assert stable.beyond_chance().mean() < 0.2
    np.testing.assert_allclose(
        study.usage_shift("mouse", 1900, 1970, reg_m=40)["sus"], changed.usages["sus"], atol=1e-6
    )
    assert (
        study.usage_shift("mouse", 1900, 1970, reg_m=400)["sus"].abs().mean()
        < changed.usages["sus"].abs().mean() / 3
    )
    assert changed.partners(0)["share"].sum() == pytest.approx(1 + changed.usages["sus"][0])
    assert (study.usage_shift("mouse", 1970, 1900).query("period == '1970-1979'")["sus"] < 0).all()


def test_groups_their_flows_and_the_transport_matrix_show_the_step(study):
    usages = study.usages("mouse")
    shares, words, matrix = (
        usages.shares(),
        usages.groups().set_index("group")["words"],
        usages.change_matrix().to_numpy(),
    )
    early, late = shares.iloc[0].idxmax(), shares.iloc[-1].idxmax()
    assert set(words[early]) <= set(TOPICS["animal"].split())
    assert set(words[late]) <= set(TOPICS["computer"].split())
    assert shares[late][:4].max() < 0.1
    assert matrix[:4, 4:].min() > 3 * matrix[:4, :4].max()
    moved = usages.flows().groupby("b")["mass"].sum()
    assert moved.idxmin() == "1940-1949"
    assert moved["1940-1949"] == pytest.approx(study.compare_usages("mouse", 1930, 1940).plan.sum())


def test_the_earliest_like_usage_is_where_the_sense_began(rough):
    usage = rough.usage_shift("mouse", 1900, 1970).sort_values("sus").iloc[-1]
    assert rough.earliest_like(usage["position"])["period"][0] == "1940-1949"


def test_a_words_sus_does_not_depend_on_what_else_was_asked_and_is_shared(build, corpus, rough):
    other = build(corpus, periods="10y", encoder="context", usages=3, words="cell")
    assert len(other.manifest.usages) in (3, 4)
    np.testing.assert_allclose(
        rough.usage_shift("cell", 1900, 1970)["sus"], other.usage_shift("cell", 1900, 1970)["sus"]
    )
    again = semshift.open_study(rough.path)
    again.analyst.encoding.encoder = None
    assert again.usage_shift("cell", 1900, 1970).equals(rough.usage_shift("cell", 1900, 1970))
    assert other.usage_scores().sort_values("usage_change")["usage_change_rank"].iloc[-1] == 1


def test_the_queue_is_bounded_puts_users_first_and_cancels(rough, monkeypatch):
    monkeypatch.setattr(Jobs, "_keep_worker", lambda self: None)
    jobs, words = Jobs(rough), TOPICS["sea"].split()
    jobs.submit("cell", background=True)
    for word in words[:MOST_WAITING]:
        jobs.submit(word, [0, 7])
    with pytest.raises(SemshiftError, match="already waiting"):
        jobs.submit("mouse", [0, 7])
    first, second, behind = map(rough.texts.number, (*words[:2], "cell"))
    jobs.cancel(job_id(first, [0, 7]))
    while not rough.analyst.is_stored(second, [0, 7]):
        work_once(rough)
    assert not rough.analyst.is_stored(behind)
    while work_once(rough):
        pass
    assert rough.usages("cell").periods == PERIODS
    assert not rough.analyst.is_stored(first, [0, 7])
    assert [job["state"] for job in jobs.all().values()] == ["cancelled"]


def test_a_killed_worker_fails_its_job_and_a_retry_finishes(rough):
    def states():
        deadline = time.time() + 120
        while (
            any(job["state"] in ("waiting", "running") for job in jobs.all().values())
            and time.time() < deadline
        ):
            time.sleep(0.05)
        return [job["state"] for job in jobs.all().values()]

    with closing(Jobs(rough)) as jobs:
        jobs.submit("cell")
        os.kill(jobs._worker.pid, signal.SIGKILL)
        assert states() == ["failed"]
        jobs.forget(job_id(rough.texts.number("cell")))
        jobs.submit("cell")
        assert states() == []
    assert rough.usage_scores()["word"].tolist() == ["cell"]


def test_the_cache_never_unpickles(tmp_path):
    cache = Cache(tmp_path / "cache", "build")
    cache.set_json("fine", [1])
    with diskcache.Cache(tmp_path / "cache") as plain:
        plain["build/planted"] = {"a": "pickle"}
    assert (cache.json("fine"), cache.json("planted")) == ([1], None)
    assert (tmp_path / "cache").stat().st_mode & 0o777 == 0o700
