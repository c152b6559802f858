import pytest

from tests.corpus.helpers import read_file


@pytest.mark.parametrize("encoding", ["cp932", "euc-jp", "utf-8"])
def test_an_encoding_is_found_even_after_much_ascii(tmp_path, encoding):
    text = "plain " * 300_000 + "吾輩は猫である。名前はまだ無い。どこで生れたかとんと見当がつかぬ。" * 5
    [document] = read_file(tmp_path / "a.csv", f"date,text\n1905,{text}".encode(encoding))
    assert document.text == text
