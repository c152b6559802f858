import numpy as np
import pandas as pd
import pytest

import semshift
from semshift.methods import arrays
from semshift.pipeline.stages import vectors
from tests.corpora import PERIODS, make_corpus


def test_an_interrupted_build_publishes_nothing_and_resumes(build, corpus, tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    first = build(corpus, out=tmp_path / "s", periods="10y")
    with monkeypatch.context() as patch:
        patch.setattr("semshift.pipeline.stages.map.tsne", interrupt)
        with pytest.raises(KeyboardInterrupt):
            build(corpus, out=tmp_path / "s", periods="20y")
    assert semshift.open_study(tmp_path / "s").periods == PERIODS
    monkeypatch.setattr(vectors, "joint_projection", None)  # done already, so never called
    assert len(build(corpus, out=tmp_path / "s", periods="20y").periods) == 4
    assert first.similarity("mouse").shape == (8, 8)  # whoever had it open keeps it


def test_many_periods_in_small_blocks_give_the_same_ranking(build, monkeypatch):
    corpus = make_corpus(documents=80, sentences=30)
    whole = build(corpus, periods="1y", min_count=5)
    monkeypatch.setattr(arrays, "_CELLS_A_BLOCK", 80 * 80 * 7)
    blocks = build(corpus, periods="1y", min_count=5)
    pd.testing.assert_frame_equal(blocks.ranking(), whole.ranking())
    assert whole.ranking().set_index("word").loc["mouse", ["change_at", "shape"]].tolist() == ["1940", "step"]
    for cluster in blocks.clusters().itertuples():
        cells = whole.matrices(cluster.words, "corrected")[:, 50, 70]
        np.testing.assert_allclose(cluster.matrix[50, 70], pd.Series(cells).mean(), rtol=1e-4)
