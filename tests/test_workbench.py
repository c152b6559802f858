"""The evidence behind the numbers, the notebook, and what is exported."""

import csv
import io
import re
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import semshift
from semshift import SemshiftError
from semshift.corpus.formats.dwug import read_uses
from semshift.corpus.tokens.scanner import GAP
from semshift.corpus.tokens.sentences import paragraph_round
from semshift.export.report import word_report
from semshift.export.tables import dwug_archive, excel_csv
from semshift.store.notebook import Notebook
from tests.corpora import HOSTILE, TOPICS

LETTERS = list("abcde")


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """Short documents of few words and some gaps, so that edges and ties are everywhere."""
    random = np.random.default_rng(0)
    texts = [
        [*random.choice([*LETTERS, GAP], random.integers(1, 14), p=[0.4, 0.2, 0.15, 0.1, 0.1, 0.05]), "a"]
        for _ in range(200)
    ]
    table = pd.DataFrame(
        {"text": map(" ".join, texts), "date": random.integers(1900, 1930, 200), "id": range(200)}
    )
    table["genre"] = random.choice(["news", "newsletter"], 200)
    study = semshift.build(
        table, tmp_path_factory.mktemp("tiny"), quiet=True, periods="10y", usages=0, window=3
    )
    return study, table.assign(words=texts)


@given(
    st.sampled_from(LETTERS),
    st.sampled_from([None, *LETTERS]),
    st.sampled_from([None, 1900, 1920]),
    st.sampled_from([None, "news"]),
    st.sampled_from(["date", "left", "right"]),
    st.integers(0, 60),
)
def test_lines_equal_a_plain_search_and_sort(tiny, word, near, period, genre, order, offset):
    study, table = tiny
    expected = []
    for row in table.itertuples():
        if (period is None or period <= row.date < period + 10) and genre in (None, row.genre):
            words = ["" if own == GAP else own for own in row.words]
            for at in (at for at, own in enumerate(words) if own == word):
                sides = {"left": words[:at][::-1], "right": words[at + 1 :]}
                pairs = sum(
                    [*side[:3], ""][: [*side[:3], ""].index("")].count(near) for side in sides.values()
                )
                key = row.date if order == "date" else [*sides[order], "", "", ""][:3]
                expected += [(key, row.id, 2 * at)] * (pairs if near else 1)
    lines = study.lines(word, period, near=near, where={"genre": genre} if genre else None)
    found = lines.page(offset, 7, order)
    assert len(lines) == len(expected)
    assert list(zip(found["document"].astype(int), found["start"], strict=True)) == [
        own[1:] for own in sorted(expected)[offset : offset + 7]
    ]


def test_a_contexts_count_is_its_number_of_lines(tiny):
    study, _ = tiny
    for row in study.context_change("b", 1900, 1920).itertuples():
        assert [len(study.lines("b", period, near=row.context)) for period in (1900, 1920)] == [
            row.count_a,
            row.count_b,
        ]
    between = study.ranking((1900, 1920)).set_index("word")
    assert between["count"]["b"] == len(study.lines("b", "1900,1920"))
    assert len(study.lines("b", where={"Genre": "NEW"})) == len(study.lines("b"))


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


def test_neighbours_arrive_and_leave_with_the_change_and_equal_plain_cosines(study):
    table = study.neighbours_over_time("mouse", 8)
    arriving, leaving = (
        table.query("arrives and period == '1940-1949'"),
        table.query("leaves and period == '1930-1939'"),
    )
    assert (len(arriving), len(leaving)) == (8, 8)
    assert set(arriving["word"]) - {"virus"} <= set(TOPICS["computer"].split())
    others = study.compare(["mouse", *study.words]).query("word == 'mouse' and period == '1970-1979'")
    np.testing.assert_allclose(
        study.neighbours("mouse", 1970, 5)["similarity"], others["similarity"].nlargest(5), atol=1e-5
    )
    path = study.word_path("mouse").query("own")
    assert np.abs(np.diff(path["x"])).argmax() == 3
    assert study.alike("mouse")["word"][0] == "marlowe"


def test_one_genre_is_found_to_carry_a_change_that_is_only_its_arrival(build, corpus):
    random, words = np.random.default_rng(0), TOPICS["money"].split()
    texts = [" ".join(np.insert(random.choice(words, 200), range(5, 200, 10), "anchor")) for _ in range(40)]
    reports = pd.DataFrame(
        {"id": [f"r{at}" for at in range(40)], "date": "1975", "text": texts, "genre": "finance"}
    )
    study = build(pd.concat([corpus, reports]), periods="20y")
    carriers = study.carriers("anchor")
    values = carriers.values("genre").set_index("value")
    assert values.index[0] == "finance"
    assert max(abs(values["without"]["finance"]), abs(values["within"]["news"])) < carriers.score / 10
    assert values["uses"].sum() == len(study.lines("anchor"))
    top = carriers.documents(3)
    assert top["document"].str.startswith("r").all()
    assert carriers.score - top["without"].iloc[-1] == pytest.approx(top["adds"].sum(), rel=0.25)


def test_the_summary_tells_the_planted_story(study):
    summary = study.summary("MOUSE")
    assert "almost certainly changed in one step, in 1940-1949" in summary.text
    for topic, contexts, line in zip(
        ("animal", "computer"), summary.contexts, summary.sentences.itertuples(), strict=True
    ):
        assert set(contexts) < set(TOPICS[topic].split())
        assert set(contexts) & set(re.findall(r"\w+", line.left + line.right))
    assert "no sure sign" in study.summary("wireless").text
    assert study.starters[0] in ("mouse", "cell", "note")


def test_a_change_across_blank_periods_is_not_dated_more_closely_than_the_gap(build, corpus):
    study = build(corpus[~corpus["date"].str.startswith("193")], periods="10y")
    assert "somewhere between 1920-1929 and 1940-1949" in study.summary("mouse").text


def test_people_saving_at_once_lose_nothing(tmp_path):
    def save(at):
        notebook = Notebook(tmp_path / "notes.sqlite")
        notebook.judge("mouse", "changed", f"user{at}")
        for _ in range(2):  # a retry
            notebook.add_note("mouse", f"note {at}", f"user{at}", key=str(at))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(save, range(40)))
    notebook = Notebook(tmp_path / "notes.sqlite")
    notebook.remove_note("0", "user1")
    assert sorted(notebook.notes()["note"]) == sorted(f"note {at}" for at in range(40))
    assert notebook.verdict_history()["author"].nunique() == 40
    with pytest.raises(SemshiftError, match="no verdict"):
        notebook.judge("mouse", "maybe", "user0")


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


@given(st.lists(st.text(st.sampled_from('=+-@\t\r\n ;,"aé語'), max_size=6), min_size=1, max_size=4))
def test_no_cell_of_a_csv_runs_as_a_formula_and_none_is_lost(cells):
    content = excel_csv(pd.DataFrame({"=name": cells, "number": -1.5}))
    assert content.startswith(b"\xef\xbb\xbf")
    head, *rows = csv.reader(
        io.StringIO(content.decode("utf-8-sig"), newline=""), quoting=csv.QUOTE_NONNUMERIC
    )
    assert head == ["'=name", "number"]
    assert [[text.removeprefix("'"), number] for text, number in rows] == [[cell, -1.5] for cell in cells]
    assert not any(text.lstrip().startswith(tuple("=+-@")) for text, _ in rows)


def test_a_dwug_sample_reads_back_with_true_spans(study, tmp_path):
    usages = study.usage_sample("mouse", 1900, 1970)
    assert usages["position"].equals(study.usage_shift("mouse", 1900, 1970)["position"])
    usages.loc[0, "left"] = '=1\t"two\nlines '
    zipfile.ZipFile(io.BytesIO(dwug_archive("../mouse", usages))).extractall(tmp_path)
    uses = read_uses(tmp_path)
    assert {use.context[use.start : use.end] for use in uses.itertuples()} == {"mouse"}
    assert uses["grouping"].value_counts().tolist() == [40, 40]
    assert not uses["context"][0].startswith("=")


def test_markup_stays_text_in_the_report_of_a_rare_word(study):
    report = word_report(study, "alert")
    assert "&lt;script&gt;<mark>alert</mark>" in report
    assert HOSTILE.split()[0] not in report


def test_a_newer_or_damaged_notebook_is_refused_by_name_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "newer")) as database:
        database.execute("PRAGMA user_version = 99")
    (tmp_path / "damaged").write_text("not a database, " * 100)
    for name in ("newer", "damaged"):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(SemshiftError, match=name):
            Notebook(tmp_path / name).judge("mouse", "changed", "ann")
        assert (tmp_path / name).read_bytes() == before
