import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import semshift
from semshift.corpus.tokens.scanner import GAP
from tests.corpora import HOSTILE, PERIODS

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
            words = ["" if each == GAP else each for each in row.words]
            for at in (at for at, each in enumerate(words) if each == word):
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
        each[1:] for each in sorted(expected)[offset : offset + 7]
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


def test_counts_equal_lines_and_lines_are_the_original_text(study, corpus):
    texts = dict(zip(corpus["id"], corpus["text"], strict=True)) | {"<i>hostile</i>": HOSTILE}
    lines, frequency = study.concordance("MOUSE"), study.frequency("mouse")
    assert len(lines) == sum(len(re.findall(r"\bmouse\b", text)) for text in texts.values())
    assert frequency["count"].tolist() == [len(study.concordance("mouse", period)) for period in PERIODS]
    assert frequency["documents"].tolist() == lines.groupby("period")["document"].nunique().tolist()
    assert lines["date"].is_monotonic_increasing
    for line in lines.itertuples():
        assert (
            texts[line.document][line.start - len(line.left) : line.end + len(line.right)]
            == line.left + "mouse" + line.right
        )
