import pytest

import semshift


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        (None, [], "no file or folder"),
        ("when,text\n1900,a", [], 'no column called "date". Its columns are: when, text'),
        ("date,words\n1900,a", ["--text-column", "body"], 'no column called "body"'),
        ("date,text\n1900,a\nSpring '43,b", [], 'row 3: cannot read "Spring \'43" as a date.\nWrite 1943'),
        ("date,text\n1900,a\n1900,b", [], "only one period"),
        ("date,text\n1900,a\n1905,b", ["--periods", "10y"], "only one period (1900-1905)"),
        ("date,text\n1900,a b\n1950,a b", [], "too little text"),
        ("date,text\n", [], "no documents"),
        ("date,text\n1900,a", ["--window", "0"], "window cannot be 0"),
        ("date,text\n1900,a", ["--encoding", "klingon"], "encoding cannot be"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_the_study_whole(cli, study, tmp_path, content, flags, message):
    if content:
        (tmp_path / "in.csv").write_text(content)
    for out in (study.path, tmp_path / "new"):
        status, _, error = cli("build", tmp_path / "in.csv", "--out", out, *flags)
        assert status == 2
        assert message in error
    assert semshift.open_study(study.path).ranking().equals(study.ranking())
    assert not (tmp_path / "new").exists()
