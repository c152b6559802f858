"""Logging in and out: by name and password, or by this machine's token while it has no named users."""

import hmac
import re
from hashlib import sha256

import flask
import flask_login
from flask import request
from flask_limiter import Limiter
from werkzeug import Response

from semshift.serving import accounts
from semshift.serving.site import Site
from semshift.web.page import Visitor

_FAILED_ATTEMPTS = "5 per minute; 50 per hour"
_NAMELESS = ""
"""The name of whoever logs in with the token."""
_LOCAL_PATH = re.compile(r"/(?![/\\])[!-~]*")
"""Visible ASCII after one slash. A browser reads a second slash, or a backslash, as another site."""


class _User(flask_login.UserMixin):
    """Its id names its credential, so a new password or token ends the old sessions."""

    def __init__(self, name: str, credential: str) -> None:
        key = flask.current_app.config["SECRET_KEY"].encode()
        signature = hmac.new(key, credential.encode(), sha256).hexdigest()
        self.name = name
        self.id = f"{name}:{signature}"


def _user_named(name: str, token: str) -> _User | None:
    """The token is the credential of the nameless user, and only while there are no named ones."""
    credentials = accounts.users()
    if not credentials:
        credentials = {_NAMELESS: token}
    credential = credentials.get(name)
    if not credential:
        return None
    return _User(name, credential)


def _user_of_session(identity: str, token: str) -> _User | None:
    name, _, _ = identity.partition(":")
    user = _user_named(name, token)
    if user and hmac.compare_digest(user.id.encode(), identity.encode()):
        return user
    return None


def logged_in_visitor() -> Visitor | None:
    user = flask_login.current_user
    if not user.is_authenticated:
        return None
    if user.name != _NAMELESS:
        return Visitor(user.name, may_rename=False, may_leave=True)
    chosen_name = flask.session.get("name") or "guest"
    return Visitor(chosen_name, may_rename=True, may_leave=True)


def _is_attempt() -> bool:
    """Whether the request offers a credential, and does not merely ask for the form."""
    return request.method == "POST" or "token" in request.args


def _name_by_password() -> str | None:
    name = request.form.get("name", "").strip().lower()
    password = request.form.get("password", "")
    if request.method == "POST" and accounts.is_password(name, password):
        return name
    return None


def _name_by_token(token: str) -> str | None:
    offered = request.values.get("token", "").strip()
    if hmac.compare_digest(offered.encode(), token.encode()):
        return _NAMELESS
    return None


def _onward_path() -> str:
    """Where the visitor was going, if that is on this site."""
    path = request.args.get("next", "")
    return path if _LOCAL_PATH.fullmatch(path) else "/"


def _log_in(site: Site, token: str) -> Response | tuple[str, int]:
    has_named_users = bool(accounts.users())
    name = _name_by_password() if has_named_users else _name_by_token(token)
    if name is None:
        failed = _is_attempt()
        form = flask.render_template("login.html", named=has_named_users, failed=failed)
        status = 401 if failed else 200
        return form, status
    flask.session.permanent = True
    flask_login.login_user(_user_named(name, token))
    return flask.redirect(site.root + _onward_path(), 303)


def add_login(server: flask.Flask, site: Site, token: str) -> None:
    """Add /login and /logout, with a limit on the failed attempts from each address."""
    limiter = Limiter(lambda: request.remote_addr or "", app=server, storage_uri="memory://")
    server.extensions["semshift.limiter"] = limiter  # its decorator holds it only weakly
    limit_failures = limiter.limit(
        _FAILED_ATTEMPTS,
        exempt_when=lambda: not _is_attempt(),
        deduct_when=lambda response: response.status_code == 401,
    )

    @server.route("/login", methods=["GET", "POST"])
    @limit_failures
    def login() -> Response | tuple[str, int]:
        return _log_in(site, token)

    @server.post("/logout")
    def logout() -> Response:
        flask.session.clear()
        return flask.redirect(flask.url_for("login"), 303)

    login_manager = flask_login.LoginManager(server)
    login_manager.user_loader(lambda identity: _user_of_session(identity, token))
