import numpy as np

import semshift
from semshift.encoders.context import ContextEncoder


def test_a_words_sus_does_not_depend_on_what_else_was_asked_and_is_shared(build, corpus, rough, monkeypatch):
    other = build(corpus, periods="10y", encoder="context", usages=3, words="cell")
    assert len(other.manifest.usages) in (3, 4)
    assert other.usage_scores().sort_values("usage_change")["usage_change_rank"].iloc[-1] == 1
    shift = rough.usage_shift("cell", 1900, 1970)
    np.testing.assert_allclose(shift["sus"], other.usage_shift("cell", 1900, 1970)["sus"])
    monkeypatch.setattr(ContextEncoder, "encode", None)
    assert semshift.open_study(rough.path).usage_shift("cell", 1900, 1970).equals(shift)
