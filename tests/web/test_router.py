"""The server's answers, without a browser."""

import json

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semshift.web.page import Visitor
from semshift.web.router import VIEWS
from semshift.web.state import State
from tests.web.drawing import download, draw, live_study

VALUES = [
    "",
    "0",
    "-1",
    "3",
    "1e99",
    "True",
    "mouse",
    "radio",
    "alert",
    "<b>",
    "1900-1909",
    "1970-1979",
    "-score",
    "change_at",
    "only",
    "genre",
    "id",
    "right",
    "1910:1930,1970",
    "mouse,radio,alert",
    "none",
]


def figures_in(node):
    if isinstance(node, dict):
        yield from [node["figure"]] if "figure" in node else figures_in(list(node.values()))
    elif isinstance(node, list):
        for child in node:
            yield from figures_in(child)


@pytest.mark.parametrize("view", sorted(set(VIEWS) - {"lines", "sources", "notebook"}))
def test_every_figure_is_valid_plotly_with_labelled_axes(live, view):
    figures = list(figures_in(draw(live, f"?view={view}&word=mouse&balanced=1&colour=change")))
    assert figures
    for figure in map(go.Figure, figures):
        assert figure.layout.xaxis.title.text
        assert figure.layout.yaxis.title.text


@settings(max_examples=300)
@given(
    st.sampled_from(list(VIEWS)),
    st.sampled_from(["mouse", "radio", "alert", ""]),
    st.dictionaries(st.sampled_from([*State.model_fields, "other"]), st.sampled_from(VALUES), max_size=5),
)
def test_any_url_draws_a_page_and_its_state_survives_a_round_trip(live, view, word, given):
    search = "&".join(f"{name}={value}" for name, value in ({"word": word} | given | {"view": view}).items())
    assert any(draw(live, search))
    assert State.from_url(State.from_url(search).url()) == State.from_url(search)


@pytest.mark.parametrize(
    "given",
    [{"preset": "paper", "min_count": 20}, {"periods": "40y"}, {"clustering": "kmeans", "clusters": 1}],
)
def test_every_view_draws_for_other_kinds_of_study(build, corpus, given):
    live = live_study(build(corpus, encoder="context", words=["mouse"], **given).path)
    for view in VIEWS:
        page = json.dumps(draw(live, f"?view={view}&word=mouse"))
        expected = {"compare", "notebook", *["sources"] * ("preset" in given)}
        assert ('"className": "message"' in page) == (view in expected), view


def test_a_rebuilt_study_is_served_without_a_restart(build, corpus, tmp_path):
    live = live_study(build(corpus, out=tmp_path / "s", periods="10y").path)
    build(corpus, out=tmp_path / "s", periods="20y")
    assert len(live.page(None, Visitor("ann")).study.periods) == 4


def test_a_study_of_vectors_alone_draws_every_view(build, tmp_path):
    random = np.random.default_rng(0)
    for year in (1900, 1950):
        rows = (f"w{at} " + " ".join(map(str, random.normal(size=8))) for at in range(40))
        (tmp_path / f"{year}.vec").write_text("40 8\n" + "\n".join(rows))
    live = live_study(build(sorted(tmp_path.glob("*.vec"))).path)
    for view in VIEWS:
        assert any(draw(live, f"?view={view}&word=w1&words=w1,w2"))
    assert "w1" in download(live, "report.html", "?word=w1")
