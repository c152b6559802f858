"""Kill a build at twenty random moments, and fill its disk. The published study must stay whole."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import numpy as np

import semshift
from benchmarks import corpora
from benchmarks.measure import Inputs, build, header, row
from semshift.store.build import published_build
from semshift.store.folder import StudyFolder

KILLS = 20


def _start(corpus: Path, out: Path, periods: str, *flags: object) -> subprocess.Popen:
    command = ["-m", "semshift", "build", corpus, "--out", out, "--periods", periods, "--usages", 0, *flags]
    return subprocess.Popen(
        [sys.executable, *map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )


def _is_one_of(out: Path, *expected: semshift.Study) -> bool:
    folder = StudyFolder(out)
    return not published_build(folder).faults(thoroughly=True) and any(
        semshift.open_study(out).map().equals(study.map()) for study in expected
    )


def run(inputs: Inputs) -> None:
    corpus, periods, scratch = corpora.made(inputs, corpora.tenth), inputs.periods, inputs.scratch / "faults"
    other = "--tokenizer", "letters"  # so that every stage runs again
    build(corpus, scratch / "old", periods)
    length = build(corpus, scratch / "new", periods, *other).seconds
    old, new, out = (
        semshift.open_study(scratch / "old"),
        semshift.open_study(scratch / "new"),
        scratch / "out",
    )
    header("Fault", "Times", "The published study was whole", "A rerun gave the right study")
    whole = right = 0
    for moment in np.random.default_rng(7).uniform(0.1, 0.95, KILLS):
        shutil.copytree(old.path, out)
        with _start(corpus, out, periods, *other) as process:
            time.sleep(moment * length)
            process.kill()
        whole += _is_one_of(out, old, new)
        build(corpus, out, periods, *other)
        right += _is_one_of(out, new)
        shutil.rmtree(out)
    row("Killed", KILLS, whole, right)

    if os.geteuid():
        print("Filling a disk needs root, to mount a small one.")
        return
    out.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1g", "tmpfs", out], check=True)
    try:
        shutil.copytree(old.path, out / "study")
        with _start(corpus, out / "study", periods, *other) as process:
            while not process.stderr.readline().startswith(("Counting", "The build", "This study")):
                pass
            with suppress(OSError):  # the build may take the rest first
                (out / "filler").write_bytes(bytes(max(shutil.disk_usage(out).free - 3_000_000, 0)))
            said = process.stderr.read().splitlines()[-1]
        whole = process.returncode == 2 and _is_one_of(out / "study", old)
        (out / "filler").unlink()
        build(corpus, out / "study", periods, *other)
        row("The disk filled", 1, int(whole), int(_is_one_of(out / "study", new)))
        print(f"\nIt said: {said}")
    finally:
        subprocess.run(["umount", "--lazy", out], check=True)
    shutil.rmtree(scratch)
