import pytest

from semshift import SemshiftError


def test_where_builds_on_a_part_and_lists_the_rest(build, corpus):
    documents = build(corpus, where="Genre=NEWS").documents()
    assert (documents["period"].notna() == (documents["genre"] == "news")).all()
    assert documents["reason"].dropna().unique().tolist() == ["left out by --where"]
    with pytest.raises(SemshiftError, match="values of genre are: news, fiction"):
        build(corpus, where="genre=poetry")
