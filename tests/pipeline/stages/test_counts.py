import pandas as pd

from semshift.pipeline.stages import placement


def test_a_long_period_is_counted_in_pieces(build, corpus, monkeypatch):
    whole = build(corpus, periods="20y")
    monkeypatch.setattr(placement, "TOKENS_A_TASK", 5000)
    pd.testing.assert_frame_equal(
        build(corpus, periods="20y").context_change("mouse", 1900, 1970),
        whole.context_change("mouse", 1900, 1970),
    )
