import pandas as pd
import pytest


def test_a_kept_sentence_is_still_ticked_after_texts_are_added_before_it(build, corpus, tmp_path):
    first = build(corpus[10:], out=tmp_path / "s", periods="10y")
    first.notebook.keep("mouse", first.lines("mouse", 1950).page(0, 3), "ann")
    second = build(corpus, out=tmp_path / "s", periods="20y")
    lines = second.lines("mouse").page()
    ticked = lines[lines["key"].isin(second.notebook.kept("mouse"))]
    assert (
        ticked[["document", "start"]].to_numpy().tolist()
        == second.notebook.basket()[["document", "start"]].to_numpy().tolist()
    )
    assert len(ticked) == 3


def ticked(study):
    lines = study.lines("mouse").page()
    return lines[lines["key"].isin(study.notebook.kept("mouse"))]


@pytest.fixture
def kept(build, corpus):
    """A study whose first sentence of 1950 is in the basket."""
    study = build(corpus, periods="10y")
    study.notebook.keep("mouse", study.lines("mouse", 1950).page(0, 1), "ann")
    return study


def test_a_tick_follows_its_sentence_when_its_document_grows(build, corpus, kept):
    grown = build(corpus.assign(text=corpus["text"] + " More was added."), out=kept.path, periods="10y")
    [before] = ticked(kept).itertuples()
    [after] = ticked(grown).itertuples()
    assert after.key != before.key
    assert (after.document, after.start) == (before.document, before.start)
    grown.notebook.drop(after.key, "ann")
    assert grown.notebook.basket().empty


def test_a_tick_stays_with_its_document_when_an_earlier_copy_is_added(build, corpus, kept):
    [document] = ticked(kept)["document"]
    copy = corpus[corpus["id"] == document].assign(id="copy", date="1901")
    study = build(pd.concat([copy, corpus]), out=kept.path, periods="10y")
    assert ticked(study)["document"].tolist() == [document]


def test_a_sentence_whose_document_is_gone_stays_in_the_basket_and_ticks_nothing(build, corpus, kept):
    [document] = ticked(kept)["document"]
    study = build(corpus[corpus["id"] != document], out=kept.path, periods="10y")
    assert study.notebook.basket()["document"].tolist() == [document]
    assert ticked(study).empty
