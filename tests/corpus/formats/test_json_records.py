import pytest

from semshift import SemshiftError
from tests.corpus.helpers import read_file

RECORD = '{"date": "1900", "text": "one"}'


def test_records_one_to_a_line_are_read_from_a_json_file_that_begins_with_something_else(tmp_path):
    title, record = read_file(tmp_path / "a.json", f'"My corpus"\n{RECORD}\n')
    assert "not a record" in title.fault
    assert record.origin == "a.json, line 2"
    assert record.text == "one"


def test_a_broken_json_file_is_refused_with_the_place(tmp_path):
    with pytest.raises(SemshiftError, match=r"not valid JSON \(.*line 2 column 8"):
        read_file(tmp_path / "a.json", '{"date": "1900",\n"text" "one"}')


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_records_after_the_end_of_the_list_are_not_silently_lost(tmp_path, name):
    assert len(read_file(tmp_path / name, f"[{RECORD}]\r\n\n")) == 1
    with pytest.raises(SemshiftError, match="ends after record 1, but the file goes on"):
        read_file(tmp_path / name, f"[{RECORD}]\n[{RECORD}]\n")
