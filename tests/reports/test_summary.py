import re

import pandas as pd

from semshift.reports.summary import Mention, Summary
from tests.corpora import TOPICS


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


def test_the_movement_names_both_periods_contexts():
    summary = Summary("", ("1900", "1950"), (["cat", "barn"], ["click"]), pd.DataFrame())
    assert summary.movement == "Its contexts moved from cat, barn (1900) to click (1950)."
    assert Mention("click", "1950", "rising") in summary.movement_parts
    assert Summary("", ("1900", "1950"), ([], ["click"]), pd.DataFrame()).movement == ""
