"""Asking for work that takes a while, and showing how it is getting on."""

from typing import Any

from dash import html

from semshift.jobs import BACKGROUND, AnalyseUsages, Job, Work
from semshift.web import widgets
from semshift.web.page import Page
from semshift.web.panels.choosing import open_word
from semshift.wording import counted


def job_progress(page: Page, work: Work) -> str:
    job = page.jobs.find(work)
    if job is None:
        return "none"
    return "active" if job.is_active else job.state


def waiting_for(page: Page, work: Work, doing: str) -> html.Div:
    """Queue the work, and stand in for its result."""
    job = page.jobs.submit(work)
    if job.is_active:
        return widgets.message(f"{doing} The result will appear here.")
    return widgets.message(job.message or "Cancelled.", widgets.button("Try again", "forget", job.key))


def whole_progress(page: Page) -> str:
    """Of the open word's analysis over all periods."""
    if not page.study.occurs(page.state.word):
        return "none"
    word = open_word(page)
    if page.study.has_usages(word):
        return "done"
    return job_progress(page, AnalyseUsages(word=word))


def waiting_for_whole(page: Page, offer: str) -> Any:
    """Offer the analysis over all periods, or stand in for it. None if there is nothing to wait for."""
    word = open_word(page)
    progress = whole_progress(page)
    sizes = page.study.sample_sizes(word)
    if progress == "done" or len(sizes) < 2 or not page.visitor.may_write:
        return None
    if page.state.whole or progress == "active":
        return waiting_for(page, AnalyseUsages(word=word), f"Reading the usages of “{word}” in all periods.")
    label = f"Analyse all periods ({sum(sizes.values()):,} usages)"
    return widgets.message(offer, widgets.link(label, page.state.url(whole=True), "button"))


def _bar(job: Job, key: str, opening: str = "") -> html.Div:
    amount = {"value": str(job.done), "max": str(job.total)} if job.total else {}
    return widgets.row(
        html.Span(f"{opening}“{job.work.word}”: {job.message}…"),
        html.Progress(**amount),
        widgets.button("Cancel", "cancel", key),
        kind="job",
    )


def job_bars(active: list[Job]) -> list[html.Div]:
    """A bar for each request, and one for all the work in the background."""
    bars = [_bar(job, job.key) for job in active if not job.background]
    if behind := [job for job in active if job.background]:
        bars.append(_bar(behind[0], BACKGROUND, f"In the background, {counted(len(behind), 'word')} to go. "))
    return bars
