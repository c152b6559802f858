"""The commands that read a corpus."""

import math
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from semshift.cli.options import UNITS, AsJson, CorpusPaths, with_settings
from semshift.cli.output import print_json, print_table, say
from semshift.progress import Reporter
from semshift.settings import READING_SETTINGS, Settings, make_settings

if TYPE_CHECKING:
    from semshift.reports.corpus import CorpusReport
    from semshift.study import Study

_LONGEST_BAR = 30
_TOP_WORDS = 10


def _bars(sizes: list[int]) -> list[str]:
    block = "█" if "utf" in (sys.stdout.encoding or "").lower() else "#"
    return [block * math.ceil(_LONGEST_BAR * size / max(sizes)) for size in sizes]


def _print_report(report: "CorpusReport") -> None:
    say()
    for name, value in (report.reading | {"metadata": ", ".join(report.fields) or "none"}).items():
        say(f"{name + ':':<14}{value}")
    say()
    periods = report.periods.assign(size=_bars(report.periods["tokens"].tolist()))
    print_table(periods.columns, periods.itertuples(index=False))
    for notice in report.notices:
        say(f"Note: {notice}")
    say(f"{report.words:,} words would be analysed. Suggested: --periods {report.suggested_periods}")
    needs = report.estimate
    say(
        f"Roughly, on two cores: {needs['seconds']:,} s, {needs['memory_gb']} GB of memory "
        f"and {needs['disk_gb']} GB of disk; usages add ten minutes."
    )


@with_settings("periods", "preset", "min_count", *READING_SETTINGS, *UNITS)
def inspect(corpus: CorpusPaths, as_json: AsJson = False, **settings: Any) -> None:
    """Show what a build would read, and whether it is enough."""
    from semshift.pipeline.inspection import inspect_corpus

    report = inspect_corpus(corpus, make_settings(**settings), Reporter())
    if as_json:
        print_json(vars(report))
    else:
        _print_report(report)


def _notices(study: "Study") -> list[str]:
    if fault := study.manifest.encoder_fault:
        return [*study.notices, fault]
    return study.notices


def _print_study(study: "Study") -> None:
    periods = study.period_sizes()
    say()
    print_table(periods.columns, periods.itertuples(index=False))
    for notice in _notices(study):
        say(f"Note: {notice}")
    say(
        f"Built {study.path}: {len(study.words):,} words in {len(periods)} periods, "
        f"{len(study.manifest.usages)} with usages analysed."
    )
    say(f"The top of the ranking: {', '.join(study.ranking()['word'][:_TOP_WORDS])}")


@with_settings(*Settings.model_fields)
def build(
    corpus: CorpusPaths,
    out: Annotated[Path, typer.Option(metavar="STUDY", help="The folder for the study.", show_default=False)],
    as_json: AsJson = False,
    **settings: Any,
) -> None:
    """Build a study from a dated corpus. Run again, it resumes, and redoes only what changed."""
    from semshift.building import build_study

    reporter = Reporter()
    study = build_study(corpus, out, make_settings(**settings), reporter)
    if as_json:
        result = {
            "study": str(study.path),
            "words": len(study.words),
            "usage_words": list(study.manifest.usages),
            "periods": study.period_sizes(),
            "notices": _notices(study),
            "seconds": reporter.seconds,
        }
        print_json(result)
    else:
        _print_study(study)
        say(f"\nNext: semshift serve {shlex.quote(str(out))}")
