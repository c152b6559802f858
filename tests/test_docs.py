import re
from pathlib import Path

from semshift.settings import Settings

DOCS = Path(__file__).parents[1] / "docs"


def test_every_setting_is_documented():
    assert re.findall(r"^\| `(\w+)` \|", (DOCS / "settings.md").read_text("utf-8"), re.M) == list(
        Settings.model_fields
    )


def test_the_python_tour_runs(corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    corpus.to_csv("corpus.csv", index=False)
    names = {}
    exec(re.search(r"```python\n(.*?)```", (DOCS / "python.md").read_text("utf-8"), re.S)[1], names)
    assert names["word"] == "mouse"
    assert (tmp_path / "heatmap.html").exists()
    assert names["study"].notebook.verdicts() == {"mouse": "changed"}


def test_every_call_in_the_python_table_exists_and_gives_its_columns(study):
    table = (DOCS / "python.md").read_text("utf-8").partition("|---|---|")[2].partition("\n\n")[0]
    position = study.usage_shift("mouse", 1900, 1970)["position"].iloc[-1]
    arguments = {"word": "mouse", "words": ["mouse", "cell"], "a": 1900, "b": 1970, "period": 1970}
    arguments["position"] = position
    rows = re.findall(r"^\| (`(?!semshift).*?) \| (.*) \|$", table, re.M)
    assert len(rows) > 15
    for calls, gives in rows:
        names = set()
        for name, brackets in re.findall(r"`(\w+)(\(.*?\))?`", calls):
            answer = getattr(study, name)
            if brackets:
                answer = answer(*(arguments[needed] for needed in re.findall(r"[( ](\w+)(?=[,)])", brackets)))
            names |= {*dir(answer), *getattr(answer, "columns", ())}
        promised = re.findall(r"`\.(\w+)", gives)
        if listed := re.match(r"(`\w+`( \(.*?\))?, )+", gives):
            promised += re.findall(r"`(\w+)`", listed[0])
        assert set(promised) <= names, calls


def test_every_link_and_flag_in_the_manual_exists(cli):
    commands = ["build", "serve", "rank", "word", "evaluate schemas"]
    flags = set(re.findall(r"--[a-z-]+", "".join(cli(*command.split(), "--help")[1] for command in commands)))
    for page in [*DOCS.parent.glob("*.md"), *DOCS.glob("*.md")]:
        text = page.read_text("utf-8")
        assert set(re.findall(r"(?<![\w-])--[a-z][a-z-]+", text)) - flags <= {
            "--rm",
            "--nthreads",
            "--nworkers",
            "--internal-certs",
            "--only",
        }, page
        for file, anchor in re.findall(r"\]\(([\w./]*)#?([\w-]*)\)", text):
            target = page.parent / file if file else page
            assert target.exists(), (page, file)
            assert not anchor or re.search(
                f"(?im)^#+ {anchor.replace('-', '[ -]')}$", target.read_text("utf-8")
            ), (page, anchor)
