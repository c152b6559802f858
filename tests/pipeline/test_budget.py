import shutil
from types import SimpleNamespace

import pytest

from semshift import SemshiftError
from semshift.pipeline import budget
from semshift.pipeline.stages import catalogue


def test_a_build_that_cannot_fit_says_so_first_and_names_the_setting(build, corpus, tmp_path, monkeypatch):
    corpus.to_csv(tmp_path / "in.csv")
    monkeypatch.setattr(budget, "memory_gb", lambda: 0.1)
    with pytest.raises(SemshiftError, match=r"GB of memory.*--min-count"):
        build(corpus)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1000))
    monkeypatch.setattr(catalogue, "_batches", None)
    with pytest.raises(SemshiftError, match=r"GB of disk.*--out"):
        build(tmp_path / "in.csv")
