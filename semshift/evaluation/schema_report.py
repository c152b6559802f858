"""The figures of the pseudo-word experiment, on one page that needs no network."""

from pathlib import Path

import numpy as np
import plotly.graph_objects as go

from semshift.errors import SemshiftError
from semshift.evaluation.pseudowords import SCHEMAS
from semshift.evaluation.schemas import CHOICES, Choice, Trial
from semshift.figures.schemas import heatmap_grid, schema_map
from semshift.figures.style import GRAPH_CONFIG
from semshift.methods.change.typical import median_word
from semshift.methods.clustering.layout import tsne

_HEAD = (
    '<!doctype html><meta charset="utf-8"><title>Seven schemas</title>'
    '<body style="font-family:system-ui;margin:2em">'
)


def report_file(folder: Path) -> Path:
    """Make the folder now, so that a wrong one does not waste the experiment."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SemshiftError(
            f"Cannot make the folder {folder} ({error.strerror}). Choose another --out."
        ) from error
    return folder / "schemas.html"


def _title(choice: Choice) -> str:
    title = f"{choice.metric}, {choice.features}, {choice.clustering}"
    return f"{title}, z" if choice.standardise else title


def _figures(trials: list[Trial]) -> dict[str, go.Figure]:
    """By heading."""
    titles = [*map(_title, CHOICES), "our default"]
    summed = np.sum([trial.confusions for trial in trials], axis=0)
    confusions = heatmap_grid(
        dict(zip(titles, summed, strict=True)), "Cluster", "Schema", ticks=list(SCHEMAS)
    )
    figures = {f"Confusion matrices, over {len(trials)} seeds": confusions}

    first = trials[0]
    names = [f"{schema}: {meaning}" for schema, meaning in SCHEMAS.items()]
    for kind, matrices in first.matrices.items():
        typical = {name: median_word(matrices[first.schema == index]) for index, name in enumerate(names)}
        figures[f"Each schema's median {kind} matrix, first seed"] = heatmap_grid(typical, "Period", "Period")
    for kind, points in first.points.items():
        figures[f"t-SNE of the {kind} features, first seed"] = schema_map(tsne(points), first.schema, names)
    return figures


def write_report(path: Path, trials: list[Trial]) -> None:
    sections = [_HEAD]
    for place, (heading, figure) in enumerate(_figures(trials).items()):
        chart = figure.to_html(full_html=False, include_plotlyjs=place == 0, config=GRAPH_CONFIG)
        sections.append(f"<h2>{heading}</h2>{chart}")
    path.write_text("".join(sections), "utf-8")
