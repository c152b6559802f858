from hypothesis import given
from hypothesis import strategies as st

from semshift.corpus.tokens.sentences import sentence_round


@given(st.text('ab .!?\n"AMr。', max_size=700), st.data())
def test_a_sentence_is_the_original_text_round_its_span(text, data):
    start = data.draw(st.integers(0, len(text)))
    left, right = sentence_round(text[:start] + "word" + text[start:], start, start + 4)
    assert text[:start].endswith(left)
    assert text[start:].startswith(right)


def test_a_sentence_does_not_end_at_a_title_or_an_initial():
    text = "It rained. Mr. J. Smith saw a mouse in St. Ives. Then he left."
    assert sentence_round(text, 30, 35) == ("Mr. J. Smith saw a ", " in St. Ives.")
