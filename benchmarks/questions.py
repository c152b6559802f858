"""Start-up, the commands and the Python calls, on a small study and a large one."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.request import urlopen

import numpy as np

import semshift
from benchmarks import corpora
from benchmarks.browser import serving
from benchmarks.measure import Inputs, header, process, row, seconds


def _until_ready(study: semshift.Study) -> float:
    began = time.perf_counter()
    with serving("serve", study.path) as server:
        urlopen(server.address).read()
        return time.perf_counter() - began


def _commands(study: semshift.Study, corpus: Path, scratch: Path) -> dict[str, str]:
    word = next(iter(study.manifest.usages))
    commands = {
        "--help": ["--help"],
        "rank": ["rank", study.path],
        "word": ["word", study.path, word],
        "word --html": ["word", study.path, word, "--out", scratch / "word.html"],
        "verify": ["verify", study.path],
        "inspect": ["inspect", corpus],
    }
    medians = {
        name: sorted(process("-m", "semshift", *command) for _ in range(3))[1]
        for name, command in commands.items()
    }
    cells = {
        f"`semshift {name}`": f"{cost.seconds:.2f} s, {cost.peak_gb:.1f} GB" for name, cost in medians.items()
    }
    return cells | {
        "`semshift serve`, until it answers": f"{np.median([_until_ready(study) for _ in range(3)]):.2f} s"
    }


def _calls(study: semshift.Study) -> dict[str, str]:
    """Each is asked of nine words that it has not been asked of before."""
    calls: dict[str, Callable[[str], object]] = {
        "open_study": lambda word: semshift.open_study(study.path),
        "similarity": partial(study.similarity, kind="corrected"),
        "context_change": lambda word: study.context_change(word, *study.pair_of(word)),
        "concordance": partial(study.concordance, order="right", limit=25),
        "neighbours_over_time": study.neighbours_over_time,
        "summary": study.summary,
        "carriers": lambda word: study.carriers(word).documents(),
    }
    words = np.random.default_rng(7).choice(study.words[:500], 9, replace=False).tolist()
    return {
        f"`{name}`": f"{1000 * np.median([seconds(partial(call, word)) for word in words]):.1f} ms"
        for name, call in calls.items()
    }


def run(inputs: Inputs) -> None:
    columns = []
    for small in (True, False):
        study = corpora.study_with_usages(inputs, small=small)
        corpus = corpora.made(inputs, corpora.tenth) if small else inputs.corpus
        columns.append(_commands(study, corpus, inputs.scratch) | _calls(study))
    header("Command or call", "A tenth", "The corpus")
    for name in columns[0]:
        row(name, *(column[name] for column in columns))
