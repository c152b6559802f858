def test_a_study_inside_the_corpus_folder_is_not_read_as_corpus(build, corpus, tmp_path):
    corpus.to_csv(tmp_path / "corpus.csv")
    first = build(tmp_path, out=tmp_path / "study")
    assert build(tmp_path, out=tmp_path / "study").manifest == first.manifest
