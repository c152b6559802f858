import csv
import io
import zipfile

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from semshift.corpus.formats.dwug import read_uses
from semshift.reports.exports import dwug_archive, excel_csv


@given(st.lists(st.text(st.sampled_from('=+-@\t\r\n ;,"aé語'), max_size=6), min_size=1, max_size=4))
def test_no_cell_of_a_csv_runs_as_a_formula_and_none_is_lost(cells):
    content = excel_csv(pd.DataFrame({"=name": cells, "number": -1.5}))
    assert content.startswith(b"\xef\xbb\xbf")
    head, *rows = csv.reader(
        io.StringIO(content.decode("utf-8-sig"), newline=""), quoting=csv.QUOTE_NONNUMERIC
    )
    assert head == ["'=name", "number"]
    assert [[text.removeprefix("'"), number] for text, number in rows] == [[cell, -1.5] for cell in cells]
    assert not any(text.lstrip().startswith(tuple("=+-@")) for text, _ in rows)


def test_a_dwug_sample_reads_back_with_true_spans(study, tmp_path):
    usages = study.usage_sample("mouse", 1900, 1970)
    assert usages["position"].equals(study.usage_shift("mouse", 1900, 1970)["position"])
    usages.loc[0, "left"] = '=1\t"two\nlines '
    zipfile.ZipFile(io.BytesIO(dwug_archive("../mouse", usages))).extractall(tmp_path)
    uses = read_uses(tmp_path)
    assert {use.context[use.start : use.end] for use in uses.itertuples()} == {"mouse"}
    assert uses["grouping"].value_counts().tolist() == [40, 40]
    assert not uses["context"][0].startswith("=")
