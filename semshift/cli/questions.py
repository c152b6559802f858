"""The commands that print what a study found."""

from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import semshift
from semshift.cli.options import AsJson, Between, StudyPath
from semshift.cli.output import print_json, print_table, say
from semshift.errors import SemshiftError
from semshift.progress import Reporter

if TYPE_CHECKING:
    import pandas as pd

    from semshift.study.study import Study

_CONTEXTS, _SENTENCES = 10, 3


def _print_ranking(rows: "pd.DataFrame") -> None:
    from semshift.study.ranking import flags_of

    shown = rows.assign(
        change_at=rows["change_at"].where(rows["shape"] != "stable"),
        flags=list(map(flags_of, rows.to_dict("records"))),
    )
    shown = shown[["word", "score", "low", "high", "q", "change_at", "shape", "count", "flags"]].dropna(
        axis=1, how="all"
    )
    print_table(shown.columns, shown.itertuples(index=False))


def rank(
    study: StudyPath,
    between: Between = None,
    top: Annotated[
        int | None, typer.Option(min=0, help="Default: 30, or all with --json.", show_default=False)
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the words that changed most. A side of --between may be a run, as in 1959:1974."""
    table = semshift.open_study(study).ranking(between)
    if as_json:
        print_json(table[:top])
    else:
        _print_ranking(table[: 30 if top is None else top])


def _usage_answers(study: "Study", word: str, pair: tuple[str, str]) -> dict[str, Any]:
    from semshift.methods.usage.sus import word_scores

    analyst, number, periods = study.analyst, study.texts.number(word), study.usage_pair(word, pair)
    if not analyst.is_stored(number, periods):
        with Reporter().step(
            "Encoding usages", sum(analyst.sizes(number)[p] for p in analyst.unencoded(number, periods))
        ) as advance:
            study.usages(word, pair, advance)
    comparison = study.compare_usages(word, *pair)
    return {
        "usage_scores": word_scores(comparison.old, comparison.new),
        "chance": comparison.chance,
        "usages": comparison.usages,
    }


def _print_word(answer: dict[str, Any]) -> None:
    a, b = answer["between"]
    if "ranking" in answer:
        say(answer["summary"] + "\n")
        _print_ranking(answer["ranking"])
    print_table(answer["frequency"].columns, answer["frequency"].itertuples(index=False))
    for name, period, column in (("fading", a, "count_a"), ("rising", b, "count_b")):
        if name in answer:
            say(
                f"Contexts of {period}: "
                + ", ".join(f"{row['context']} ({row[column]})" for row in answer[name].to_dict("records"))
            )
    if "usages" in answer:
        say(
            f"\nUsages, {a} against {b}: "
            + ", ".join(f"{name} {value:.3f}" for name, value in answer["usage_scores"].items())
        )
        usages = answer["usages"].sort_values("sus")
        ends = [*usages[:_SENTENCES].itertuples(), *usages[-_SENTENCES:].itertuples()]
        print_table(
            ["SUS", "date", "source", "sentence"],
            [(u.sus, u.date, u.source, f"{u.left}[{u.match}]{u.right}") for u in ends],
        )
    for note in answer["notes"]:
        say(f"Note: {note}")


def _write_report(study: "Study", word: str, pair: tuple[str, str], out: Path | None) -> str:
    from semshift.export.report import word_report
    from semshift.export.tables import file_stem

    names = (Path(file_stem(word) + f"-{number}" * (number > 1) + ".html") for number in count(1))
    path = out or next(name for name in names if not name.exists())
    try:
        path.write_text(word_report(study, word, *pair), "utf-8")
    except OSError as error:
        raise SemshiftError(f"Cannot write {path} ({error.strerror}). Choose another --out.") from error
    return str(path)


def word(
    study: StudyPath,
    word: Annotated[str, typer.Argument(metavar="WORD", show_default=False)],
    between: Between = None,
    usages: Annotated[bool, typer.Option(help="Compare its usages, encoding them if need be.")] = True,
    html: Annotated[bool, typer.Option("--html", help="Write a self-contained report instead.")] = False,
    out: Annotated[
        Path | None, typer.Option(help="The report's file. Default: WORD.html.", show_default=False)
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show one word's change, contexts and usages.

    By default, its first period against its last.
    """
    opened = semshift.open_study(study)
    word = opened.find(word)
    pair = opened.pair_of(word, *between or ())
    answer: dict[str, Any] = {"word": word, "between": pair, "frequency": opened.frequency(word), "notes": []}
    try:
        answer["similarity"] = {
            kind: opened.similarity(word, kind).to_numpy() for kind in dict.fromkeys(["paper", opened.kind])
        }
        summary = opened.summary(word)
        answer["summary"] = f"{summary.text} {summary.movement}".strip()
        answer["ranking"] = opened.ranking().query("word == @word")
        answer["fading"], answer["rising"] = opened.leading_contexts(
            word, *pair, count=_CONTEXTS, raw=bool(opened.settings.preset)
        )
    except SemshiftError as error:  # too few uses, or no texts
        answer["notes"].append(str(error))
    try:
        answer |= _usage_answers(opened, word, pair) if usages else {}
    except SemshiftError as error:  # too few usages, or no model
        answer["notes"].append(str(error))
    if html or out:
        answer["report"] = _write_report(opened, word, pair, out)
    if as_json:
        print_json(answer)
    elif "report" in answer:
        say("\n".join([*(f"Note: {note}" for note in answer["notes"]), f"Wrote {answer['report']}"]))
    else:
        _print_word(answer)
