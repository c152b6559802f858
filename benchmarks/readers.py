"""Reading and tokenising the same text in every format, at about 3M and 30M tokens."""

import html
import re
import shutil
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd

from benchmarks.measure import Inputs, header, process, row

READ = """
import sys
from semshift.corpus.collection import Collection
from semshift.pipeline.stages.catalogue import read_corpus
from semshift.pipeline.executors.run import scratch_run
from semshift.progress import Reporter
from semshift.settings import make_settings
with scratch_run(make_settings(), Reporter(quiet=True)) as run:
    tokens = read_corpus(run, Collection(sys.argv[1], run.settings)).catalogue.tokens.sum()
    print(tokens, sum(run.reporter.seconds.values()))
"""
TOKEN = re.compile(r"\w+|[^\w\s<#@]")
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")


def token_lines(table: pd.DataFrame, opening: str, line: str, closing: str) -> Iterator[str]:
    for number, (date, text) in enumerate(zip(table["date"], table["text"], strict=True)):
        yield (
            opening.format(number, date)
            + "".join([line % (word, word.lower()) for word in TOKEN.findall(text)])
            + closing
        )


def writers(table: pd.DataFrame) -> dict[str, Callable[[Path], object]]:
    def lines(*layout: str) -> Callable[[Path], object]:
        return lambda path: path.write_text("".join(token_lines(table, *layout)), "utf-8")

    def files(path: Path, suffix: str, layout: Callable[[str, str], str]) -> None:
        path.mkdir()
        for number, (date, text) in enumerate(zip(table["date"], table["text"], strict=True)):
            (path / f"doc_{date[:4]}_{number}{suffix}").write_text(layout(date, text), "utf-8")

    def tei(date: str, text: str) -> str:
        body = html.escape(CONTROL.sub(" ", text)).replace("\n\n", "</p><p>")
        head = f"<teiHeader><creation><date>{date}</date></creation></teiHeader>"
        return f"<TEI>{head}<text><p>{body}</p></text></TEI>"

    def zipped(path: Path) -> None:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("a.csv", table.to_csv(index=False))

    # A cell of a workbook holds 32,767 characters.
    cells = table.assign(
        text=[re.findall(r"(?s).{1,32000}", CONTROL.sub(" ", text)) for text in table["text"]]
    ).explode("text")
    return {
        "a.parquet": table.to_parquet,
        "a.csv": lambda path: table.to_csv(path, index=False),
        "a.tsv": lambda path: table.to_csv(path, index=False, sep="\t"),
        "a.jsonl": lambda path: table.to_json(path, orient="records", lines=True),
        "a.json": lambda path: table.to_json(path, orient="records"),
        "a.xlsx": lambda path: cells.to_excel(path, index=False),
        "csv.zip": zipped,
        "text files": lambda path: files(path, ".txt", lambda date, text: text),
        "COHA text": lambda path: files(path, ".txt", lambda date, text: "@@1\n" + text),
        "TEI": lambda path: files(path, ".xml", tei),
        "a.conllu": lines("# newdoc id = {}\n# date = {}\n", "1\t%s\t%s\tNOUN\t_\t_\t_\t_\t_\t_\n", "\n"),
        "a.vrt": lines('<text id="{}" date="{}">\n', "%s\tNN\t%s\n", "</text>\n"),
        "1990.wlp": lines("@@{}\t\0\t\0\n", "%s\t%s\tnn1\n", ""),
    }


def run(inputs: Inputs) -> None:
    corpus, _, scratch = inputs
    whole, results = pd.read_parquet(corpus, columns=["date", "text"]), {}
    for table in (whole[::10], whole):
        for name, write in writers(table).items():
            (scratch / "in").mkdir()
            write(scratch / "in" / name)
            usage = process("-c", READ, scratch / "in" / name)
            shutil.rmtree(scratch / "in")
            results.setdefault(name, []).append((*map(float, usage.printed.split()), usage.own_gb))
    header(
        "Format",
        "A tenth, s",
        "All, s",
        "Times Parquet's",
        "Million tokens a second",
        "Own GB, a tenth and all",
    )
    for name, ((_, small, small_memory), (tokens, large, memory)) in results.items():
        ratio = large / results["a.parquet"][1][1]
        row(
            name,
            f"{small:.1f}",
            f"{large:.1f}",
            f"{ratio:.1f}",
            f"{tokens / large / 1e6:.1f}",
            f"{small_memory:.1f}, {memory:.1f}",
        )
