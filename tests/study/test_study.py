import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from semshift import SemshiftError
from tests.corpora import PERIODS


def test_a_new_word_has_blank_cells_and_stays_in(study):
    for kind in ("paper", "corrected"):
        known = study.similarity("radio", kind).notna()
        np.testing.assert_array_equal(known, np.outer(np.arange(8) >= 3, np.arange(8) >= 3))
    with pytest.raises(SemshiftError, match="too few uses in 1900-1909"):
        study.neighbours("radio", 1905)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda study: study.similarity("cafe"), "Did you mean café"),
        (lambda study: study.similarity("mosue"), "Did you mean mouse"),
        (lambda study: study.similarity("alert"), "too little data"),
        (lambda study: study.concordance("mouse", "1850"), "no period “1850”"),
        (lambda study: study.neighbours("mouse", "1900-1929"), "several periods"),
        (lambda study: study.ranking(("1900:1920", "1920:1950")), "share a period"),
        (lambda study: study.usage_shift("radio", 1900, 1970), "fewer than 5 usages in 1900-1909"),
    ],
)
def test_questions_without_an_answer_say_why(study, ask, message):
    with pytest.raises(SemshiftError, match=message):
        ask(study)


def test_two_periods_ten_words_and_a_book_on_one_line(build):
    random, words = np.random.default_rng(0), ["null", "nan", "NA", "true", "1e5", *"abcde"]
    texts = [" ".join(random.choice(words, size)) for size in (400_000, 500, 500, 500)]
    study = build(pd.DataFrame({"date": [1900, 1900, 1950, 1950], "text": [texts[0] + " finis", *texts[1:]]}))
    assert sorted(study.words) == sorted(map(str.lower, words))
    assert study.concordance("finis")["end"].tolist() == [len(texts[0]) + 6]
    assert np.ptp(study.map()["x"]) > 0


def test_an_empty_period_is_blank_for_all(build, corpus):
    study = build(corpus[~corpus["date"].str.startswith("192")], periods="10y")
    assert study.frequency("mouse")["per_million"].isna().tolist() == [
        period == "1920-1929" for period in PERIODS
    ]
    assert study.ranking().set_index("word")["change_at"]["mouse"] == "1940-1949"
    assert "No texts in 1920-1929." in study.notices


def test_the_package_and_the_dashboard_load_no_torch(study):
    program = (
        "import sys, app, semshift; semshift.open_study(sys.argv[1]).compare_usages('mouse', 1910, "
        "1950).balanced_plan()"
    )
    program += (
        "; assert not {'torch', 'transformers'} & set(sys.modules); assert "
        "app.server.test_client().get('/healthz').text == 'ok'"
    )
    subprocess.run(
        [sys.executable, "-c", program, study.path],
        check=True,
        env=os.environ | {"SEMSHIFT_STUDY": str(study.path)},
    )
