import pytest

from tests.corpus.helpers import WLP, WLP_GAP, read_file, write_folder

TEXT = "@@10\r\n\r\nThe children went @ @ @ @ @ @ @ @ @ @ <p> Zork .\r\n##11 End q!\r\n"


@pytest.mark.parametrize("content", [TEXT, WLP], ids=["text", "wlp"])
def test_coha_text_and_wlp_lose_their_markup_and_filler(tmp_path, content):
    documents = read_file(tmp_path / "fic_1936_10.txt", content)
    found = [(document.id, document.date, document.text, document.metadata) for document in documents]
    assert found == [
        ("10", "1936", "The children went ⸻\n\nZork.", {"genre": "fic"}),
        ("11", "1936", "End", {"genre": "fic"}),
    ]


def test_a_column_of_ids_divides_a_wlp_file_into_texts(tmp_path):
    content = "10\t1\tThe\tthe\tat\r\n10\t2\tend\tend\tnn1\r\n11\t3\tMore\tmore\tdar\r\n"
    documents = read_file(tmp_path / "wlp_1990.txt", content)
    assert [(document.id, document.text) for document in documents] == [("10", "The end"), ("11", "More")]


def thirty_texts(token_lines):
    """A wlp file. Each text ends in a different token, so that none is a duplicate."""
    lines = []
    for number in range(30):
        lines += [f"@@{number}\t\0\t\0", *token_lines, f"n{number}\tn\tmc"]
    return "\n".join(lines) + "\n"


def test_no_window_crosses_a_gap_and_tags_split_words(build, tmp_path):
    early = ["records\trecord\tnn2", "old\told\tjj", *WLP_GAP, "far\tfar\tjj", "recorded\trecord\tvvd"]
    late = ["record\trecord\tnn1", "far\tfar\tjj", "old\told\tjj", "records\trecord\tvvz"]
    files = {"a_1900_1.txt": thirty_texts(early), "a_1950_1.txt": thirty_texts(late)}
    study = build(write_folder(tmp_path / "coha", files), lemmas=True, by_pos=True)
    assert study.documents()["tokens"].unique().tolist() == [5]
    assert study.concordance("record_noun")["match"].unique().tolist() == ["records", "record"]
    counts = study.context_change("record_noun", 1900, 1950).set_index("context")
    assert counts.loc[["old_adj", "far_adj"], "count_a"].tolist() == [30, 0]
