"""Asking the dashboard for pages and files, without a server."""

import json

from plotly.io.json import to_json_plotly

from semshift.jobs import Supervisor
from semshift.jobs.queue import Queue
from semshift.web.live import LiveStudy
from semshift.web.page import Visitor
from semshift.web.router import DOWNLOADS, redraw


class _IdleSupervisor(Supervisor):
    """Work is queued, apart from that of the servers that other tests start, and nobody does it."""

    def __init__(self):
        super().__init__()
        self.queue = Queue(self.queue.path.with_name("idle.sqlite"))

    def keep_worker(self):
        pass


def live_study(path, notes=None):
    return LiveStudy(path, _IdleSupervisor(), notes)


def draw(live, search):
    drawn = to_json_plotly(redraw(live.page(search, Visitor("ann")), {}).contents)
    assert "could not be drawn" not in drawn
    return json.loads(drawn)


def download(live, name, search):
    return DOWNLOADS[name](live.page(search, Visitor("ann")))
