import errno
import subprocess
import sys
import time

import numpy as np
import pytest

import semshift
from semshift import SemshiftError
from semshift.store import parts
from semshift.store.folder import StudyFolder
from semshift.store.records import Features
from tests.studies import is_whole


def test_a_killed_build_leaves_the_study_whole_and_a_rerun_finishes(build, corpus, tmp_path):
    corpus.to_csv(tmp_path / "in.csv")
    out, random = build(tmp_path / "in.csv", periods="10y").path, np.random.default_rng(0)
    command = [sys.executable, "-m", "semshift", "build", tmp_path / "in.csv", "--out", out, "--usages", "0"]
    for window in (2, 3, 5):
        with subprocess.Popen(
            [*command, "--periods", "20y", "--window", str(window)], stderr=subprocess.PIPE
        ) as process:
            for _ in range(window):
                process.stderr.readline()
            time.sleep(random.uniform(0, 0.1))
            process.kill()
        assert is_whole(out)
        assert len(semshift.open_study(out).periods) == 8
    assert (
        build(tmp_path / "in.csv", out=out, periods="20y", window=5)
        .ranking()
        .equals(build(corpus, periods="20y", window=5).ranking())
    )
    assert not list(out.glob("parts/draft-*"))


def test_a_full_disk_leaves_the_study_whole_and_a_rerun_finishes(build, corpus, monkeypatch):
    out, real = build(corpus, periods="10y").path, parts._write_array

    def fill(path, array):
        if path.name == "products.npy":
            path.write_bytes(b"half")
            raise OSError(errno.ENOSPC, "No space left on device")
        real(path, array)

    with monkeypatch.context() as patch:
        patch.setattr(parts, "_write_array", fill)
        with pytest.raises(SemshiftError, match=r"No space left.*it will resume"):
            build(corpus, out=out, periods="20y")
    assert is_whole(out)
    assert len(build(corpus, out=out, periods="20y").periods) == 4


def test_a_folder_that_is_not_a_study_is_neither_opened_nor_overwritten(cli, build, corpus, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    assert "is not a study" in cli("serve", tmp_path)[2]
    for out in (tmp_path, tmp_path / "thesis.txt"):
        with pytest.raises(SemshiftError, match="exists and is not a study"):
            build(corpus, out=out)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("thesis.txt", "mine")]


def test_two_builds_do_not_share_a_folder(build, corpus, tmp_path):
    with StudyFolder(tmp_path / "s").building(), pytest.raises(SemshiftError, match="Another build"):
        build(corpus, out=tmp_path / "s")


def test_raising_a_stages_version_redoes_it_and_what_rests_on_it_and_nothing_else(build, corpus, monkeypatch):
    before = build(corpus, periods="10y")
    monkeypatch.setattr(Features, "version", Features.version + 1)
    after = build(corpus, out=before.path, periods="10y")
    redone = {kind for kind, names in after.manifest.parts.items() if names != before.manifest.parts[kind]}
    assert redone - {"catalogue"} == {"features", "tree", "clusters", "map"}
    assert after.manifest.rankings == before.manifest.rankings


def test_every_kind_of_part_has_a_version_of_its_own():
    assert [kind for kind in parts.Record.__subclasses__() if "version" not in vars(kind)] == []
