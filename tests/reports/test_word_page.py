from semshift.reports.word_page import word_page
from tests.corpora import HOSTILE


def test_markup_stays_text_in_the_report_of_a_rare_word(study):
    report = word_page(study.findings("alert"))
    assert "&lt;script&gt;<mark>alert</mark>" in report
    assert HOSTILE.split()[0] not in report
