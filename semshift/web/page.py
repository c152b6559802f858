"""A page is a few panels, and a click redraws only those whose inputs it changed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from semshift.jobs import Jobs
from semshift.study import Study
from semshift.web.state import State

SLOTS = ("head", "aside", "main", "side", "below", "more", "foot")


class Visitor(NamedTuple):
    name: str
    """The author of their notes."""
    may_rename: bool = True
    """False if a login says who they are."""
    may_write: bool = True
    """False on a public server, which has no notes and starts no jobs."""
    may_leave: bool = False
    """Whether there is a session to sign out of."""


@dataclass(frozen=True)
class Page:
    study: Study
    jobs: Jobs
    state: State
    visitor: Visitor


class Panel(NamedTuple):
    slot: str
    draw: Callable[[Page], Any]
    reads: tuple[str, ...] = ()
    """The fields of the state that it depends on."""
    progress: Callable[[Page], Any] | None = None
    """Whatever else it depends on: work that goes on behind the page, or the notebook."""


Download = Callable[[Page], pd.DataFrame | str | bytes]
