"""Builds that are killed or run out of disk, studies from strangers, and studies from earlier releases."""

import errno
import json
import shutil
import subprocess
import sys
import tarfile
import time
from pathlib import Path

import numpy as np
import pytest

import semshift
from semshift import SemshiftError
from semshift.store import parts
from semshift.store.folder import StudyFolder, fingerprint
from semshift.store.records import KINDS
from semshift.web.live import LiveStudy
from semshift.web.router import VIEWS
from tests.web.test_web import draw


@pytest.fixture
def copy(study, tmp_path):
    return shutil.copytree(study.path, tmp_path / "copy")


def part_of(path, kind):
    return path / "parts" / StudyFolder(path).manifest().parts[kind][0]


def forge(path, kind=None, manifest=None, **arrays):
    """Alter a study as its sender could, with hashes that fit."""
    if kind:
        part, draft = part_of(path, kind), path / "draft"
        draft.mkdir()
        parts.write_part(draft, KINDS[kind](**vars(parts.read_part(part, KINDS[kind])) | arrays))
        shutil.rmtree(part)
        draft.rename(part)
    content = json.loads((path / "study.json").read_text()) | (manifest or {})
    del content["checksum"]
    (path / "study.json").write_text(json.dumps(content | {"checksum": fingerprint(content)}))


def is_whole(path):
    return not StudyFolder(path).faults(StudyFolder(path).manifest(), thoroughly=True)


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


def test_an_altered_byte_is_refused_by_name_and_verify_finds_it_even_under_the_old_date(cli, copy):
    assert "is whole" in cli("verify", copy)[1]
    path = part_of(copy, "change") / "summary.npy"
    shutil.copy2(path, copy / "original")
    path.write_bytes(path.read_bytes()[:-1] + b"\x01")
    assert "summary.npy was altered" in cli("rank", copy)[2]
    shutil.copystat(copy / "original", path)
    status, out, error = cli("verify", copy, "--json")
    assert (status, len(json.loads(out)["faults"]), path.parent.name in error) == (2, 1, True)


@pytest.mark.parametrize("target", ["study.json", "parts", "PART", "PART/texts.arrow"])
def test_a_link_out_of_a_study_is_not_followed(copy, tmp_path, target):
    path = copy / target.replace("PART", f"parts/{part_of(copy, 'batch').name}")
    path.rename(tmp_path / "outside")
    path.symlink_to(tmp_path / "outside")
    with pytest.raises(SemshiftError, match="is a link"):
        semshift.open_study(copy)


def test_a_strangers_study_names_no_path_pickle_notebook_or_model_of_its_own(cli, copy, tmp_path):
    (copy / "notes.sqlite").symlink_to(tmp_path / "other.sqlite")
    with pytest.raises(SemshiftError, match="is a link"):
        semshift.open_study(copy).notebook.judge("mouse", "changed", "ann")
    forge(copy, manifest={"encoder": str(tmp_path), "encoder_revision": None})
    with pytest.raises(SemshiftError, match="semshift trust"):
        semshift.open_study(copy).usage_shift("cell", 1900, 1970)
    cli("trust", tmp_path)
    with pytest.raises(SemshiftError, match="Cannot load the model"):
        semshift.open_study(copy).usage_shift("cell", 1900, 1970)

    layout = part_of(copy, "map") / "layout.npy"
    np.save(layout, np.array([{"a": "pickle"}]))
    (layout.parent / "contents.json").write_text(
        json.dumps({"written": 0, "layout.npy": parts._describe(layout)})
    )
    with pytest.raises(SemshiftError, match="damaged"):
        semshift.open_study(copy).map()
    forge(copy, manifest={"parts": {"stream": ["../../x"]}})
    with pytest.raises(SemshiftError, match="damaged"):
        semshift.open_study(copy)


@pytest.mark.parametrize(("kind", "name"), [("placement", "units"), ("index", "positions")])
def test_forged_arrays_never_reach_compiled_code(copy, kind, name):
    forge(copy, kind, **{name: np.load(part_of(copy, kind) / f"{name}.npy") + 10**8})
    with pytest.raises(SemshiftError, match="do not fit together"):
        semshift.open_study(copy).carriers("mouse")


def test_once_the_model_is_on_disk_nothing_touches_the_network(study, copy):
    program = (
        "import sys, semshift\n"
        "def refuse(event, details):\n"
        "    if event in ('socket.connect', 'socket.getaddrinfo'): import os; os._exit(3)\n"
        "sys.addaudithook(refuse)\n"
        "assert len(semshift.open_study(sys.argv[1]).usage_shift('cell', 1900, 1970)) == 80"
    )
    subprocess.run([sys.executable, "-c", program, copy], check=True)


@pytest.mark.parametrize(
    "archive", sorted((Path(__file__).parent / "formats").glob("*.tar.xz")), ids=lambda path: path.name
)
def test_a_study_and_notebook_of_each_released_format_open_whole(archive, tmp_path):
    with tarfile.open(archive) as packed:
        packed.extractall(tmp_path, filter="data")
    live = LiveStudy(tmp_path / "study")
    study, notebook = live.study, live.study.notebook
    assert is_whole(study.path)
    assert study.ranking().set_index("word").loc["mouse", ["change_at", "shape"]].tolist() == [
        "1940-1959",
        "step",
    ]
    assert study.concordance("mouse")["match"].tolist() == ["mouse"] * study.frequency("mouse")["count"].sum()
    assert len(study.usage_shift("mouse", 1900, 1970)) == 20
    assert (notebook.verdicts(), notebook.notes()["note"].tolist()) == (
        {"mouse": "changed"},
        ["From animal to device."],
    )
    assert notebook.kept("mouse") == study.lines("mouse").page(0, 1)["key"].tolist()
    assert all(any(draw(live, f"?view={view}&word=mouse")) for view in VIEWS)
