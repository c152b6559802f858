import pytest

from semshift.corpus.time.path_dates import date_from_path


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
    ],
)
def test_dates_in_paths(path, date):
    found = date_from_path(path.split("/"))
    assert found.spelling == date
    assert not found.fault


@pytest.mark.parametrize("path", ["1984_orwell_1949", "batch_2024/speech_1950"])
def test_a_path_with_two_dates_is_a_fault(path):
    found = date_from_path(path.split("/"))
    assert found.spelling == ""
    assert found.fault
