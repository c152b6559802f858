"""The kinds of work that can be queued. Each names words, periods and usages as people do."""

from abc import ABC, abstractmethod
from typing import Annotated, ClassVar, Protocol

from pydantic import AfterValidator, BaseModel, ConfigDict

from semshift.progress import Advance
from semshift.store.hashing import fingerprint
from semshift.usages.analyst import Analyst
from semshift.usages.earliest import EarliestSearch
from semshift.usages.sampling import CENTRE_SAMPLE

_KEY_LENGTH = 16


class Report(Protocol):
    def __call__(self, message: str, done: float = 0, total: float = 0) -> Advance:
        """Say what is being done, and return the way to count it. Both notice a cancellation."""


class Work(BaseModel, ABC):
    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: ClassVar[str]
    word: str

    @property
    def key(self) -> str:
        """The same for the same request, whoever makes it."""
        return fingerprint(self.kind, self.model_dump())[:_KEY_LENGTH]

    @property
    def is_quick(self) -> bool:
        """Quick work goes first."""
        return False

    @abstractmethod
    def step(self, analyst: Analyst, report: Report) -> bool:
        """Do a second or two of it, so that another request can come between. Say if it is done."""


def _get_ready(analyst: Analyst, report: Report) -> None:
    report("Loading the model (downloaded on first use)")
    _ = analyst.embedder.encoder
    analyst.centre(report("Preparing the model for this study", 0, CENTRE_SAMPLE))


class AnalyseUsages(Work):
    kind = "usages"
    periods: Annotated[tuple[str, ...], AfterValidator(lambda labels: tuple(sorted(labels)))] = ()
    """The labels of two, in either order, or none for all."""

    @property
    def is_quick(self) -> bool:
        return bool(self.periods)

    def step(self, analyst: Analyst, report: Report) -> bool:
        if not analyst.is_ready:
            _get_ready(analyst, report)
            return False
        number = analyst.index.words.number(self.word)
        pair = sorted(map(analyst.index.calendar.period, self.periods))
        analyst.sampler.check(number, pair)
        if unread := analyst.unread(number, pair):
            sizes = analyst.sampler.sizes(number)
            total = sum(sizes[period] for period in pair or sizes)
            done = total - sum(sizes[period] for period in unread)
            analyst.sample(number, unread[0], report("Reading usages", done, total))
            return False
        report("Comparing", 1, 1)
        analyst.analyse(number, pair)
        return True


class FindEarliest(Work):
    kind = "earliest"
    usage: str
    """Its key."""

    def step(self, analyst: Analyst, report: Report) -> bool:
        if not analyst.is_ready:
            _get_ready(analyst, report)
            return False
        number = analyst.index.words.number(self.word)
        search = EarliestSearch(analyst, analyst.index.locator.position(self.usage, number))
        search.run(report("Searching", 0, len(search.candidates)))
        return True


KINDS: dict[str, type[Work]] = {work.kind: work for work in (AnalyseUsages, FindEarliest)}
