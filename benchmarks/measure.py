"""Clocks, and the table that results are printed in."""

import json
import math
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

# A child starts with its parent's peak memory, so a small process stands between.
_WATCHER = """
import contextlib, json, psutil, resource, subprocess, sys, threading, time
def watch():
    with contextlib.suppress(psutil.Error):
        while True:
            info = child.memory_info()
            unshared.append(info.rss - getattr(info, "shared", 0))
            time.sleep(0.05)
began, unshared = time.perf_counter(), [0]
child = psutil.Popen(sys.argv[1:], stdout=subprocess.PIPE, text=True)
threading.Thread(target=watch, daemon=True).start()
printed = child.communicate()[0]
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps([time.perf_counter() - began, peak / 1e9, max(unshared) / 1e9, printed]))
sys.exit(child.returncode)
"""


class Inputs(NamedTuple):
    corpus: Path
    periods: str
    scratch: Path


class Resources(NamedTuple):
    seconds: float
    peak_gb: float
    """Resident, with the mapped files that the system can drop."""
    own_gb: float
    """Without them."""
    printed: str


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median of several runs."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def best_cpu_seconds(contenders: dict[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """They take turns, so that a busy spell of the machine falls on all alike."""
    best = dict.fromkeys(contenders, math.inf)
    for _ in range(rounds):
        for name, work in contenders.items():
            began = time.process_time()
            work()
            best[name] = min(best[name], time.process_time() - began)
    return best


def process(*arguments: object, one_core: bool = False) -> Resources:
    """Run Python as a whole process."""
    command = [sys.executable, *map(str, arguments)]
    if one_core:
        command = ["taskset", "-c", "0", *command]
    done = subprocess.run([sys.executable, "-c", _WATCHER, *command], capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return Resources(*json.loads(done.stdout))


def build(corpus: Path, out: Path, periods: str, *flags: object, one_core: bool = False) -> Resources:
    """`semshift build`, without usages unless the flags ask for them."""
    common = "--out", out, "--periods", periods, "--usages", 0, "--json"
    return process("-m", "semshift", "build", corpus, *common, *flags, one_core=one_core)


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
