"""What every reply gets: its headers, its line in the log, and plain words if it is an error."""

import logging
import time
from collections.abc import Collection
from urllib.parse import quote

import flask
from flask import request
from pydantic import ValidationError
from werkzeug import Response
from werkzeug.exceptions import HTTPException, TooManyRequests

from semshift.errors import SemshiftError
from semshift.web.router import log_fault

# plotly writes inline styles, and its WebGL compiles code. Nothing may come from, or go to, another origin.
_POLICY = (
    "default-src 'self'; script-src 'self' 'unsafe-eval' {scripts}; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; font-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "frame-ancestors 'self'; form-action 'self'"
)
_STATIC = ("_dash-component-suites/", "assets/", "_favicon.ico")
_LONGEST_METHOD = 10


def _plain_text(text: str | None, status: int | None) -> Response:
    return Response(f"{text}\n", status, mimetype="text/plain")


def _explain(error: Exception) -> Response:
    if isinstance(error, TooManyRequests):
        return _plain_text("Too many attempts. Wait a minute.", error.code)
    if isinstance(error, HTTPException):
        return _plain_text(error.description, error.code)
    if isinstance(error, SemshiftError):
        return _plain_text(str(error), 400)
    if isinstance(error, ValidationError):
        return _plain_text("That is not a command.", 400)
    log_fault(error)
    return _plain_text("Something went wrong. The server's log says where.", 500)


def _route() -> str:
    """Not the address, which may hold a token, a word or a list."""
    if request.url_rule:
        return request.url_rule.rule
    return request.path if request.path == "/healthz" else "-"


def _set_headers(response: Response, scripts: Collection[str]) -> None:
    is_static = any(part in _route() for part in _STATIC)
    names_its_version = "m" in request.args or response.cache_control.max_age
    if not is_static:
        response.headers["Cache-Control"] = "no-store"
    elif response.status_code == 200 and names_its_version:
        response.headers["Cache-Control"] = "private, max-age=31536000, immutable"
    response.headers["Content-Security-Policy"] = _POLICY.format(scripts=" ".join(sorted(scripts)))
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"


def _log(response: Response) -> None:
    visitor = flask.g.get("visitor")
    has_account = visitor and not visitor.may_rename
    name = quote(visitor.name, "@") if has_account else ""
    milliseconds = 1000 * (time.perf_counter() - flask.g.began)
    logging.getLogger("semshift.requests").info(
        "%s %s %s %s %d %.0f ms",
        request.remote_addr,
        name or "-",
        request.method[:_LONGEST_METHOD],
        _route(),
        response.status_code,
        milliseconds,
    )


def add_replies(server: flask.Flask, scripts: Collection[str]) -> None:
    """Call this first, so that the clock starts first. `scripts` are the hashes of the inline ones."""
    server.register_error_handler(Exception, _explain)

    @server.before_request
    def start_clock() -> None:
        flask.g.began = time.perf_counter()

    @server.after_request
    def finish(response: Response) -> Response:
        _set_headers(response, scripts)
        _log(response)
        return response
