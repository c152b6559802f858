"""Progress bars with the time remaining, on standard error."""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import TypeAlias

Advance: TypeAlias = Callable[[float], None]
"""Called with the amount of work done since the last call."""

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
"""All but the tab and the newline."""
_NAME_WIDTH = 28
_BAR_WIDTH = 28


def ignore(_: float) -> None:
    """An `Advance` for work that nobody watches."""


def printable(text: str) -> str:
    """Corpus text must not be able to steer a terminal."""
    return _CONTROL_CHARACTERS.sub(" ", text)


class Reporter:
    """Shows each step of a long job, and keeps how long it took."""

    def __init__(self, *, quiet: bool = False) -> None:
        from rich import progress
        from rich.console import Console

        self.console = Console(stderr=True, quiet=quiet, markup=False, highlight=False, emoji=False)
        self.seconds: dict[str, float] = {}
        self._bars = progress.Progress(
            progress.TextColumn(f"{{task.description:<{_NAME_WIDTH}}}", markup=False),
            progress.BarColumn(_BAR_WIDTH),
            progress.TaskProgressColumn(),
            progress.TimeRemainingColumn(),
            console=self.console,
            transient=True,
            refresh_per_second=4,
        )
        self._bars_lock = threading.Lock()

    def say(self, message: str) -> None:
        self.console.print(message, soft_wrap=True)

    @contextmanager
    def step(self, name: str, total: float | None = None) -> Iterator[Advance]:
        """Steps may run side by side."""
        began = perf_counter()
        with self._bars_lock:
            task = self._bars.add_task(name, total=total)
            if self.console.is_terminal:
                self._bars.live.start()
        try:
            yield lambda amount: self._bars.advance(task, amount)
        finally:
            with self._bars_lock:
                self._bars.remove_task(task)
                if not self._bars.tasks:
                    self._bars.live.stop()
        seconds = perf_counter() - began
        self.seconds[name] = seconds
        self.say(f"{name:<{_NAME_WIDTH}} {seconds:6.1f} s")
