import contextlib
import gzip
import json
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from semshift import SemshiftError
from semshift.corpus import collection as readers
from semshift.corpus.collection import Collection
from semshift.corpus.files import sources
from semshift.corpus.formats import plain_text as texts
from semshift.corpus.formats import rows
from semshift.corpus.tokens.tagged import join_tagged
from semshift.settings import make_settings
from tests.conftest import SHARED

TABLE = pd.DataFrame(
    {
        "id": ["a", "b", "c"],
        "date": ["1850", "1900-02-03", "1950"],
        "text": ['He said "déjà vu"; then, left.\nIt’s over.', "null", "The café was naïve."],
        "genre": ["NA", "news", "news"],
    }
)
CONLLU = """# newdoc id = one
# meta::dateCollected = 2021-01-01
# meta::dateCreated = 1974
# sent_id = 1
1 The the DET _ _ _ _ _ _
2 children child NOUN _ _ _ _ _ _
3 went go VERB _ _ _ _ _ _
4-5 zum _ _ _ _ _ _ _ _
4 zu zu ADP _ _ _ _ _ _
5 dem der DET _ _ _ _ _ _
5.1 ghost ghost X _ _ _ _ _ _
6-7 can't _ _ _ _ _ _ _ SpaceAfter=No
6 ca can AUX _ _ _ _ _ _
7 n't not PART _ _ _ _ _ _
8 . . PUNCT _ _ _ _ _ _

# newdoc id = two
# date = 1990
1 Go go VERB _ _ _ _ _ _
"""
CONLLU = "\n".join(line if line.startswith("#") else line.replace(" ", "\t") for line in CONLLU.split("\n"))
VERTICAL = """<corpus>\n<doc id="one" year="1974" genre="a &amp; b">
<p>\nThe\tDT\tthe-x\nchildren\tNNS\tchild-n\nwent\tVVD\tgo-v\n<g/>\n-\t:\t--x\n&lt;\tSYM\t&lt;-x\n</p>
<p>\nHome\tNN\thome-n\n.\tSENT\t.-x\n</p>\n</doc>\n  \n</corpus>\n"""
WLP = "@@10\t\0\t\0\r\nThe\tthe\tat\r\nchildren\tchild\tnn2\r\nwent\tgo\tvvd\r\n" + "@\t\0\tii\r\n" * 10
WLP += "q!\t\0\t\0\r\n<p>\t\0\tnull\r\nZork\t\0\tnp1\r\n.\t.\ty\r\n##11\t\0\t\0\r\nEnd\tend\tnn1\r\n"
TEI = """<?xml version="1.0"?>{doctype}<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
<titleStmt><title>A Tale</title></titleStmt><publicationStmt><date when="2021"/></publicationStmt><sourceDesc>
<bibl><date>1920</date></bibl><bibl type="firstEdition"><date>1897</date></bibl>
</sourceDesc></fileDesc></teiHeader>
<text><front><p>Preface</p></front><body><head>One</head>
<p>A <choice><sic>mosue</sic><corr>mouse</corr></choice><note>gloss</note>
 ran a-<lb break="no"/>way{entity}.</p></body></text></TEI>"""


def read(path, **given):
    return list(Collection(path, make_settings(**given)).documents())


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name if len(files) == 1 else folder


def tokens_of(document):
    found = join_tagged([document.tagged])
    forms = found.forms.take(found.tokens).to_pylist()
    return [
        (document.text[start:][:length], form["lemma"])
        for start, length, form in zip(found.starts, found.lengths, forms, strict=True)
    ]


SAVED = {
    "plain.csv": lambda path: TABLE.to_csv(path, index=False),
    "semicolons.csv": lambda path: TABLE.to_csv(
        path, index=False, sep=";", encoding="cp1252", lineterminator="\r\n"
    ),
    "bom.CSV": lambda path: TABLE.rename(columns=str.upper).to_csv(path, index=False, encoding="utf-8-sig"),
    "titled.csv": lambda path: path.write_text(
        "My corpus\n\n" + TABLE.to_csv(index=False) + ",,,\n\n", "utf-8"
    ),
    "excel.txt": lambda path: TABLE.to_csv(path, index=False, sep="\t", encoding="utf-16"),
    "named.tsv": lambda path: TABLE.rename(columns={"date": "Publish Date", "text": "Body"}).to_csv(
        path, index=False, sep="\t"
    ),
    "packed.csv.gz": lambda path: TABLE.to_csv(path, index=False),
    "packed.csv.zip": lambda path: TABLE.to_csv(path, index=False),
    "book.xlsx": lambda path: TABLE.to_excel(path, index=False, startrow=2, startcol=1),
    "records.json": lambda path: TABLE.to_json(path, orient="records"),
    "columns.json": lambda path: TABLE.to_json(path),
    "wrapped.json": lambda path: path.write_text(json.dumps({"n": 3, "items": TABLE.to_dict("records")})),
    "lines.jsonl": lambda path: TABLE.to_json(path, orient="records", lines=True),
    "array.jsonl": lambda path: TABLE.to_json(path, orient="records", indent=1),
    "table.parquet": TABLE.to_parquet,
    "table.parquet.gz": lambda path: path.write_bytes(gzip.compress(TABLE.to_parquet())),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, name, monkeypatch):
    monkeypatch.setattr(rows, "_JSON_CHUNK", 16)
    SAVED[name](tmp_path / name)
    assert [
        [d.id, d.date, d.text, *d.metadata.values()] for d in read(tmp_path / name)
    ] == TABLE.to_numpy().tolist()


@pytest.mark.parametrize("encoding", ["cp932", "euc-jp", "utf-8"])
def test_an_encoding_is_found_even_after_much_ascii(tmp_path, encoding):
    text = "plain " * 300_000 + "吾輩は猫である。名前はまだ無い。どこで生れたかとんと見当がつかぬ。" * 5
    assert read(write(tmp_path, {"a.csv": f"date,text\n1905,{text}".encode(encoding)}))[0].text == text


def test_a_stray_quote_does_not_merge_rows_and_a_spilt_row_is_not_half_read(tmp_path):
    tabs = write(tmp_path, {"a.tsv": 'date\ttext\n1900\t"Open\n1910\tmiddle\n1920\tclosed"\n'})
    assert [document.text for document in read(tabs)] == ['"Open', "middle", 'closed"']
    assert "more cells" in read(write(tmp_path, {"a.csv": "date,text\n1900,one, two\n"}))[0].fault
    with pytest.raises(SemshiftError, match="quotation mark"):
        read(write(tmp_path, {"b.csv": 'date,text\n1900,"Open\n1910,middle\n'}))


def test_a_folder_is_dated_by_names_folders_or_a_sheet_also_inside_a_zip(tmp_path):
    files = {
        "1950s/a.txt": "one",
        "b_1936.txt": "two",
        "c.txt": "three",
        "._c.txt": "junk",
        "README.txt": "about",
    }
    files |= {"list.csv": "Title\nFile;Year;Author\nC.TXT;1999;Ann\n", "picture.png": "x"}
    with zipfile.ZipFile(tmp_path / "export_2024.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(f"export_2024/{name}", text)
    for path in (write(tmp_path / "folder", files), tmp_path / "export_2024.zip"):
        found = [(document.text, document.date, document.metadata) for document in read(path)]
        assert found == [("one", "1950s", {}), ("two", "1936", {}), ("three", "1999", {"Author": "Ann"})]
    assert [d.date for d in read([tmp_path / "folder/1950s", tmp_path / "folder/b_1936.txt"])] == [
        "1950s",
        "1936",
    ]


@pytest.mark.parametrize("suffix", ["conllu", "txt"])
def test_conllu(tmp_path, suffix):
    one, two = read(write(tmp_path, {f"a.{suffix}": CONLLU}))
    assert (one.id, one.date, one.text, two.date) == ("one", "1974", "The children went zum can't.", "1990")
    assert tokens_of(one)[2:] == [
        ("went", "go"),
        ("zu", "zu"),
        ("zum", "der"),
        ("ca", "can"),
        ("n't", "not"),
    ]


@pytest.mark.parametrize("suffix", ["vrt", "txt"])
def test_vertical(tmp_path, suffix):
    [document] = read(write(tmp_path, {f"a.{suffix}": VERTICAL}))
    assert (document.date, document.text, document.metadata) == (
        "1974",
        "The children went- <\n\nHome.",
        {"genre": "a & b"},
    )
    assert tokens_of(document) == [("The", "the"), ("children", "child"), ("went", "go"), ("Home", "home")]


def test_coha_text_and_wlp_lose_their_markup_and_filler(tmp_path):
    text = "@@10\r\n\r\nThe children went " + "@ " * 10 + "<p> Zork .\r\n##11 End q!\r\n"
    with_ids = "10\t1\tThe\tthe\tat\r\n10\t2\tend\tend\tnn1\r\n11\t3\tMore\tmore\tdar\r\n"
    for content in (text, WLP):
        found = [
            (d.id, d.date, d.text, d.metadata) for d in read(write(tmp_path, {"fic_1936_10.txt": content}))
        ]
        assert found == [
            ("10", "1936", "The children went ⸻\n\nZork.", {"genre": "fic"}),
            ("11", "1936", "End", {"genre": "fic"}),
        ]
    assert [(d.id, d.text) for d in read(write(tmp_path, {"wlp_1990.txt": with_ids}))] == [
        ("10", "The end"),
        ("11", "More"),
    ]


def test_no_window_crosses_a_gap_and_tags_split_words(build, tmp_path):
    def wlp(text):
        return "".join(
            f"@@{n}\t\0\t\0\n" + "".join(f"{t}\n" for t in [*text, f"n{n}\tn\tmc"]) for n in range(30)
        )

    gap = ["@\t\0\tii"] * 10
    files = {
        "a_1900_1.txt": wlp(
            ["records\trecord\tnn2", "old\told\tjj", *gap, "far\tfar\tjj", "recorded\trecord\tvvd"]
        ),
        "a_1950_1.txt": wlp(["record\trecord\tnn1", "far\tfar\tjj", "old\told\tjj", "records\trecord\tvvz"]),
    }
    study = build(write(tmp_path / "coha", files), lemmas=True, by_pos=True)
    assert study.documents()["tokens"].unique().tolist() == [5]
    assert study.concordance("record_noun")["match"].unique().tolist() == ["records", "record"]
    counts = study.context_change("record_noun", 1900, 1950).set_index("context")
    assert counts.loc[["old_adj", "far_adj"], "count_a"].tolist() == [30, 0]


def test_tei_takes_the_first_editions_date_and_the_editors_reading_and_no_entity(tmp_path):
    (tmp_path / "secret").write_text("SECRET")
    doctype = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    for extra, end in (({"doctype": "", "entity": ""}, "."), ({"doctype": doctype, "entity": "&x;"}, " .")):
        [document] = read(write(tmp_path, {"a.xml": TEI.format(**extra)}))
        assert (document.date, document.text, document.metadata) == (
            "1897",
            "One\n\nA mouse ran away" + end,
            {"title": "A Tale"},
        )


def test_a_dwug_folder_is_a_corpus(tmp_path):
    uses = 'identifier\tdate\tgrouping\tcontext\nu1\t1850\t1\t"A plane\nu2\t\t1960-2010\tflew"\n'
    found = read(
        write(
            tmp_path, {"data/plane/uses.csv": uses, "data/plane/judgments.csv": "a\tb\n", "LICENSE.txt": "x"}
        )
    )
    assert [(d.id, d.date, d.text) for d in found] == [
        ("u1", "1850", '"A plane'),
        ("u2", "1960-2010", 'flew"'),
    ]


def test_a_very_long_file_is_read_in_parts_but_counts_as_one_source(build, corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(texts, "PART_CHARACTERS", 20_000)
    halves = {"1900.txt": " ".join(corpus["text"][:160]), "1950.txt": " ".join(corpus["text"][160:])}
    folder = write(tmp_path / "books", halves)
    assert "".join(document.text for document in read(folder)) == "".join(halves.values())
    study = build(folder)
    assert len(study.documents()) > 12
    assert any("cannot rule out" in notice for notice in study.notices)


def test_a_study_inside_the_corpus_folder_is_not_read_as_corpus(build, corpus, tmp_path):
    corpus.to_csv(tmp_path / "corpus.csv")
    first = build(tmp_path, out=tmp_path / "study")
    assert build(tmp_path, out=tmp_path / "study").manifest == first.manifest


def test_an_empty_table_among_others_is_pointed_out(build, corpus, tmp_path):
    folder = write(tmp_path / "in", {"a.csv": corpus.to_csv(), "b.csv": ""})
    assert "Not read: b.csv (empty)." in build(folder).notices


def test_where_builds_on_a_part_and_lists_the_rest(build, corpus):
    documents = build(corpus, where="Genre=NEWS").documents()
    assert (documents["period"].notna() == (documents["genre"] == "news")).all()
    assert documents["reason"].dropna().unique().tolist() == ["left out by --where"]
    with pytest.raises(SemshiftError, match="values of genre are: news, fiction"):
        build(corpus, where="genre=poetry")


def test_input_past_a_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "ALWAYS_EXPANDED", 10**6)
    monkeypatch.setattr(readers, "LONGEST_DOCUMENT", 1000)
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("1900.txt", "a" * 10**7)
    files = {
        "1900.txt.gz": (gzip.compress(b"a" * 10**7), "200 times"),
        "bomb.zip": ((tmp_path / "bomb.zip").read_bytes(), "200 times"),
        "1900.txt.gz.gz.gz.gz": (b"", "3 archives"),
        "deep.xml": ("<TEI>" + "<p>" * 300 + "</p>" * 300 + "</TEI>", "256 levels"),
        "long.csv": ("date,text\n1900," + "a" * 1001, "row 2: the text has over"),
    }
    for name, (content, cause) in files.items():
        with pytest.raises(SemshiftError, match=cause):
            read(write(tmp_path, {name: content}))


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


@pytest.mark.parametrize("name", SEEDS)
@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    edits=st.lists(
        st.tuples(
            st.floats(0, 1),
            st.integers(0, 12),
            st.sampled_from([b"", b"\t", b"\n", b'"', b"<", b"-", b"\0", b"\xff", b"#"]),
        ),
        max_size=5,
    )
)
def test_a_mangled_file_is_read_with_true_spans_or_refused_clearly(tmp_path, name, edits):
    content = SEEDS[name]
    for where, length, insert in edits:
        at = int(where * len(content))
        content = content[:at] + insert + content[at + length :]
    with contextlib.suppress(SemshiftError):
        for document in read(write(tmp_path, {name: content})):
            if document.tagged:
                assert all(len(text) > 0 and text == text.strip() for text, _ in tokens_of(document))


def test_own_vectors_give_the_same_heatmaps_aligned_or_not(build, tmp_path):
    random = np.random.default_rng(0)
    periods = random.normal(size=(200, 10)) + 0.05 * random.normal(size=(3, 200, 10))
    periods[2, 0] = random.normal(size=10)
    for folder in ("aligned", "rotated"):
        for year, vectors in zip((1900, 1950, 2000), periods, strict=True):
            vectors = (
                vectors @ np.linalg.qr(random.normal(size=(10, 10)))[0] if folder == "rotated" else vectors
            )
            lines = [f"w{at} " + " ".join(map(str, row)) + "\n" for at, row in enumerate(vectors)]
            binary = b"".join(
                f"w{at} ".encode() + row.astype("<f4").tobytes() + b"\n" for at, row in enumerate(vectors)
            )
            files = {
                1900: ("1900.txt", "".join(lines)),
                1950: ("1950.vec", "200 10\n" + "".join(lines)),
                2000: ("2000.bin", b"200 10\n" + binary),
            }
            write(tmp_path / folder, dict([files[year]]))
    aligned, rotated = build(tmp_path / "aligned"), build(tmp_path / "rotated")
    unit = periods[:, 0] / np.linalg.norm(periods[:, 0], axis=1, keepdims=True)
    np.testing.assert_allclose(aligned.similarity("w0"), unit @ unit.T, atol=1e-5)
    np.testing.assert_allclose(rotated.matrices(aligned.words), aligned.matrices(aligned.words), atol=0.05)
    assert rotated.map()["word"][0] == "w0"
    assert build(tmp_path / "rotated", align=False).ranking()["score"].median() > 0.5
    with pytest.raises(SemshiftError, match="vectors alone"):
        aligned.context_change("w0", 1900, 2000)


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
    assert (len(documents), documents[0].date) == (count, date)
    assert not any(document.fault for document in documents)
