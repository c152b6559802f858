"""One study's Dash app: the few callbacks that fill its frame, and its other routes."""

import io
from collections.abc import Callable
from typing import Any

import flask
import pandas as pd
from dash import ALL, ClientsideFunction, Dash, Input, Output, State, html, no_update

from semshift.bundled import bundled
from semshift.errors import SemshiftError
from semshift.reports.exports import excel_csv, file_stem
from semshift.web import widgets
from semshift.web.actions import Command, act
from semshift.web.frame import LONGEST_SEARCH, frame, main_tabs, word_tabs
from semshift.web.live import LiveStudy
from semshift.web.page import SLOTS, Page, Visitor
from semshift.web.panels.waiting import job_bars
from semshift.web.router import DOWNLOADS, as_json, redraw
from semshift.web.views.map import hover_card

PageAt = Callable[[str | None], Page]
_RENDERER_HOOKS = {"callback_resolved": "(callback, result) => window.semshift.resolved(callback, result)"}


def _kept(page: Page) -> list[str]:
    """The open word's sentences that are in the basket. The browser ticks them."""
    study = page.study
    if not (page.visitor.may_write and study.occurs(page.state.word)):
        return []
    try:
        return study.notebook.kept(study.find(page.state.word))
    except SemshiftError:  # the notebook's panel says what is wrong
        return []


def _is_busy(page: Page) -> bool:
    return any(job.is_active for job in page.jobs.all())


def _add_drawing(app: Dash, page_at: PageAt) -> None:
    @app.callback(
        output={
            "views": Output("views", "children"),
            "tabs": Output("tabs", "children"),
            "look": Output("page", "className"),
            "marks": Output("drawn", "data"),
            "kept": Output("kept", "data"),
            "idle": Output("poll", "disabled"),
            "slots": [Output(slot, "children") for slot in SLOTS],
        },
        inputs=[Input("url", "search"), Input("pulse", "data"), State("drawn", "data")],
    )
    def show(search: str | None, _: Any, drawn: dict[str, str] | None) -> dict[str, Any]:
        page = page_at(search)
        was_busy = _is_busy(page)  # work that ends while the page is drawn needs one more look
        contents, marks = redraw(page, drawn or {})
        return {
            "views": as_json(main_tabs(page)),
            "tabs": as_json(word_tabs(page)),
            "look": page.state.view if page.visitor.may_write else f"{page.state.view} read-only",
            "marks": marks,
            "kept": _kept(page),
            "idle": not (was_busy or _is_busy(page)),
            "slots": contents,
        }

    @app.callback(
        Output("jobs", "children"),
        Output("pulse", "data"),
        Input("poll", "n_intervals"),
        State("pulse", "data"),
        prevent_initial_call=True,
    )
    def follow_jobs(ticks: int, last_active: Any) -> tuple[Any, Any]:
        """The page is drawn again when a job comes or goes, and once none is left."""
        jobs = [job for job in page_at(None).jobs.all() if job.is_active]
        active = [job.key for job in jobs]
        is_unchanged = active and active == last_active
        return job_bars(jobs), no_update if is_unchanged else active


def _add_pointing(app: Dash, page_at: PageAt) -> None:
    @app.callback(
        Output("completions", "children"),
        Input("search", "value"),
        State("url", "search"),
        prevent_initial_call=True,
    )
    def complete(typed: str | None, search: str | None) -> list[html.A]:
        if not typed:
            return []
        page = page_at(search)
        words = page.study.complete(typed[:LONGEST_SEARCH])
        return [widgets.link(word, page.state.word_url(word)) for word in words]

    @app.callback(
        Output("hover", "children"),
        Input({"graph": "map", "of": ALL}, "hoverData"),
        prevent_initial_call=True,
    )
    def hover(hovered: list[Any]) -> Any:
        if not any(hovered):
            return None
        study = page_at(None).study
        word = hovered[0]["points"][0]["customdata"][0]
        return hover_card(study, word) if study.has(word) else None

    def in_browser(function: str, *inputs: Any) -> None:
        app.clientside_callback(ClientsideFunction("semshift", function), *inputs, prevent_initial_call=True)

    in_browser("pick", Input({"graph": ALL, "of": ALL}, "clickData"))
    in_browser("slide", Input({"slider": ALL}, "value"))
    in_browser("drawn", Input("drawn", "data"), State("kept", "data"), State("poll", "disabled"))


def _as_bytes(download: pd.DataFrame | str | bytes) -> bytes:
    if isinstance(download, pd.DataFrame):
        return excel_csv(download)
    if isinstance(download, str):
        return download.encode()
    return download


def _add_routes(server: flask.Flask, base: str, page_at: PageAt) -> None:
    def asked_page() -> Page:
        return page_at(flask.request.query_string.decode(errors="replace"))

    @server.post(base + "act", endpoint=base + "act")
    def command() -> flask.Response:
        return flask.jsonify(act(page_at(None), Command.model_validate(flask.request.get_json())))

    @server.get(base + "find", endpoint=base + "find")
    def find() -> flask.Response:
        """From a page's address and the word `typed` in its search box, the next address."""
        return flask.jsonify(asked_page().state.search_url(flask.request.args["typed"][:LONGEST_SEARCH]))

    @server.get(base + "download/<name>", endpoint=base + "download")
    def download(name: str) -> flask.Response:
        if name not in DOWNLOADS:
            flask.abort(404)
        page = asked_page()
        content = _as_bytes(DOWNLOADS[name](page))
        if page.state.word:
            name = f"{file_stem(page.state.word)}-{name}"
        return flask.send_file(io.BytesIO(content), as_attachment=True, download_name=name)


def add_dashboard(
    server: flask.Flask, live: LiveStudy, visitor: Callable[[], Visitor], prefix: str, base: str
) -> Dash:
    """Serve the study at `base`, which begins and ends with a slash, under the site's `prefix`."""

    def page_at(search: str | None) -> Page:
        return live.page(search, visitor())

    app = Dash(
        __name__,
        server=server,
        assets_folder=str(bundled("assets")),
        routes_pathname_prefix=base,
        requests_pathname_prefix=prefix + base,
        title="semshift",
        update_title=None,
        suppress_callback_exceptions=True,
        hooks=_RENDERER_HOOKS,
    )
    app.index_string = app.index_string.replace("<html>", '<html lang="en">')
    app.layout = lambda: frame(page_at(None), prefix + "/", one_of_several=base != "/")
    _add_drawing(app, page_at)
    _add_pointing(app, page_at)
    _add_routes(server, base, page_at)
    return app
