import datetime as dt

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semshift import SemshiftError
from semshift.corpus.time.dates import label_of, read_date
from semshift.corpus.time.intervals import Interval

SPELLINGS = {
    "1623": [
        "1623",
        " 1623 ",
        "1623.0",
        "c. 1623",
        "ca.1623",
        "[1623]",
        "1623?",
        "1624 [1623]",
        "１６２３年",
        "1623-00-00",
    ],
    "1850-1859": ["1850s", "1850's", "185-", "1850–59", "1850-1859", "1850 to 1859", "1850/1859"],
    "1800-1899": ["19th century", "18--"],
    "-0195": ["-0195", "195 BC", "195 BCE"],
    "2017-02": ["2017-02", "2017/2", "02/2017", "Feb 2017", "February, 2017", "2017年2月", "201702"],
    "2017-Q3": ["2017-Q3", "Q3 2017"],
    "1991-03-12": [
        "1991/3/12",
        "12.03.1991",
        "12/03/1991",
        "1991年3月12日",
        "19910312",
        "1991-03-12T23:10:00Z",
        "12-Mar-1991",
        "March 12th, 1991",
        "12. März 1991",
        "Tue, 12 Mar 1991 10:00:00 GMT",
        "33309",
        "668779200",
        "668779200000",
    ],
    "1700-02-29": ["1700-02-29"],
}


@pytest.mark.parametrize(
    ("label", "spelling"),
    [(label, spelling) for label, spellings in SPELLINGS.items() for spelling in spellings],
)
def test_spellings(label, spelling):
    assert label_of(read_date(spelling).interval) == label


@pytest.mark.parametrize(
    "text", ["Spring '43", "1991-02-30", "9999", "3/4", "03/04/91", "1974-1960", "x" * 10**5]
)
def test_what_is_not_a_date_is_not_guessed(text):
    assert read_date(text) is None


@given(st.text("0123456789-/.: s[]?cTQ年月", max_size=24) | st.text(max_size=30))
def test_any_text_is_read_as_a_real_interval_or_not_at_all(text):
    date = read_date(text)
    assert date is None or date.interval.start < date.interval.stop


@given(st.lists(st.dates(dt.date(1000, 1, 1), dt.date(2100, 1, 1)), min_size=2, max_size=2))
def test_days_keep_their_order_and_labels_read_back(days):
    first = read_date(min(days).isoformat()).interval
    last = read_date(max(days).isoformat()).interval
    assert first.start <= last.start
    both = Interval(first.start, last.stop)
    assert read_date(label_of(both)).interval == both


def test_the_order_of_day_and_month_is_asked_for_only_where_it_matters(build, corpus):
    def first_period(*dates, periods="1m", **given):
        table = corpus.assign(date=np.resize(dates, len(corpus)))
        return build(table, periods=periods, **given).documents()["period"][0]

    with pytest.raises(SemshiftError, match=r'row 1: "03/04/1991".*--date-order'):
        first_period("03/04/1991", "05/06/1991")
    assert first_period("03/04/1991", "25/05/1991") == "1991-04"
    assert first_period("03/04/1991", "05/25/1991") == "1991-03"
    assert first_period("03/04/1991", "05/06/1991", date_order="mdy") == "1991-03"
    assert first_period("03/04/1991", "05/06/1992", periods="1y") == "1991"
    with pytest.raises(SemshiftError, match="has the month first"):
        first_period("25/04/1991", "05/25/1991")


def test_a_placeholder_date_is_pointed_out(build, corpus):
    rows = pd.DataFrame({"date": "1700", "text": [f"text {number}" for number in range(1000)]})
    study = build(pd.concat([corpus, rows]))
    assert any("1,000 documents are all dated 1700" in notice for notice in study.notices)
