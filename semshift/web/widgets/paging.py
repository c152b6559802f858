"""Long lists, a page at a time."""

import math
from dataclasses import dataclass
from typing import Any

from dash import html

from semshift.web.state import State
from semshift.web.widgets.elements import row


@dataclass(frozen=True)
class Paging:
    state: State
    total: int
    size: int
    """Items on a page."""

    @property
    def last(self) -> int:
        return math.ceil(self.total / self.size)

    @property
    def number(self) -> int:
        """A link may ask for a page past the last."""
        return min(self.state.page, self.last)

    @property
    def items(self) -> slice:
        return slice((self.number - 1) * self.size, self.number * self.size)


def pager(paging: Paging, extent: str, *tools: Any) -> html.Div:
    turns = {"First": 1, "← Previous": paging.number - 1, "Next →": paging.number + 1, "Last": paging.last}
    links = [
        html.A(label, href=paging.state.url(page=number, wide=""), rel=label.strip("←→ ").lower())
        for label, number in turns.items()
        if 1 <= number <= paging.last and number != paging.number
    ]
    where = html.Span(f"{extent} · page {paging.number:,} of {paging.last:,}")
    return row(where, *tools, *links, kind="pager")
