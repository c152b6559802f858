"""The commands that print what a study found."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from semshift.cli.options import AsJson, Between, StudyPath
from semshift.cli.output import print_json, print_table, say
from semshift.errors import SemshiftError
from semshift.progress import Reporter

if TYPE_CHECKING:
    import pandas as pd

    from semshift.study import Study

Answer = dict[str, Any]
"""What `word --json` prints."""
_RANKED = 30
_CONTEXTS = 10
_SENTENCES = 3
_SHOWN_COLUMNS = ["word", "score", "low", "high", "q", "change_at", "shape", "count", "flags"]


def _print_ranking(rows: "pd.DataFrame") -> None:
    from semshift.reports.labels import flags_of, shown_dates

    flags = list(map(flags_of, rows.to_dict("records")))
    shown = rows.assign(change_at=shown_dates(rows), flags=flags)[_SHOWN_COLUMNS]
    shown = shown.dropna(axis="columns", how="all")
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
    from semshift.study import open_study

    table = open_study(study).ranking(between)
    if as_json:
        print_json(table[:top])
    else:
        _print_ranking(table[: _RANKED if top is None else top])


def _add_change(answer: Answer, study: "Study", word: str, pair: tuple[str, str]) -> None:
    kinds = reversed(study.ranking_method.matrices)
    answer["similarity"] = {kind: study.similarity(word, kind).to_numpy() for kind in kinds}
    summary = study.summary(word)
    answer["summary"] = f"{summary.text} {summary.movement}".strip()
    ranking = study.ranking()
    answer["ranking"] = ranking[ranking["word"] == word]
    answer["fading"], answer["rising"] = study.leading_contexts(word, *pair, count=_CONTEXTS)


def _add_usages(answer: Answer, study: "Study", word: str, pair: tuple[str, str]) -> None:
    if not study.has_usages(word, pair):
        with Reporter().step("Encoding usages", study.unread_usages(word, pair)) as advance:
            study.usages(word, pair, advance)
    comparison = study.compare_usages(word, *pair)
    answer["usage_scores"] = comparison.scores
    answer["chance"] = comparison.chance
    answer["usages"] = comparison.usages


def _answer(study: "Study", word: str, pair: tuple[str, str], *, with_usages: bool) -> Answer:
    """What cannot be told, for too few uses or for want of texts or a model, becomes a note."""
    answer: Answer = {"word": word, "between": pair, "frequency": study.frequency(word), "notes": []}
    for add in (_add_change, _add_usages) if with_usages else (_add_change,):
        try:
            add(answer, study, word, pair)
        except SemshiftError as error:
            answer["notes"].append(str(error))
    return answer


def _print_contexts(period: str, contexts: "pd.DataFrame", count_column: str) -> None:
    counted = zip(contexts["context"], contexts[count_column], strict=True)
    say(f"Contexts of {period}: " + ", ".join(f"{context} ({count})" for context, count in counted))


def _print_usages(answer: Answer) -> None:
    earlier, later = answer["between"]
    scores = ", ".join(f"{name} {value:.3f}" for name, value in answer["usage_scores"].items())
    say(f"\nUsages, {earlier} against {later}: {scores}")
    usages = list(answer["usages"].sort_values("sus").itertuples())
    rows = [
        (usage.sus, usage.date, usage.source, f"{usage.left}[{usage.match}]{usage.right}")
        for usage in (*usages[:_SENTENCES], *usages[-_SENTENCES:])
    ]
    print_table(["SUS", "date", "source", "sentence"], rows)


def _print_word(answer: Answer) -> None:
    if "ranking" in answer:
        say(answer["summary"] + "\n")
        _print_ranking(answer["ranking"])
    print_table(answer["frequency"].columns, answer["frequency"].itertuples(index=False))
    if "fading" in answer:
        earlier, later = answer["between"]
        _print_contexts(earlier, answer["fading"], "count_a")
        _print_contexts(later, answer["rising"], "count_b")
    if "usages" in answer:
        _print_usages(answer)


def _free_name(word: str) -> Path:
    from semshift.reports.exports import file_stem

    path = Path(f"{file_stem(word)}.html")
    number = 1
    while path.exists():
        number += 1
        path = Path(f"{file_stem(word)}-{number}.html")
    return path


def _write_report(study: "Study", word: str, pair: tuple[str, str], path: Path) -> None:
    from semshift.reports.word_page import word_page

    try:
        path.write_text(word_page(study.findings(word, *pair)), "utf-8")
    except OSError as error:
        raise SemshiftError(f"Cannot write {path} ({error.strerror}). Choose another --out.") from error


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
    from semshift.study import open_study

    opened = open_study(study)
    word = opened.find(word)
    pair = opened.pair_of(word, *between) if between else opened.pair_of(word)
    answer = _answer(opened, word, pair, with_usages=usages)
    if html or out:
        out = out or _free_name(word)
        _write_report(opened, word, pair, out)
        answer["report"] = str(out)
    if as_json:
        print_json(answer)
        return
    if not out:
        _print_word(answer)
    for note in answer["notes"]:
        say(f"Note: {note}")
    if out:
        say(f"Wrote {out}")
