import datetime as dt

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semshift import SemshiftError
from semshift.corpus.time.dates import YEAR, Interval, label_of, read_date
from semshift.corpus.time.path_dates import date_from_path
from semshift.corpus.time.periods import cut_periods, spell_periods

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
        *[
            "1991/3/12",
            "12.03.1991",
            "12/03/1991",
            "1991年3月12日",
            "19910312",
            "1991-03-12T23:10:00Z",
            "12-Mar-1991",
        ],
        *[
            "March 12th, 1991",
            "12. März 1991",
            "Tue, 12 Mar 1991 10:00:00 GMT",
            "33309",
            "668779200",
            "668779200000",
        ],
    ],
    "1700-02-29": ["1700-02-29"],
}


@pytest.mark.parametrize(
    ("label", "spelling"), [(label, own) for label, all_ in SPELLINGS.items() for own in all_]
)
def test_spellings(label, spelling):
    assert label_of(read_date(spelling)[0]) == label


@pytest.mark.parametrize(
    "text", ["Spring '43", "1991-02-30", "9999", "3/4", "03/04/91", "1974-1960", "x" * 10**5]
)
def test_what_is_not_a_date_is_not_guessed(text):
    assert read_date(text) is None


@given(st.text("0123456789-/.: s[]?cTQ年月", max_size=24) | st.text(max_size=30))
def test_any_text_is_read_as_a_real_interval_or_not_at_all(text):
    assert (date := read_date(text)) is None or date[0].start < date[0].stop


@given(st.lists(st.dates(dt.date(1000, 1, 1), dt.date(2100, 1, 1)), min_size=2, max_size=2))
def test_days_keep_their_order_and_labels_read_back(days):
    first, last = (read_date(day.isoformat())[0] for day in sorted(days))
    assert first.start <= last.start
    assert read_date(label_of(Interval(first.start, last.stop)))[0] == (first.start, last.stop)


@pytest.mark.parametrize(
    ("path", "date"),
    [
        ("fic_1936_1872", "1936"),
        ("1950s/doc_1001", "1950s"),
        ("1950s/speech_1954", "1954"),
        ("1950/item_1872", "1950"),
        ("2017/02/07/item", "2017-02-07"),
        ("news-2017-02-07", "2017-02-07"),
        ("1234_1936", "1936"),
        ("cicero_63BC", "63BC"),
        ("notes-0195", ""),
        ("1984_orwell_1949", None),
        ("batch_2024/speech_1950", None),
    ],
)
def test_dates_in_paths(path, date):
    found, fault = date_from_path(path.split("/"))
    assert (found, bool(fault)) == (date or "", date is None)


def labels(spec, dates, tokens=10**6):
    days = np.array([read_date(str(date))[0] for date in dates])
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
    assert spell_periods([Interval(y * YEAR, (y + 10) * YEAR) for y in (1900, 1910, 1920)]) == "10y"


@pytest.mark.parametrize("spec", ["ten", "0y", "2000:1990:2", "1900,1950", "1:2000:1", "1900,1950,1920"])
def test_bad_periods_are_refused(spec):
    with pytest.raises(SemshiftError, match="periods"):
        labels(spec, [1900])


def test_every_document_is_in_a_period_or_has_a_reason(build, corpus):
    extra = {
        "": "no date",
        "n.d.": "no date",
        "1905-1925": "wider",
        "1850": "outside",
        "Spring '43": "cannot read",
    }
    rows = pd.DataFrame({"date": [*extra, "1950"], "text": ["a mouse"] * len(extra) + [" "]})
    study = build(pd.concat([corpus, rows]), periods="1900:1980:10")
    documents = study.documents()
    assert (documents["period"].isna() == documents["reason"].notna()).all()
    for reason, cause in zip(documents["reason"][len(corpus) :], [*extra.values(), "no text"], strict=True):
        assert cause in reason
    assert any(f'row {len(corpus) + 5}: cannot read "Spring \'43"' in notice for notice in study.notices)


def test_the_order_of_day_and_month_is_asked_for_only_where_it_matters(build, corpus):
    def months(*dates, **given):
        table = corpus.assign(date=np.resize(dates, len(corpus)))
        return build(table, **{"periods": "1m"} | given).documents()["period"][0]

    with pytest.raises(SemshiftError, match=r'row 1: "03/04/1991".*--date-order'):
        months("03/04/1991", "05/06/1991")
    assert months("03/04/1991", "25/05/1991") == "1991-04"
    assert (
        months("03/04/1991", "05/25/1991")
        == months("03/04/1991", "05/06/1991", date_order="mdy")
        == "1991-03"
    )
    assert months("03/04/1991", "05/06/1992", periods="1y") == "1991"
    with pytest.raises(SemshiftError, match="has the month first"):
        months("25/04/1991", "05/25/1991")


def test_a_placeholder_date_is_pointed_out(build, corpus):
    rows = pd.DataFrame({"date": "1700", "text": [f"text {n}" for n in range(1000)]})
    assert any(
        "1,000 documents are all dated 1700" in notice for notice in build(pd.concat([corpus, rows])).notices
    )
