import pytest

from semshift import SemshiftError
from tests.corpus.helpers import read_file


def test_a_stray_quote_does_not_merge_rows(tmp_path):
    documents = read_file(tmp_path / "a.tsv", 'date\ttext\n1900\t"Open\n1910\tmiddle\n1920\tclosed"\n')
    assert [document.text for document in documents] == ['"Open', "middle", 'closed"']
    with pytest.raises(SemshiftError, match="quotation mark"):
        read_file(tmp_path / "b.csv", 'date,text\n1900,"Open\n1910,middle\n')


def test_a_spilt_row_is_not_half_read(tmp_path):
    [document] = read_file(tmp_path / "a.csv", "date,text\n1900,one, two\n")
    assert "more cells" in document.fault
