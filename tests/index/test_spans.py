import pytest

from semshift import SemshiftError


def test_every_key_names_one_line_and_leads_back_to_it(study):
    lines = study.lines("mouse").page()
    assert lines["key"].is_unique
    for line in lines[::25].itertuples():
        assert study.line(line.key)["position"].tolist() == [line.position]
        assert study.paragraph(line.key).equals(study.paragraph(line.position))


@pytest.mark.parametrize("usage", ["", "nonsense", "0" * 16 + "-0-5", "-1", str(10**30)])
def test_a_usage_that_the_study_lacks_is_refused(study, usage):
    with pytest.raises(SemshiftError, match="no such line"):
        study.paragraph(usage)


def test_a_key_is_refused_with_another_span_or_for_another_word(study):
    [key] = study.lines("mouse").page(limit=1)["key"]
    for asked, word in ((key + "0", None), (key, "cell")):
        with pytest.raises(SemshiftError, match="no such line"):
            study.line(asked, word)
