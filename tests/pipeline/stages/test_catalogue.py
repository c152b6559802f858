import re
import shutil

import pytest

from semshift.pipeline.stages import catalogue, token_shards
from tests.studies import contents


@pytest.fixture
def tokenised(monkeypatch):
    seen, real = [], token_shards.tokenise
    monkeypatch.setattr(
        token_shards, "tokenise", lambda texts, *rest: seen.extend(texts.to_pylist()) or real(texts, *rest)
    )
    monkeypatch.setattr(catalogue, "BATCH_CHARACTERS", 50_000)
    return seen


def test_added_texts_are_all_that_is_tokenised_and_the_study_is_as_if_built_afresh(
    build, corpus, tmp_path, tokenised
):
    late, given = corpus["date"] == "1979", {"periods": "10y", "phrases": "cat dog"}
    build(corpus[~late], out=tmp_path / "s", **given)
    tokenised.clear()
    mixed = corpus.sample(frac=1, random_state=0)
    grown = build(mixed, out=tmp_path / "s", **given)
    assert sorted(tokenised) == sorted(corpus["text"][late])
    fresh = build(mixed, **given)
    assert contents(grown) | {"tokenshard": []} == contents(fresh) | {"tokenshard": []}
    assert grown.concordance("cat dog").equals(fresh.concordance("cat dog"))


def test_an_interrupted_reading_goes_on_from_the_last_finished_shard(
    build, corpus, tmp_path, tokenised, monkeypatch
):
    def interrupt(texts, *rest):
        if len(tokenised) > len(corpus) / 2:
            raise KeyboardInterrupt
        return counting(texts, *rest)

    counting = token_shards.tokenise
    with monkeypatch.context() as patch:
        patch.setattr(token_shards, "tokenise", interrupt)
        with pytest.raises(KeyboardInterrupt):
            build(corpus, out=tmp_path / "s")
    build(corpus, out=tmp_path / "s")
    assert sorted(tokenised) == sorted(corpus["text"])


def test_files_are_read_again_only_if_they_or_their_shards_changed(build, corpus, tmp_path, monkeypatch):
    path, out = tmp_path / "in.csv", tmp_path / "s"
    corpus.to_csv(path)
    study = build(path, out=out, periods="10y")
    with monkeypatch.context() as patch:
        patch.setattr(catalogue, "_read", None)
        assert build(path, out=out, periods="20y", clusters=3).report.reading == study.report.reading
    shutil.rmtree(out / "parts" / study.manifest.parts["tokenshard"][0])
    assert build(path, out=out, periods="10y").concordance("mouse").equals(study.concordance("mouse"))
    path.write_text(path.read_text().replace("mouse", "moose"))
    assert "moose" in build(path, out=out, periods="10y").words


def test_annotated_texts_keep_their_place_among_plain_ones_and_are_not_tokenised(
    build, corpus, tmp_path, monkeypatch
):
    (tmp_path / "in").mkdir()
    rows = corpus[::40].reset_index(drop=True)
    for place, row in rows.iterrows():
        words = re.findall(r"\w+", row.text)
        if place % 3 == 1:
            tokens = [f"{number}\t{word}" + "\t_" * 8 for number, word in enumerate(words, 1)]
            (tmp_path / f"in/{place}_{row.date}.conllu").write_text("\n".join(tokens) + "\n", "utf-8")
        else:
            (tmp_path / f"in/{place}_{row.date}.txt").write_text(" ".join(words), "utf-8")
    passed = []
    tokenise = token_shards.Tokeniser.tokenise
    monkeypatch.setattr(
        token_shards.Tokeniser, "tokenise", lambda self, batch: passed.append(batch) or tokenise(self, batch)
    )
    study = build(tmp_path / "in", periods="10y", min_count=3)
    assert (len(passed), len(study.manifest.parts["batch"])) == (3, 6)
    assert study.frequency("the")["count"].tolist() == rows["text"].str.count(r"\b[Tt]he\b").tolist()
    assert set(study.concordance("the")["match"]) == {"the", "The"}
