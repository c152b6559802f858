"""Who gets in: this machine, whoever has logged in, whoever the proxy names, or everyone to read."""

import getpass
from datetime import timedelta
from urllib.parse import quote, urlsplit

import flask
from flask import request
from flask.sessions import SecureCookieSessionInterface
from werkzeug import Response

from semshift.serving import accounts
from semshift.serving.login import add_login, logged_in_visitor
from semshift.serving.site import Site, is_loopback
from semshift.web.page import Visitor

FROM_PROXY = "semshift.from_proxy"
"""The key in the WSGI environment that says whether a trusted proxy sent the request."""
_FORWARDING_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")
_NOBODY = Visitor("", may_rename=False, may_write=False)
_LONGEST_NAME = 100
_SESSION_LIFETIME = timedelta(days=30)


class _Sessions(SecureCookieSessionInterface):
    """The cookie is marked secure request by request, since only a proxy may know of HTTPS."""

    def get_cookie_secure(self, app: flask.Flask) -> bool:
        return request.is_secure


def visitor() -> Visitor:
    """Whoever made the current request. Dash checks its frame on the first, which may be for the login."""
    return flask.g.visitor or _NOBODY


def _refuse_other_sites() -> None:
    if request.origin and urlsplit(request.origin).netloc != request.host:
        flask.abort(403, "Requests from another site are refused. A proxy must pass on the Host header.")


def _names_this_machine(host_and_port: str) -> bool:
    return is_loopback(urlsplit(f"//{host_and_port}").hostname)


def _is_forwarded_from_elsewhere() -> bool:
    for header in _FORWARDING_HEADERS:
        for value in request.headers.getlist(header):
            if not _names_this_machine(value.strip()):
                return True
    return False


def _local_visitor() -> Visitor:
    # The name matters too: any site can point one of its own at 127.0.0.1.
    is_local = is_loopback(request.remote_addr) and _names_this_machine(request.host)
    if not is_local:
        flask.abort(
            403, "This dashboard answers only at localhost. To share it, serve it with --host or --login."
        )
    if _is_forwarded_from_elsewhere():
        flask.abort(403, "This request came through a proxy. Serve the dashboard with --trusted-proxy.")
    return Visitor(flask.session.get("name") or getpass.getuser())


def _visitor_named_by_proxy(header: str) -> Visitor:
    # WSGI reads every header as Latin-1, but a proxy sends names in UTF-8.
    sent = request.headers.get(header, "").encode("latin-1")
    name = sent.decode(errors="replace").strip()
    if not name or not request.environ.get(FROM_PROXY):
        flask.abort(403, "Sign in through your institution's address for this dashboard.")
    return Visitor(name[:_LONGEST_NAME], may_rename=False)


def _identify(site: Site) -> Visitor | None:
    """None for someone who has yet to log in. Whoever cannot get in at all is refused here."""
    if site.public:
        return _NOBODY
    if not site.asks_login:
        return _local_visitor()
    if site.user_header:
        return _visitor_named_by_proxy(site.user_header)
    return logged_in_visitor()


def _redirect_to_login() -> Response:
    onward = request.path
    if request.query_string:
        onward += "?" + request.query_string.decode("latin-1")
    login_address = flask.url_for("login", next=quote(onward, safe="/?&=%+"))
    return flask.redirect(login_address, 303)


def _admit(site: Site) -> Response | None:
    """None lets the request go on to its route."""
    if request.path == "/healthz":
        return Response("ok", mimetype="text/plain")
    _refuse_other_sites()
    flask.g.visitor = _identify(site)
    if flask.g.visitor is not None or request.endpoint == "login":
        return None
    asks_for_page = request.method == "GET" and request.path.endswith("/")
    if not asks_for_page:
        flask.abort(401, "Log in first.")
    return _redirect_to_login()


def guard(server: flask.Flask, site: Site) -> None:
    """Call this before any route is added, so that it stands before them all."""
    server.config.update(
        SECRET_KEY=accounts.secret("sessions"),
        SESSION_COOKIE_NAME="semshift",
        SESSION_COOKIE_PATH=site.root or "/",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=_SESSION_LIFETIME,
    )
    server.session_interface = _Sessions()
    server.before_request(lambda: _admit(site))
    if site.asks_login and not site.user_header:
        add_login(server, site, accounts.token())
