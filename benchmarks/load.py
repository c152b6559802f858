"""Twenty users on loopback, each acting about once a second: alone, and beside an encoding job."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import semshift
from benchmarks import corpora
from benchmarks.browser import Server, serving
from benchmarks.dashboard import Client, clicks
from benchmarks.measure import Inputs, header, row
from semshift.web.state import State

USERS, SECONDS = 20, 300
_RUN = 4
"""Clicks of one kind, before a user turns to another."""


def _user(address: str, study: semshift.Study, number: int, until: float, *, polling: bool) -> list[float]:
    """Return each action's milliseconds; NaN for one that failed."""
    random, client, times = np.random.default_rng(number), Client(address), []
    kinds, due = list(clicks(study, seed=number).values()), time.time()
    while (due := due + random.uniform(0.5, 1.5)) < until:
        if len(times) % _RUN == 0:
            searches = iter(random.permutation(kinds[random.integers(len(kinds))]).tolist())
        try:
            if polling:  # as an open page does while there is a job
                client.call("jobs.children", 1, None)
                time.sleep(max(due - time.time(), 0) / 2)
                client.call("jobs.children", 1, None)
            time.sleep(max(due - time.time(), 0))
            began = time.perf_counter()
            if random.random() < 0.05:
                client.ask("act", {"action": "note", "word": random.choice(study.words), "text": "Seen."})
            else:
                client.open(next(searches))
            times.append(1000 * (time.perf_counter() - began))
        except (OSError, RuntimeError):
            times.append(np.nan)
    return times


def _memory_gb(server: Server) -> float:
    """The web workers' own, without the study's mapped files."""
    return (
        sum(info.rss - info.shared for info in (worker.memory_info() for worker in server.process.children()))
        / 1e9
    )


def _phase(name: str, server: Server, study: semshift.Study, *, encoding: bool) -> None:
    until, memory, busy, client = time.time() + SECONDS, [], [], Client(server.address)
    words = iter(study.words[300:])
    with ThreadPoolExecutor(USERS) as pool:
        users = [
            pool.submit(_user, server.address, study, number, until, polling=encoding)
            for number in range(USERS)
        ]
        while time.time() < until:
            jobs = json.loads(client.call("jobs.children", 1, None))["response"]["jobs"]["children"]
            if encoding and len(jobs) < 2:
                client.open(State.url_of(view="word", word=next(words), whole=True))
            busy.append(bool(jobs))
            memory.append(_memory_gb(server))
            time.sleep(2)
        times = np.concatenate([user.result() for user in users])
    fifths = ", ".join(f"{minute[-1]:.2f}" for minute in np.array_split(memory, 5))
    row(
        name,
        len(times),
        np.isnan(times).sum(),
        *(f"{milliseconds:.0f}" for milliseconds in np.nanpercentile(times, [50, 95])),
        fifths,
        f"{np.mean(busy):.0%}",
    )


def run(inputs: Inputs) -> None:
    study = corpora.study_with_usages(inputs)
    header(
        "Twenty users",
        "Actions",
        "Errors",
        "Median ms",
        "95th percentile",
        "Workers' GB, each minute",
        "A job was running",
    )
    with serving("serve", study.path, "--notes", inputs.scratch / "notes") as server:
        time.sleep(15)  # it warms up
        _phase("Alone", server, study, encoding=False)
        _phase("While encoding", server, study, encoding=True)
