import pytest

from tests.corpus.helpers import CONLLU, read_file, words_and_lemmas


@pytest.mark.parametrize("suffix", ["conllu", "txt"])
def test_comments_date_the_documents_and_multiword_tokens_count_as_their_parts(tmp_path, suffix):
    one, two = read_file(tmp_path / f"a.{suffix}", CONLLU)
    assert one.id == "one"
    assert one.date == "1974"
    assert one.text == "The children went zum can't."
    assert two.date == "1990"
    assert words_and_lemmas(one)[2:] == [
        ("went", "go"),
        ("zu", "zu"),
        ("zum", "der"),
        ("ca", "can"),
        ("n't", "not"),
    ]
