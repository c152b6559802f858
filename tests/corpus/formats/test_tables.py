import gzip
import json

import pytest

from semshift.corpus.formats import json_records
from tests.corpus.helpers import TABLE, read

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
    monkeypatch.setattr(json_records, "_CHUNK_CHARACTERS", 16)
    SAVED[name](tmp_path / name)
    rows = [
        [document.id, document.date, document.text, *document.metadata.values()]
        for document in read(tmp_path / name)
    ]
    assert rows == TABLE.to_numpy().tolist()
