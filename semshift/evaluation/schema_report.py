"""The figures of the pseudo-word experiment, on one page that needs no network."""

from pathlib import Path

import numpy as np

from semshift.errors import SemshiftError
from semshift.evaluation.pseudowords import SCHEMAS
from semshift.evaluation.schemas import SETTINGS, Trial
from semshift.figures.schemas import heatmap_grid, schema_map
from semshift.figures.style import GRAPH_CONFIG
from semshift.methods.change.scores import median_word
from semshift.methods.clustering.layout import tsne


def report_file(folder: Path) -> Path:
    """Make the folder now, so that a wrong one does not waste the experiment."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SemshiftError(
            f"Cannot make the folder {folder} ({error.strerror}). Choose another --out."
        ) from error
    return folder / "schemas.html"


def write_report(path: Path, trials: list[Trial]) -> None:
    first, names = trials[0], [f"{schema}: {meaning}" for schema, meaning in SCHEMAS.items()]
    titles = [
        f"{metric}, {cells}, {method}{', z' * standardise}" for metric, cells, method, standardise in SETTINGS
    ]
    confusions = dict(
        zip([*titles, "our default"], np.sum([trial.confusions for trial in trials], axis=0), strict=True)
    )
    figures = {
        f"Confusion matrices, over {len(trials)} seeds": heatmap_grid(
            confusions, "Cluster", "Schema", ticks=list(SCHEMAS)
        )
    }
    for kind, matrices in first.matrices.items():
        typical = {name: median_word(matrices[first.schema == at]) for at, name in enumerate(names)}
        figures[f"Each schema's median {kind} matrix, first seed"] = heatmap_grid(typical, "Period", "Period")
    for kind, points in first.points.items():
        figures[f"t-SNE of the {kind} features, first seed"] = schema_map(tsne(points), first.schema, names)
    sections = [
        f"<h2>{title}</h2>" + figure.to_html(full_html=False, include_plotlyjs=at == 0, config=GRAPH_CONFIG)
        for at, (title, figure) in enumerate(figures.items())
    ]
    head = (
        '<!doctype html><meta charset="utf-8"><title>Seven schemas</title><body '
        'style="font-family:system-ui;margin:2em">'
    )
    path.write_text(head + "".join(sections), "utf-8")
