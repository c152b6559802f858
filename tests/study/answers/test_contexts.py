import pandas as pd


def test_contexts_and_neighbours_show_the_change(study):
    fading, rising = study.leading_contexts("mouse", "1900-1909", 1975, count=8, raw=False)
    assert "cheese" in " ".join(study.neighbours("mouse", 1900)["word"][:12])
    assert set(fading["context"]) < set(study.neighbours("cheese", 1900)["word"]) | {"cheese"}
    assert set(rising["context"]) < set(study.neighbours("laptop", 1970)["word"]) | {"laptop"}
    assert study.context_change("mouse", 1900, 1975, raw=True)["delta"].is_monotonic_decreasing


def test_a_one_off_neighbour_leads_only_the_raw_list(build, corpus):
    rows = pd.DataFrame({"date": ["1905", "1975"], "text": ["zebra cat " * 30, "mouse zebra"]})
    study = build(pd.concat([corpus, rows]), periods="10y")
    assert study.context_change("mouse", 1900, 1975, raw=True)["context"][0] == "zebra"
    assert "zebra" not in study.context_change("mouse", 1900, 1975)["context"][:12].tolist()
