import numpy as np
import pytest

from benchmarks import yardstick
from semshift.demo import demo_corpus
from semshift.pipeline.stages import catalogue, placement, positions


@pytest.mark.parametrize("tokenizer", ["whitespace", None])
def test_the_paper_preset_equals_the_yardstick_on_real_text(build, tokenizer):
    corpus = demo_corpus().query("date >= '1900' and date < '2020'")
    tokens = corpus["text"].map(yardstick.tokenise)
    years = corpus["date"].str[:4].astype(int)
    periods = [list(documents) for _, documents in tokens.groupby((years - 1900) // 40)]
    words = yardstick.shared_vocabulary(periods, 15)
    index = {word: row for row, word in enumerate(words)}
    ppmi = [yardstick.ppmi(yardstick.cooccurrence(documents, index, 4)) for documents in periods]
    expected = yardstick.similarity_matrices(ppmi, 100)

    if tokenizer == "whitespace":
        corpus = corpus.assign(text=tokens.str.join(" "))
    study = build(corpus, preset="paper", min_count=15, periods="1900:2020:40", tokenizer=tokenizer)
    assert sorted(study.words) == words
    assert len(words) > 1000  # enough that the iterative SVD is the one tested
    np.testing.assert_allclose(study.matrices(words), expected, atol=0.01)


def test_shards_segments_batches_and_cores_do_not_change_a_study(build, corpus, monkeypatch):
    whole = build(corpus, periods="10y", workers=1)
    monkeypatch.setattr(catalogue, "BATCH_CHARACTERS", 50_000)
    monkeypatch.setattr(positions, "SEGMENT_TOKENS", 5000)
    monkeypatch.setattr(placement, "TOKENS_IN_MEMORY", 3000)
    pieces = build(corpus, periods="10y", workers=1)
    assert len(pieces.manifest.parts["tokenshard"]) > 5
    assert pieces.concordance("mouse").equals(whole.concordance("mouse"))
    np.testing.assert_allclose(pieces.matrices(whole.words), whole.matrices(whole.words), atol=1e-4)
    assert build(corpus, periods="10y", workers=3).map().equals(pieces.map())
