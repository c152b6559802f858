import gzip
import zipfile

import pytest

from semshift import SemshiftError
from semshift.corpus.files import archives
from tests.corpus.helpers import read, read_file, write_file


def test_an_archive_that_grows_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "ALWAYS_EXPANDED", 10**6)
    content = b"a" * 10**7
    write_file(tmp_path / "1900.txt.gz", gzip.compress(content))
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("1900.txt", content)
    for name in ("1900.txt.gz", "bomb.zip"):
        with pytest.raises(SemshiftError, match="200 times"):
            read(tmp_path / name)


def test_archives_nested_past_the_limit_are_refused(tmp_path):
    with pytest.raises(SemshiftError, match="3 archives"):
        read_file(tmp_path / "1900.txt.gz.gz.gz.gz", b"")
