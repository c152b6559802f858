"""Each download holds what its page shows. The address asks for other than the defaults."""

import contextlib
import io
import zipfile

import pandas as pd
import pytest

from semshift import SemshiftError
from semshift.web.router import DOWNLOADS
from tests.corpora import PERIODS
from tests.web.drawing import download

EARLY = "1910-1919"
LATE = "1960-1969"
ADDRESS = (
    f"?word=mouse&a={EARLY}&b={LATE}&words=mouse,cell&field=genre&value=news&period={LATE}&order=left"
    "&listed=cell,mouse,alert,unheard&sort=word&k=3&raw=True"
)
UNLISTED = ["position", "key"]
TABLES = {
    "map.csv": lambda study: study.map(3),
    "cuts.csv": lambda study: study.cuts(),
    "corrected.csv": lambda study: study.similarity("mouse", "corrected").reset_index(names="period"),
    "paper.csv": lambda study: study.similarity("mouse", "paper").reset_index(names="period"),
    "contexts.csv": lambda study: study.context_change("mouse", EARLY, LATE, raw=True),
    "lines.csv": lambda study: (
        study.lines("mouse", LATE, where={"genre": "news"}).page(order="left").drop(columns=UNLISTED)
    ),
    "neighbours.csv": lambda study: study.neighbours_over_time("mouse"),
    "alike.csv": lambda study: study.alike("mouse"),
    "carrying-documents.csv": lambda study: study.carriers("mouse").documents(100),
    "carrying-groups.csv": lambda study: study.carriers("mouse").values("genre"),
    "usages.csv": lambda study: study.usage_shift("mouse", EARLY, LATE).drop(columns=UNLISTED),
    "similarities.csv": lambda study: study.compare(["mouse", "cell"]),
    "periods.csv": lambda study: study.report.periods,
    "mix.csv": lambda study: study.metadata_mix("genre").reset_index(names="period"),
}
BY_WORD = {"frequencies.csv": "frequency", "compared-neighbours.csv": "neighbours_over_time"}
OTHERS = {
    *("changes.csv", "word-list.csv", "set-aside.csv", "methods.txt", "report.html", "dwug.zip"),
    *("verdicts.csv", "basket.csv", "basket.txt"),
}


def test_every_download_is_checked_here():
    assert set(DOWNLOADS) == {*TABLES, *BY_WORD, *OTHERS}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_is_the_studys_answer_for_the_address(live, name):
    expected = TABLES[name](live.study)
    assert len(expected)
    pd.testing.assert_frame_equal(download(live, name, ADDRESS), expected)


@pytest.mark.parametrize("name", BY_WORD)
def test_compared_words_each_have_their_rows(live, name):
    table = download(live, name, ADDRESS)
    assert table["of"].unique().tolist() == ["mouse", "cell"]
    expected = getattr(live.study, BY_WORD[name])("cell")
    pd.testing.assert_frame_equal(table[table["of"] == "cell"].drop(columns="of"), expected)


def test_the_ranking_is_filtered_and_sorted_and_the_list_is_screened(live):
    table = download(live, "changes.csv", ADDRESS)
    assert table["word"].tolist() == ["cell", "mouse"]
    for row in table.itertuples():
        result = live.study.result(row.word)
        assert (row.rank, row.score) == (result["rank"], result["score"])
    statuses = dict(download(live, "word-list.csv", ADDRESS).to_numpy())
    assert statuses == {"cell": "analysed", "mouse": "analysed", "alert": "too rare", "unheard": "absent"}


def test_the_corpus_files_say_what_was_set_aside_and_how_it_was_analysed(live):
    assert download(live, "set-aside.csv", ADDRESS)["reason"].tolist() == ["no date"]
    tokens = live.study.period_sizes()["tokens"].sum()
    extent = f"321 documents and {tokens:,} tokens in 8 periods, from {PERIODS[0]}"
    assert extent in download(live, "methods.txt", ADDRESS)


def test_the_report_and_the_sample_are_of_the_chosen_periods(live):
    report = download(live, "report.html", ADDRESS)
    assert f"{EARLY}: lowest SUS" in report
    assert f"More in {LATE}" in report
    archive = zipfile.ZipFile(io.BytesIO(download(live, "dwug.zip", ADDRESS)))
    uses = pd.read_csv(archive.open("data/mouse/uses.csv"), sep="\t")
    assert (uses["date"] // 10 * 10).value_counts().to_dict() == {1910: 40, 1960: 40}


def test_the_notebooks_files_hold_what_was_saved(live):
    notebook = live.study.notebook
    line = live.study.lines("mouse").page(0, 1)
    notebook.keep("mouse", line, "ann")
    notebook.judge("mouse", "changed", "ann")
    notebook.add_note("mouse", "A device.", "bob")
    notebook.add_note("mouse", "Agreed.", "ann")
    [kept] = line.itertuples()
    sentence = kept.left + kept.match + kept.right
    citation = f"{kept.source} ({kept.date}). DataFrame, document {kept.document}, character {kept.start}."
    assert download(live, "basket.txt", "") == f"(1) {sentence}\n    {citation}\n\n"
    [saved] = download(live, "basket.csv", "").itertuples()
    assert (saved.sentence, saved.citation, saved.author) == (sentence, citation, "ann")
    [judged] = download(live, "verdicts.csv", "").itertuples()
    assert (judged.verdict, judged.by, judged.notes) == ("changed", "ann", "A device. (bob)\nAgreed. (ann)")


@pytest.mark.parametrize("name", DOWNLOADS)
@pytest.mark.parametrize("word", ["alert", "unheard", ""])
def test_for_a_rare_or_absent_word_a_download_is_made_or_says_why_not(live, name, word):
    with contextlib.suppress(SemshiftError):
        assert isinstance(download(live, name, f"?word={word}"), pd.DataFrame | str | bytes)
