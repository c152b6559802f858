import pytest

from semshift.corpus.tokens.sentences import paragraph_round


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One.\n\nTwo. The\nword here.\nThree.\n \nFour.", "Two. The\nword here.\nThree."),
        ("One.\nTwo. The\nword here.\nThree.", "Two. The\nword here."),
        ("x " * 2000 + "word", "… " + "x " * 750 + "word"),
    ],
)
def test_a_paragraph_is_found_with_or_without_empty_lines(text, expected):
    start = text.index("word")
    assert "word".join(paragraph_round(text, start, start + 4)) == expected


def test_a_line_holds_its_second_word_on_the_side_where_it_stands(study):
    lines = study.lines("mouse", near="cheese").page(in_line=True)
    seconds = [(line.left.second.lower(), line.right.second) for line in lines["in_line"]]
    assert set(seconds) == {("cheese", ""), ("", "cheese")}
