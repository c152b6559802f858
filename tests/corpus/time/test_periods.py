import numpy as np
import pandas as pd
import pytest

from semshift import SemshiftError
from semshift.corpus.time.dates import label_of, read_date
from semshift.corpus.time.intervals import YEAR, Interval
from semshift.corpus.time.periods import cut_periods, spell_periods


def labels(spec, dates, tokens=10**6):
    days = np.array([read_date(str(date)).interval for date in dates])
    return [label_of(period) for period in cut_periods(spec, days, np.full(len(days), tokens))]


@pytest.mark.parametrize(
    ("spec", "dates", "expected"),
    [
        ("10y", [2001, 2012, 2023], ["2001-2009", "2010-2019", "2020-2023"]),
        ("centuries", ["-0195", "50"], ["-0195..-0101", "-0100..-0001", "0000-0050"]),
        ("quarter", ["2017-01-05", "2017-06-30"], ["2017-Q1", "2017-Q2"]),
        ("1m", ["2017-01-05", "2017-02-01"], ["2017-01", "2017-02"]),
        ("1959:1969:4", [1960], ["1959-1962", "1963-1966", "1967-1968"]),
        ("1800, 1850,1914", [1820], ["1800-1849", "1850-1913"]),
        (None, ["1810-1860", "1960-2010"], ["1810-1860", "1960-2010"]),
        (None, [1900, 1950, 2000], ["1900-1949", "1950-1999", "2000"]),
    ],
)
def test_periods(spec, dates, expected):
    assert labels(spec, dates) == expected


def test_default_periods_widen_as_text_thins_and_ignore_a_stray_date():
    years = [*range(1900, 2000)] * 10
    assert [len(labels(None, years, tokens)) for tokens in (10_000, 1500, 600)] == [20, 10, 5]
    assert labels(None, [*years, 19], 10_000) == labels(None, years, 10_000)
    decades = [Interval(year * YEAR, (year + 10) * YEAR) for year in (1900, 1910, 1920)]
    assert spell_periods(decades) == "10y"


@pytest.mark.parametrize("spec", ["ten", "0y", "2000:1990:2", "1900,1950", "1:2000:1", "1900,1950,1920"])
def test_bad_periods_are_refused(spec):
    with pytest.raises(SemshiftError, match="periods"):
        labels(spec, [1900])


def test_every_document_is_in_a_period_or_has_a_reason(build, corpus):
    extra = pd.DataFrame(
        [
            ("", "a mouse", "no date"),
            ("n.d.", "a mouse", "no date"),
            ("1905-1925", "a mouse", "wider"),
            ("1850", "a mouse", "outside"),
            ("Spring '43", "a mouse", "cannot read"),
            ("1950", " ", "no text"),
        ],
        columns=["date", "text", "cause"],
    )
    study = build(pd.concat([corpus, extra[["date", "text"]]]), periods="1900:1980:10")
    documents = study.documents()
    assert (documents["period"].isna() == documents["reason"].notna()).all()
    for reason, cause in zip(documents["reason"][len(corpus) :], extra["cause"], strict=True):
        assert cause in reason
    assert any(f'row {len(corpus) + 5}: cannot read "Spring \'43"' in notice for notice in study.notices)
