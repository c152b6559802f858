"""Running the application: on gunicorn's worker processes, or on Windows on waitress's threads."""

import gc
import logging
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import flask

from semshift.errors import SemshiftError
from semshift.serving import accounts
from semshift.serving.application import create_server
from semshift.serving.site import Site
from semshift.serving.warming import warm_up

DEFAULT_PORT = 8050
_WORKERS = 4
_THREADS = 4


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
    if host in ("0.0.0.0", "::"):
        host = "localhost"
    elif ":" in host:
        host = f"[{host}]"
    link = f"http://{host}:{port}{site.root}/"
    if site.asks_login and not site.user_header and not accounts.users():
        link += f"login?token={accounts.token()}"
    return link


def _start_log(*, of_requests: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%dT%H:%M:%S"))
    logger = logging.getLogger("semshift")
    logger.handlers = [handler]
    logger.propagate = False
    logger.setLevel(logging.INFO if of_requests else logging.WARNING)


def _open_browser(link: str) -> None:
    # In another process: a text browser would block, and a thread does not survive the fork.
    silent = subprocess.DEVNULL
    subprocess.Popen(
        [sys.executable, "-m", "webbrowser", "-t", link], stdin=silent, stdout=silent, stderr=silent
    )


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
    _start_log(of_requests=log)
    link = _link(site, host, listener.getsockname()[1])
    print(f"The dashboard is at {link}\nPress Ctrl-C to stop it.", flush=True)
    if browser and not site.asks_login:
        _open_browser(link)

    def started() -> None:
        warming = partial(warm_up, studies.values(), analyse, starts_jobs=not site.public)
        threading.Thread(target=warming, daemon=True).start()

    gc.freeze()
    if sys.platform == "win32":
        import waitress

        started()
        waitress.serve(server, sockets=[listener], threads=2 * _THREADS, clear_untrusted_proxy_headers=False)
    else:
        _run_gunicorn(server, listener, workers or _WORKERS, started)
