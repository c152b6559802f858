import gzip
import re
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from semshift import SemshiftError
from semshift.corpus import collection
from semshift.corpus.collection import Collection
from semshift.corpus.tokens.tagged import join_tagged
from semshift.settings import make_settings
from tests.conftest import SHARED
from tests.corpus.helpers import (
    CONLLU,
    TABLE,
    TEI,
    VERTICAL,
    WLP,
    checked_tokens,
    cut_spans,
    read,
    read_file,
    write_file,
    write_folder,
)

SEEDS = {
    "a.csv": TABLE.to_csv().encode(),
    "a.tsv": TABLE.to_csv(sep="\t").encode(),
    "a.json": TABLE.to_json(orient="records").encode(),
    "b.json": TABLE.to_json().encode(),
    "a.jsonl": TABLE.to_json(orient="records", lines=True).encode(),
    "a.parquet": TABLE.to_parquet(),
    "a.conllu": CONLLU.encode(),
    "a.vrt": VERTICAL.encode(),
    "a_1900_1.txt": WLP.encode(),
    "a.xml": TEI.format(doctype="", entity="").encode(),
    "a.csv.gz": gzip.compress(TABLE.to_csv().encode(), mtime=0),
}


class Edit(NamedTuple):
    where: float
    """As a share of the file's length."""
    removed: int
    inserted: bytes


EDITS = st.builds(
    Edit,
    where=st.floats(0, 1),
    removed=st.integers(0, 12),
    inserted=st.sampled_from([b"", b"\t", b"\n", b'"', b"<", b"-", b"\0", b"\xff", b"#"]),
)


def mangled(content, edits):
    for edit in edits:
        at = int(edit.where * len(content))
        content = content[:at] + edit.inserted + content[at + edit.removed :]
    return content


def multiword_parts(conllu):
    """Each pair of a multiword token and one of its parts, such as ("zum", "dem")."""
    pairs = set()
    multiword = ""
    parts_left = 0
    for line in conllu.splitlines():
        if line.startswith("#") or line.count("\t") < 9:
            continue
        token_id, word, *_ = line.split("\t")
        if id_range := re.fullmatch(r"(\d+)-(\d+)", token_id):
            multiword = word.strip()
            parts_left = int(id_range[2]) - int(id_range[1]) + 1
        elif parts_left > 0 and word.strip() and "." not in token_id and "-" not in token_id:
            pairs.add((multiword, word.strip()))
            parts_left -= 1
    return pairs


def assert_true_spans(document, parts):
    """Each span holds its token's form. Only one of the `parts` may have its multiword token's span."""
    if not document.tagged:
        checked_tokens([document.text])
        return
    found = join_tagged([document.tagged])
    forms = found.forms["form"].take(found.tokens).to_pylist()
    for at_span, form in zip(cut_spans(document.text, found.starts, found.lengths), forms, strict=True):
        assert at_span
        assert at_span == at_span.strip()
        assert at_span == form or (at_span, form) in parts


@pytest.mark.parametrize("name", SEEDS)
@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(edits=st.lists(EDITS, max_size=5))
def test_a_mangled_file_is_read_with_true_spans_or_refused_clearly(tmp_path, name, edits):
    content = mangled(SEEDS[name], edits)
    try:
        files = Collection(write_file(tmp_path / name, content), make_settings())
        documents = list(files.documents())
    except SemshiftError:
        return
    parts = set()
    if name.endswith(".conllu"):
        parts = multiword_parts(content.decode(files.how_read()["encoding"]))
    for document in documents:
        assert_true_spans(document, parts)


@pytest.mark.parametrize("name", ["a.conllu", "a.vrt", "a_1900_1.txt"])
def test_a_shifted_span_is_noticed(tmp_path, name):
    document, *_ = read_file(tmp_path / name, SEEDS[name])
    parts = multiword_parts(CONLLU)
    assert_true_spans(document, parts)
    document.tagged.starts[1] += 1  # "hildren"
    with pytest.raises(AssertionError, match="hildren"):
        assert_true_spans(document, parts)


def test_an_empty_table_among_others_is_pointed_out(build, corpus, tmp_path):
    folder = write_folder(tmp_path / "in", {"a.csv": corpus.to_csv(), "b.csv": ""})
    assert "Not read: b.csv (empty)." in build(folder).notices


def test_files_in_no_known_format_are_pointed_out(tmp_path):
    pictures = {f"{number}.png": "x" for number in range(7)}
    files = Collection(write_folder(tmp_path, {"1900.txt": "one", **pictures}), make_settings())
    assert files.notices() == ["Not read: 0.png, 1.png, 2.png, 3.png, 4.png and 2 more."]


def test_a_text_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(collection, "LONGEST_DOCUMENT", 1000)
    with pytest.raises(SemshiftError, match="row 2: the text has over"):
        read_file(tmp_path / "long.csv", "date,text\n1900," + "a" * 1001)


@pytest.mark.shared
@pytest.mark.parametrize(
    ("path", "count", "date"),
    [
        ("csv", 105, "2017/2/7"),
        ("xlsx", 100, "2017/2/7"),
        ("json", 3, "1789"),
        ("conllu", 3, "1947-08-14"),
        ("tei", 2, "1897"),
        ("vrt", 169, "2010-01-01"),
        ("folder_txt", 2, "1956"),
    ],
)
def test_real_files(path, count, date):
    documents = read(SHARED / "formats" / path)
    assert len(documents) == count
    assert documents[0].date == date
    assert not any(document.fault for document in documents)
