"""The WSGI application: each study's dashboard, behind one guard, one log and one set of headers."""

import ipaddress
from collections.abc import Iterable
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import flask
from flask import request
from flask_compress import Compress
from werkzeug.middleware.proxy_fix import ProxyFix

from semshift.errors import SemshiftError
from semshift.jobs import Supervisor
from semshift.serving.access import FROM_PROXY, guard, visitor
from semshift.serving.replies import add_replies
from semshift.serving.site import Site
from semshift.web.factory import add_dashboard
from semshift.web.live import LiveStudy

LARGEST_REQUEST = 1 << 20


class Served(NamedTuple):
    server: flask.Flask
    studies: dict[str, LiveStudy]


def _is_proxy(site: Site, address: str | None) -> bool:
    if not address:
        return False
    return any(ipaddress.ip_address(address) in network for network in site.networks)


def _mounted(application: WSGIApplication, site: Site) -> WSGIApplication:
    """Under the prefix, whether or not a proxy has cut it off, and believing only the named proxies."""
    behind_proxy = ProxyFix(application, x_host=1)

    def mounted(environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        if site.root:
            if (environ["PATH_INFO"] + "/").startswith(site.root + "/"):
                environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(site.root)
            environ["SCRIPT_NAME"] = site.root
        environ[FROM_PROXY] = _is_proxy(site, environ.get("REMOTE_ADDR"))
        if environ[FROM_PROXY]:
            return behind_proxy(environ, respond)
        return application(environ, respond)

    return mounted


def _open_studies(site: Site) -> dict[str, LiveStudy]:
    if site.notes:
        try:
            site.notes.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SemshiftError(
                f"Cannot make the folder {site.notes} ({error.strerror}). Choose other --notes."
            ) from error
    supervisor = Supervisor()
    studies = {}
    for name, path in site.named.items():
        notes = site.notes / f"{name}.sqlite" if site.notes else None
        studies[name] = LiveStudy(path, supervisor, notes)
    return studies


def _refuse_unknown_pages() -> None:
    """Dash answers any path with its page."""
    if request.url_rule and request.url_rule.rule.endswith("/<path:path>"):
        flask.abort(404)


def _add_picker(server: flask.Flask, studies: dict[str, LiveStudy]) -> None:
    @server.get("/")
    def picker() -> str:
        current = {name: live.page(None, visitor()).study for name, live in studies.items()}
        return flask.render_template("picker.html", studies=current)


def create_server(site: Site) -> Served:
    """One study is served at the root, and several each under its name, with a picker."""
    studies = _open_studies(site)
    server = flask.Flask(__name__, static_folder=None)
    server.config.update(
        MAX_CONTENT_LENGTH=LARGEST_REQUEST, COMPRESS_ALGORITHM=["zstd", "gzip"], COMPRESS_LEVEL=1
    )
    scripts: set[str] = set()
    add_replies(server, scripts)
    guard(server, site)
    Compress(server)
    server.before_request(_refuse_unknown_pages)
    for name, live in studies.items():
        base = f"/{name}/" if len(studies) > 1 else "/"
        scripts.update(add_dashboard(server, live, visitor, site.root, base).csp_hashes())
    if len(studies) > 1:
        _add_picker(server, studies)
    server.wsgi_app = _mounted(server.wsgi_app, site)  # type: ignore[method-assign, assignment]
    return Served(server, studies)
