"""Each stage of a default build, as the corpus, the words, the periods and the documents grow."""

import json
import shutil

import semshift
from benchmarks import corpora
from benchmarks.browser import serving
from benchmarks.dashboard import Client, clicks
from benchmarks.measure import Inputs, build, header, row
from semshift.store.folder import StudyFolder


def _slowest_click(study: semshift.Study) -> str:
    with serving("serve", study.path) as server:
        client = Client(server.address)
        medians = {
            name: sorted(client.open(search)[0] for search in searches[:7])[3]
            for name, searches in clicks(study).items()
        }
    return "{1:.0f} ({0})".format(*max(medians.items(), key=lambda item: item[1]))


def run(inputs: Inputs) -> None:
    cases = {
        "A tenth": (corpora.made(inputs, corpora.tenth), inputs.periods),
        "The corpus": (inputs.corpus, inputs.periods),
        "Tenfold": (corpora.made(inputs, corpora.tenfold), inputs.periods, "--min-count", 180),
        "Many words": (
            inputs.corpus,
            f"{inputs.periods.rpartition(':')[0]}:2",
            "--min-count",
            1,
            "--keep-case",
        ),
        "200 periods": (corpora.made(inputs, corpora.two_hundred_years), "1y"),
        "Short documents": (corpora.made(inputs, corpora.short_documents), inputs.periods),
    }
    table: dict[str, list[str]] = {}
    for corpus, *flags in cases.values():
        usage = build(corpus, inputs.scratch / "grown", *flags)
        study, stages = semshift.open_study(inputs.scratch / "grown"), json.loads(usage.printed)["seconds"]
        sizes, estimate = study.period_sizes(), study.report.estimate
        cells = {
            "Million tokens": f"{sizes['tokens'].sum() / 1e6:.0f}",
            "Documents": f"{sizes['documents'].sum():,}",
            "Words × periods": f"{len(study.words):,} × {len(sizes)}",
            **{f"{stage}, s": f"{seconds:.1f}" for stage, seconds in stages.items()},
            "Whole process, s (estimated)": f"{usage.seconds:.0f} ({estimate['seconds']})",
            "Own memory, GB (estimated)": f"{usage.own_gb:.1f} ({estimate['memory_gb']})",
            "With mapped files, GB": f"{usage.peak_gb:.1f}",
            "Disk, GB (estimated)": f"{StudyFolder(study.path).size_gb():.1f} ({estimate['disk_gb']:.1f})",
            "Slowest kind of click, median ms": _slowest_click(study),
        }
        for name, cell in cells.items():
            table.setdefault(name, []).append(cell)
        shutil.rmtree(study.path)
    header("", *cases)
    for name, by_case in table.items():
        row(name, *by_case)
