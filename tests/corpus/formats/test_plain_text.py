from semshift.corpus.formats import plain_text
from tests.corpus.helpers import read, write_folder


def test_a_very_long_file_is_read_in_parts_but_counts_as_one_source(build, corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(plain_text, "PART_CHARACTERS", 20_000)
    halves = {"1900.txt": " ".join(corpus["text"][:160]), "1950.txt": " ".join(corpus["text"][160:])}
    folder = write_folder(tmp_path / "books", halves)
    assert "".join(document.text for document in read(folder)) == "".join(halves.values())
    study = build(folder)
    assert len(study.documents()) > 12
    assert any("cannot rule out" in notice for notice in study.notices)
