import json

import numpy as np
import pytest

from semshift.demo import demo_corpus
from semshift.evaluation.pseudowords import SCHEMAS, make_synthetic
from semshift.evaluation.schemas import confusion
from tests.corpora import TOPICS


@pytest.fixture(scope="module")
def speeches(tmp_path_factory):
    path = tmp_path_factory.mktemp("speeches") / "speeches.parquet"
    demo_corpus().to_parquet(path)
    return path


def test_pseudowords_follow_their_schemas_and_disjoint_periods_share_no_text():
    tokens = np.random.default_rng(0).integers(1, 600, 2_000_000).astype(np.int32)
    synthetic = make_synthetic(tokens, 600, size=200_000, shared=False, seed=0)
    assert len(np.unique(synthetic.pieces[:, :20], axis=0)) == len(synthetic.pieces)
    uses = np.array(
        [np.bincount(synthetic.pieces[synthetic.period == t].ravel(), minlength=740)[600:] for t in range(20)]
    )
    rates = {
        name: uses[:, synthetic.schema == at].mean(axis=1) / (100_000 / 599)
        for at, name in enumerate(SCHEMAS)
    }
    np.testing.assert_allclose(rates["D1"], np.logspace(-1, 0, 20), atol=0.06)
    assert np.flatnonzero(rates["D2"] > 1).tolist() == [4, 5, 6]


def test_clusters_are_matched_to_schemas_whatever_their_numbers():
    schema = np.repeat(np.arange(7), 3)
    assert np.trace(confusion(schema, np.r_[(schema[:-1] + 2) % 7, 0] + 1)) == 20


def test_our_default_clustering_beats_the_published_one_on_the_seven_schemas(cli, speeches, tmp_path):
    result = json.loads(cli("evaluate", "schemas", speeches, "--seeds", 1, "--out", tmp_path, "--json")[1])
    assert len(result["table"]) == 24
    assert 0.6 < result["accuracy"]["paper"] < result["accuracy"]["default"] - 0.05
    assert "Confusion matrices" in (tmp_path / "schemas.html").read_text("utf-8")


def test_the_controls_find_what_is_planted_and_nothing_else(cli, speeches, monkeypatch):
    monkeypatch.setattr("semshift.evaluation.controls._TOKENS_IN_ALL", 7_000_000)
    null, planted = (
        json.loads(cli("evaluate", name, speeches, "--periods", "1790:2027:60", "--json")[1])
        for name in ("null", "planted")
    )
    assert null["spearman"]["paper"] < -0.3
    assert abs(null["spearman"]["default"]) < 0.2
    assert null["q_below_05"] < 0.002
    assert planted["auc"]["default"] > planted["auc"]["paper"] + 0.15
    assert planted["frequency_only_flagged"] < 0.04


def test_dwug_scores_follow_the_gold_senses(cli, tmp_path):
    random, topics = np.random.default_rng(0), list(TOPICS.values())
    (tmp_path / "clusters/opt").mkdir(parents=True)
    for at, share in enumerate(np.linspace(0, 0.5, 7)):
        uses, clusters = ["identifier\tgrouping\tcontext\tindexes_target_token"], ["identifier\tcluster"]
        for number in range(80):
            sense = int(number >= 80 - 80 * share / 2)
            left, right = (" ".join(random.choice(topics[at + sense].split(), 5)) for _ in range(2))
            uses.append(
                f"u{number}\t{1 + number // 40}\t{left} word{at} {right}\t{len(left) + 1}:{len(left) + 6}"
            )
            clusters.append(f"u{number}\t{sense if number else -1}")
        (tmp_path / f"data/word{at}").mkdir(parents=True)
        (tmp_path / f"data/word{at}/uses.csv").write_text("\n".join(uses))
        (tmp_path / f"clusters/opt/word{at}.csv").write_text("\n".join(clusters))
    result = json.loads(cli("evaluate", "dwug", tmp_path, "--encoder", "context", "--json")[1])
    assert min(result["f_sus"], result["default_score"]) > 0.9
    usage = result["parts"][tmp_path.name]["tests"]["usage"]
    assert usage["period_label"]["spearman"] < result["usage"] <= usage["sus"]["high"]
    assert "not in the DWUG layout" in cli("evaluate", "dwug", tmp_path / "data")[2]
