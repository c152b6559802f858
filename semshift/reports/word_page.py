"""One page about one word, that needs nothing else to be read."""

from typing import NamedTuple

import jinja2
import pandas as pd
import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from semshift import figures
from semshift.bundled import bundled
from semshift.figures.style import GRAPH_CONFIG
from semshift.reports.findings import SENTENCES, Findings


class _Chart(NamedTuple):
    title: str
    caption: str
    html: str


def _figures(found: Findings) -> dict[str, go.Figure]:
    """By the names of their captions."""
    drawn = {}
    if change := found.change:
        earlier, _ = found.pair
        for kind, matrix in change.similarity.items():
            drawn[kind] = figures.similarity_heatmap(matrix, found.frequency, found.pair)
        drawn["typical"] = figures.against_typical(change.against_typical, found.word, earlier)
        drawn["neighbours"] = figures.neighbour_timeline(change.neighbours_over_time, found.periods)
        drawn["path"] = figures.word_path(change.word_path)
    else:
        drawn["frequency"] = figures.frequency_lines({found.word: found.frequency})
    if found.usages:
        drawn["usages"] = figures.usage_map(found.usages.usages, found.usages.chance)
    return drawn


def _chart(name: str, figure: go.Figure) -> _Chart:
    caption = figures.CAPTIONS[name]
    html = figure.to_html(full_html=False, include_plotlyjs=False, config=GRAPH_CONFIG)
    return _Chart(caption.title, caption.how_to_read, html)


def _sentences(found: Findings) -> dict[str, pd.DataFrame]:
    """By heading."""
    if not found.usages:
        return found.lines
    earlier, later = found.pair
    ranked = found.usages.usages.sort_values("sus")
    return {f"{earlier}: lowest SUS": ranked[:SENTENCES], f"{later}: highest SUS": ranked[::-1][:SENTENCES]}


def word_page(found: Findings) -> str:
    environment = jinja2.Environment(loader=jinja2.PackageLoader("semshift.reports", ""), autoescape=True)
    assets = bundled("assets")
    return environment.get_template("word_page.html").render(
        found=found,
        charts={name: _chart(name, figure) for name, figure in _figures(found).items()},
        sentences=_sentences(found),
        plotly=get_plotlyjs(),
        style=(assets / "style.css").read_text("utf-8"),
        saving=(assets / "saving.js").read_text("utf-8"),
    )
