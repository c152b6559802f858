import pytest

from tests.corpus.helpers import VERTICAL, read_file, words_and_lemmas


@pytest.mark.parametrize("suffix", ["vrt", "txt"])
def test_attributes_describe_the_document_and_the_lemma_column_is_found(tmp_path, suffix):
    [document] = read_file(tmp_path / f"a.{suffix}", VERTICAL)
    assert document.date == "1974"
    assert document.text == "The children went- <\n\nHome."
    assert document.metadata == {"genre": "a & b"}
    assert words_and_lemmas(document) == [
        ("The", "the"),
        ("children", "child"),
        ("went", "go"),
        ("Home", "home"),
    ]
