"""Doing once, before anyone clicks, what the first clicks would otherwise wait for."""

import gc
from collections.abc import Iterable, Sequence
from contextlib import suppress

from threadpoolctl import threadpool_limits

from semshift.errors import SemshiftError
from semshift.jobs import AnalyseUsages
from semshift.study import Study, warm_up_usages
from semshift.web.live import LiveStudy


def _ask_everything(study: Study) -> None:
    study.complete("a")
    study.neighbours_over_time(study.words[-1])
    study.cluster_mates(study.words[-1])
    study.lines(study.words[0]).page(0, 1, "right")  # maps the text's pages
    for word in list(study.manifest.usages)[:1]:
        study.usages(word).groups()
        study.compare_usages(word, *study.pair_of(word)).beyond_chance()
    study.summary(study.starters[0])
    study.carriers(study.starters[0]).documents()


def _start_jobs(live: LiveStudy, analyse: Sequence[str]) -> None:
    for word in map(live.study.find, analyse):
        if not live.study.has_usages(word):
            live.jobs.submit(AnalyseUsages(word=word), background=True)
    live.jobs.all()  # takes up the work that was waiting when the server last stopped


def warm_up(studies: Iterable[LiveStudy], analyse: Sequence[str], *, starts_jobs: bool) -> None:
    """The usages of the words in `analyse` are queued, to be worked out in the background."""
    for live in studies:
        with suppress(SemshiftError):  # a study need not have all that is asked
            if starts_jobs:
                _start_jobs(live, analyse)
            _ask_everything(live.study)
    warm_up_usages()
    threadpool_limits(1)  # requests run side by side already
    gc.freeze()
