"""The comparison of usages that the address asks for, which several panels show."""

from functools import lru_cache

from semshift.errors import SemshiftError
from semshift.jobs import AnalyseUsages
from semshift.study import Comparison, Study
from semshift.web.page import Page
from semshift.web.panels.choosing import open_pair, open_word
from semshift.web.panels.waiting import job_progress


def pair_work(page: Page) -> AnalyseUsages:
    """Raises if the two periods cannot be compared."""
    word = open_word(page)
    pair = open_pair(page)
    page.study.check_usages(word, pair)
    return AnalyseUsages(word=word, periods=pair)


def pair_progress(page: Page) -> str:
    """Either "whole" or "pair" once there is something to show."""
    try:
        work = pair_work(page)
    except SemshiftError:
        return "impossible"
    if page.study.has_usages(work.word):
        return "whole"
    if page.study.has_usages(work.word, work.periods):
        return "pair"
    return job_progress(page, work)


@lru_cache(maxsize=16)
def _compare(study: Study, word: str, pair: tuple[str, str], doublings: float, progress: str) -> Comparison:
    """`progress` tells a pair's layout from the whole's."""
    reg_m = study.default_reg_m(word, *pair) * 2**doublings if doublings else None
    return study.compare_usages(word, *pair, reg_m=reg_m)


def open_comparison(page: Page) -> Comparison | None:
    """None until it has been worked out."""
    progress = pair_progress(page)
    if progress not in ("whole", "pair"):
        return None
    return _compare(page.study, open_word(page), open_pair(page), page.state.reg, progress)
