"""Running the application: on gunicorn's worker processes, or on Windows on waitress's threads."""

import gc
import logging
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

import flask
import numpy as np
from threadpoolctl import threadpool_limits

from semshift.errors import SemshiftError
from semshift.methods.usage.sus import word_scores
from semshift.serving import accounts
from semshift.serving.application import create_server
from semshift.serving.site import Site
from semshift.web.live import LiveStudy

DEFAULT_PORT = 8050
_WORKERS, _THREADS = 4, 4


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, DEFAULT_PORT), family=family)
    try:
        return socket.create_server((host, port or 0), family=family)
    except OSError as error:
        raise SemshiftError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another --port or --host."
        ) from error


def _warm_up(studies: Iterable[LiveStudy], analyse: Sequence[str]) -> None:
    """Do once, before anyone clicks, what the first clicks would otherwise wait for."""
    for live in studies:
        study = live.study
        with suppress(SemshiftError):  # a study need not have all of these
            for word in analyse:
                if not study.analyst.is_stored(study.texts.number(word)):
                    live.jobs.submit(word, background=True)
            study.texts.complete("a")
            study.neighbours_over_time(study.words[-1])
            study.cluster_mates(study.words[-1])
            study.lines(study.words[0]).page(0, 1, "right")  # maps the text's pages
            for word in list(study.manifest.usages)[:1]:
                study.usages(word).groups()
                study.compare_usages(word, *study.pair_of(word)).beyond_chance()
            study.summary(study.starters[0])
            study.carriers(study.starters[0]).documents()
    word_scores(np.eye(3), np.eye(3))
    threadpool_limits(1)  # requests run side by side already
    gc.freeze()


def _run_gunicorn(
    server: flask.Flask, listener: socket.socket, workers: int, started: Callable[[], None]
) -> None:
    from gunicorn.app.base import BaseApplication

    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "threads": _THREADS,
        "loglevel": "warning",
        "graceful_timeout": 8,
        "keepalive": 0,  # or a browser would keep to one worker, however busy
        "limit_request_line": 8190,
        "forwarded_allow_ips": "",  # the application decides which proxy to believe
        "control_socket_disable": True,
        "post_worker_init": lambda worker: started(),
    }

    class Application(BaseApplication):
        def load_config(self) -> None:
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> Any:
            return server

    # Its own lines about a bad request quote the address, which may hold a token.
    logging.getLogger("gunicorn.error").addFilter(lambda record: "request" not in str(record.msg).lower())
    Application().run()


def _link(site: Site, host: str, port: int) -> str:
    shown = {"0.0.0.0": "localhost", "::": "localhost"}.get(host, f"[{host}]" if ":" in host else host)
    by_token = site.asks_login and not site.user_header and not accounts.users()
    return f"http://{shown}:{port}{site.root}/" + (f"login?token={accounts.token()}" if by_token else "")


def serve(
    site: Site,
    *,
    host: str,
    port: int | None = None,
    workers: int | None = None,
    browser: bool = False,
    log: bool = True,
    analyse: Sequence[str] = (),
) -> None:
    """Serve until interrupted. The usages of the words in `analyse` are worked out meanwhile."""
    server, studies = create_server(site)
    listener = _listen(host, port)
    handler, logger = logging.StreamHandler(), logging.getLogger("semshift")
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%dT%H:%M:%S"))
    logger.handlers, logger.propagate = [handler], False
    logger.setLevel(logging.INFO if log else logging.WARNING)
    link = _link(site, host, listener.getsockname()[1])
    print(f"The dashboard is at {link}\nPress Ctrl-C to stop it.", flush=True)
    if browser and not site.asks_login:
        # In a process of its own: a text browser would block, and a thread does not survive the fork.
        subprocess.Popen(
            [sys.executable, "-m", "webbrowser", "-t", link],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def started() -> None:
        threading.Thread(target=_warm_up, args=[studies.values(), analyse], daemon=True).start()

    gc.freeze()
    if sys.platform == "win32":
        import waitress

        started()
        waitress.serve(server, sockets=[listener], threads=2 * _THREADS, clear_untrusted_proxy_headers=False)
    else:
        _run_gunicorn(server, listener, workers or _WORKERS, started)
