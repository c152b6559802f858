import pytest

from semshift.web.state import State


@pytest.mark.parametrize(
    ("here", "by_a_link", "by_a_search"),
    [
        ("?shape=step&page=3", "?view=word&word=cell", "?view=word&word=cell&shape=step"),
        ("?view=map&word=mouse&a=1900&k=5", "?view=map&word=cell&k=5", "?view=map&word=cell&k=5"),
        (
            "?view=lines&word=mouse&order=left&wide=x&page=2",
            "?view=lines&word=cell",
            "?view=lines&word=cell&order=left",
        ),
        ("?view=compare&words=mouse", "?view=compare&words=mouse%2Ccell", "?view=compare&words=mouse%2Ccell"),
    ],
)
def test_another_word_opens_in_the_same_view_without_what_belonged_to_the_last(here, by_a_link, by_a_search):
    state = State.from_url(here)
    assert state.word_url("cell") == by_a_link
    assert state.search_url("cell") == by_a_search
