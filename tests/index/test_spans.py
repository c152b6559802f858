import pytest

from semshift import SemshiftError


def test_every_key_names_one_line_and_leads_back_to_it(study):
    lines = study.lines("mouse").page()
    assert lines["key"].is_unique
    for line in lines[::25].itertuples():
        assert study.line(line.key)["position"].tolist() == [line.position]
        assert study.paragraph(line.key).equals(study.paragraph(line.position))


@pytest.mark.parametrize(
    "usage", ["", "nonsense", "0" * 16 + "-0-5", "f" * 16 + "-9999999999-0", -1, str(10**30)]
)
def test_a_usage_that_the_study_lacks_is_refused(study, usage):
    with pytest.raises(SemshiftError, match="no such line"):
        study.paragraph(usage)


def test_a_key_is_refused_with_another_span_or_for_another_word(study):
    [key] = study.lines("mouse").page(limit=1)["key"]
    document, start, end = key.split("-")
    for asked, word in (
        (key + "0", None),
        (f"{document}-{start}-0", None),
        (f"{document}-9999999999-{end}", None),
        (key, "cell"),
    ):
        with pytest.raises(SemshiftError, match="no such line"):
            study.line(asked, word)


def test_words_that_share_a_span_are_told_apart_by_the_word(build, tmp_path):
    rows = ["1-2\tzum", "1\tzu", "2\tdem", "3\tHaus"]
    sentence = "".join(row + "\t_" * 8 + "\n" for row in rows) + "\n"
    for year in (1900, 1950):
        (tmp_path / f"{year}.conllu").write_text(sentence * year, "utf-8")
    study = build(sorted(tmp_path.glob("*.conllu")))
    line = study.lines("dem").page(5, 1)
    assert line["match"].tolist() == ["zum"]
    assert study.line(line["key"][0], "dem").equals(line)
