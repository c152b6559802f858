"""Running many tasks, a few at a time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Pool:
    executor: Executor
    width: Callable[[], int]
    """How many tasks it runs at once."""

    def map(self, task: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Run tasks side by side and yield their results in order, holding only a few at once."""
        pending: deque[Future[Result]] = deque()
        for item in items:
            pending.append(self.executor.submit(task, item))
            if len(pending) > 2 * self.width():
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
