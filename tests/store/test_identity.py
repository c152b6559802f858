import pandas as pd
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from semshift.store.identity import Usage, document_identities


def identities(documents, batch=3):
    texts = pa.array([text for text, _ in documents], pa.large_string())
    starts = range(0, len(texts), batch)
    batches = [pa.table({"text": pa.concat_arrays([texts[start : start + batch]])}) for start in starts]
    return document_identities(batches, pa.chunked_array([[date for _, date in documents]])).tolist()


DOCUMENTS = st.lists(st.tuples(st.text("aé", max_size=2), st.sampled_from(["1900", "1950", ""])), min_size=1)


@given(DOCUMENTS, st.randoms())
def test_identities_are_distinct_and_do_not_depend_on_the_order_or_the_batches(documents, random):
    moved = random.sample(documents, len(documents))
    found = dict(zip(identities(documents), documents, strict=True))
    assert len(found) == len(documents)
    assert dict(zip(identities(moved, batch=5), moved, strict=True)) == found


def test_an_identity_is_worked_out_as_released_notebooks_expect():
    [later, earlier] = identities([("The mouse ran.", "1950"), ("The mouse ran.", "1900")])
    assert Usage(earlier, 4, 9).key == "c495dd1d247735ea-4-9"
    assert later == earlier + 1


def test_keys_outlast_moved_rows_without_ids_a_corrected_date_and_other_settings(build, corpus):
    table = corpus.drop(columns="id")
    before = build(table, periods="10y").lines("mouse").page().set_index("key")
    moved = table.sample(frac=1, random_state=0).replace({"date": {"1903": "1904"}})
    after = build(moved, periods="20y", tokenizer="letters").lines("mouse").page().set_index("key")
    quoted = ["start", "left", "right"]
    pd.testing.assert_frame_equal(after[quoted].sort_index(), before[quoted].sort_index())
    assert (after["document"] != before["document"][after.index]).mean() > 0.9
