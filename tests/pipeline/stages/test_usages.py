import pytest

from semshift import SemshiftError


def test_without_its_model_a_study_is_still_built_and_says_what_to_do(build, corpus, tmp_path):
    (tmp_path / "empty").mkdir()
    study = build(corpus, usages=2, encoder=str(tmp_path / "empty"))
    assert "--encoder context" in study.manifest.encoder_fault
    assert "mouse" in study.ranking()["word"][:4].tolist()
    with pytest.raises(SemshiftError, match="Cannot load the model"):
        study.usage_shift("mouse", 1900, 1975)
