import re

from hypothesis import given
from hypothesis import strategies as st

from tests.corpus.helpers import checked_tokens

ANY_TEXT = st.text(st.characters(codec="utf-8"))
TRICKY_TEXT = st.text("lsqué'’-.\n 1\u0301😀")
TEXTS = st.lists(ANY_TEXT | TRICKY_TEXT, min_size=1, max_size=4)


def count_letters(text):
    """Without the one that serves as an apostrophe, and without the planes that are classed wholesale."""
    return sum(
        character.isalpha() and character != "\u02bc" and ord(character) < 0x20000 for character in text
    )


@given(TEXTS)
def test_spans_are_right_for_any_text_and_no_letter_is_lost(texts):
    for text, tokens in zip(texts, checked_tokens(texts), strict=True):
        assert count_letters("".join(tokens)) == count_letters(text)


@given(TEXTS)
def test_the_plain_tokenisers_equal_plain_code(texts):
    assert checked_tokens(texts, "whitespace") == [text.replace("\0", " ").split() for text in texts]
    latin = [re.sub(r"[^\0-\x7fé]", " ", text) for text in texts]
    assert checked_tokens(latin, "letters") == [re.findall(r"[^\W\d_]+", text) for text in latin]


def test_more_distinct_forms_than_the_first_hash_table_holds():
    many = [f"w{number}" for number in range(70_000)] * 2
    assert checked_tokens([" ".join(many)]) == [many]
