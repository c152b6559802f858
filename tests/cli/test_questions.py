import json
import re

import semshift


def test_the_commands_print_what_python_gives(cli, study, corpus, tmp_path):
    rows = json.loads(cli("rank", study.path, "--between", "1900:1929", "1970", "--json")[1])
    assert [row["word"] for row in rows] == study.ranking(("1900:1929", "1970"))["word"].tolist()
    assert re.search(r"mouse .* 1940-1949 +step", cli("rank", study.path, "--top", 4)[1])
    answer = json.loads(cli("word", study.path, "Mouse", "--json")[1])
    assert [usage["sus"] for usage in answer["usages"]] == study.usage_shift("mouse", 1900, 1970)[
        "sus"
    ].tolist()
    assert "[mouse]" in cli("word", study.path, "mouse")[1]
    assert "too little data" in cli("word", study.path, "alert")[1]

    corpus.to_csv(tmp_path / "in.csv")
    (tmp_path / "study.toml").write_text('periods = "10y"\nmin-count = 5\nusages = 0')
    report = json.loads(
        cli("inspect", tmp_path / "in.csv", "--periods", "20y", "--min-count", 5, "--json")[1]
    )
    status, out, _ = cli(
        "build",
        tmp_path / "in.csv",
        "--out",
        tmp_path / "s",
        "--config",
        tmp_path / "study.toml",
        "--periods",
        "20y",
    )
    built = semshift.open_study(tmp_path / "s")
    assert (status, built.settings.min_count, len(built.periods)) == (0, 5, 4)
    assert f"Next: semshift serve {tmp_path / 's'}" in out
    assert report["periods"] == built.report.periods.to_dict("records")
    assert report["reading"]["date column"] == "date"
