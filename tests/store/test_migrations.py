import json
import tarfile
from pathlib import Path

import pytest

import semshift
from semshift import SemshiftError
from semshift.store import migrations, parts
from semshift.store.manifest import FORMAT
from semshift.web.router import VIEWS
from tests.studies import forge, part_of
from tests.web.drawing import draw, live_study

FORMATS = Path(__file__).parents[1] / "formats"


@pytest.fixture
def format_1(tmp_path):
    with tarfile.open(FORMATS / "study-1.tar.xz") as packed:
        packed.extractall(tmp_path, filter="data")
    return tmp_path / "study"


def files_of(path):
    return {file: file.read_bytes() for file in path.rglob("*") if file.is_file()}


def test_every_earlier_format_has_a_step_and_a_stored_study():
    assert list(migrations.STEPS) == list(range(1, FORMAT))
    assert all((FORMATS / f"study-{number}.tar.xz").exists() for number in migrations.STEPS)


def test_steps_run_in_order_from_the_studys_own_format(monkeypatch):
    def step(manifest, shelf):
        return manifest | {"seen": [*manifest["seen"], manifest["format"]]}

    monkeypatch.setattr(migrations, "STEPS", dict.fromkeys([1, 2, 3], step))
    assert migrations.migrate({"format": 2, "seen": []}, None, 4) == {"format": 4, "seen": [2, 3]}


def test_format_1_gives_the_answers_that_its_release_gave(format_1):
    study = semshift.open_study(format_1)
    ranking = study.ranking()
    assert ranking["word"][:4].tolist() == ["mouse", "cell", "marlowe", "the"]
    assert ranking["score"][:4].tolist() == pytest.approx([1.36491, 0.38175, 1.38331, 0.05108], abs=1e-5)
    assert ranking.set_index("word").loc["mouse", ["change_at", "shape"]].tolist() == ["1940-1959", "step"]
    assert study.similarity("mouse").iloc[0].tolist() == pytest.approx(
        [1, 0.99999, -0.07102, -0.07353], abs=1e-5
    )
    assert study.similarity("mouse", "corrected").iloc[0].tolist() == pytest.approx(
        [1, 1.00109, -0.1014, -0.09083], abs=1e-5
    )
    assert study.concordance("mouse")["match"].tolist() == ["mouse"] * study.frequency("mouse")["count"].sum()

    usages = study.usages("mouse")
    assert usages.groups()["usages"].tolist() == [22, 18]
    assert usages.flows().groupby("b")["mass"].sum().tolist() == pytest.approx(
        [0.69683, 0.54947, 0.65004], abs=1e-5
    )
    assert study.usage_shift("mouse", 1900, 1970)["sus"][[0, 19]].tolist() == pytest.approx(
        [-0.45606, 0.48241], abs=1e-5
    )


def test_format_1_opens_whole_with_its_notebook_and_is_left_as_it_was(format_1, cli):
    before = files_of(format_1)
    live = live_study(format_1)
    notebook = live.study.notebook
    assert all(any(draw(live, f"?view={view}&word=mouse")) for view in VIEWS)
    assert notebook.verdicts() == {"mouse": "changed"}
    assert notebook.notes()["note"].tolist() == ["From animal to device."]
    assert notebook.kept("mouse") == live.study.lines("mouse").page(0, 1)["key"].tolist()
    assert len(live.study.usage_shift("cell", 1900, 1970)) == 20
    assert "all 22 parts match" in cli("verify", format_1)[1]
    assert files_of(format_1) == before


def test_a_sentence_kept_in_format_1_is_not_kept_twice_and_can_be_removed(format_1):
    study = semshift.open_study(format_1)
    line = study.lines("mouse").page(0, 1)
    study.notebook.keep("mouse", line, "bob")
    assert study.notebook.basket()["key"].tolist() == line["key"].tolist()
    study.notebook.drop(line["key"][0], "bob")
    assert study.notebook.basket().empty


def test_a_build_over_format_1_keeps_its_keys_its_notebook_and_whoever_has_it_open(format_1, build):
    old = semshift.open_study(format_1)
    [texts] = parts.read_contents(part_of(format_1, "batch")).values()
    corpus = old.documents()[["id", "date"]].assign(text=texts["text"].to_pylist())
    new = build(corpus, out=format_1, periods="20y", min_count=10, dim=8)
    assert json.loads((format_1 / "study.json").read_text())["format"] == FORMAT
    assert new.lines("mouse").page().equals(old.lines("mouse").page())
    assert new.notebook.kept("mouse") == new.lines("mouse").page(0, 1)["key"].tolist()
    assert len(old.usage_shift("mouse", 1900, 1970)) == 20


@pytest.mark.parametrize("forged", [{"usages": {"mouse": "../../x"}}, {"parts": []}, {"format": 0}])
def test_a_forged_old_manifest_is_refused(format_1, forged):
    forge(format_1, manifest=forged)
    with pytest.raises(SemshiftError, match="damaged"):
        semshift.open_study(format_1)
