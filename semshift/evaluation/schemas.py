"""The paper's experiment: can clusters of matrices tell seven schemas of change apart?"""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

from semshift.corpus.collection import Collection, Corpus
from semshift.corpus.tokens.spelling import Speller
from semshift.errors import SemshiftError
from semshift.evaluation.altered import altered_timeline
from semshift.evaluation.pseudowords import PIECE_TOKENS, SCHEMAS, Synthetic, make_synthetic
from semshift.methods.arrays import Array, rows_by_number
from semshift.methods.change.scores import corrected_similarity
from semshift.methods.clustering.clusters import cut_tree, kmeans_labels
from semshift.methods.clustering.ward import ward_tree
from semshift.methods.vectors.similarity import cosine_matrices
from semshift.pipeline.grouping import feature_points
from semshift.pipeline.indexing import make_index, make_stream
from semshift.pipeline.phases import measure
from semshift.pipeline.reading import read_corpus
from semshift.pipeline.run import scratch_run
from semshift.pipeline.timeline import Timeline
from semshift.pipeline.vectors import make_lexicon
from semshift.progress import Reporter
from semshift.settings import Settings
from semshift.store.records import Change, Lexicon, Stream, Vectors

CHOICES = ("metric", "features", "clustering", "standardise")
SETTINGS = list(
    product(("cosine", "euclidean"), ("adjacent", "first", "triangle"), ("ward", "kmeans"), (False, True))
)
PUBLISHED = (53.6, 70.7, 54.3, 68.6, 50.0, 63.6, 49.3, 62.9, 55.7, 72.1, 57.9, 71.4)
PUBLISHED += (32.8, 56.4, 34.2, 55.7, 48.5, 64.9, 47.8, 66.4, 47.8, 71.4, 45.7, 68.5)  # type: ignore[assignment]
"""Table 3 of Kiyama et al. (2025), in per cent, in the order of SETTINGS."""
BEST_PUBLISHED = SETTINGS.index(("cosine", "triangle", "ward", True))


@dataclass(frozen=True)
class Trial:
    schema: Array
    confusions: Array
    """(settings + 1, schemas, clusters): the paper's settings, then our default."""
    matrices: dict[str, Array]
    points: dict[str, Array]


def confusion(schema: Array, labels: Array) -> Array:
    """Schemas down and clusters across, with the clusters matched to schemas (Hungarian method)."""
    counts = np.zeros((len(SCHEMAS), len(SCHEMAS)), np.int64)
    np.add.at(counts, (schema, labels - labels.min()), 1)
    return counts[:, linear_sum_assignment(-counts)[1]]


def _papers_words(timeline: Timeline, synthetic: Synthetic) -> Lexicon:
    """For this experiment the paper takes every word with 50 uses in the text that was drawn."""
    words = len(timeline.stream.vocabulary)
    numbers = np.r_[synthetic.frequent, words - len(synthetic.schema) : words]
    texts = (synthetic.pieces[synthetic.period == period].ravel() for period in range(timeline.periods))
    counts = np.column_stack([np.bincount(text, minlength=words)[numbers] for text in texts])
    return Lexicon(numbers, counts, counts > 0)


def _measure_pseudowords(
    settings: Settings, source: Stream, synthetic: Synthetic
) -> tuple[Vectors, Change | None]:
    names = [f"pseudo word {index}" for index in range(len(synthetic.schema))]
    offsets = np.arange(len(synthetic.pieces) + 1) * PIECE_TOKENS
    with scratch_run(
        settings.model_copy(update={"words": names, "spelling_map": {}}), Reporter(quiet=True)
    ) as run:
        timeline = altered_timeline(run, source, synthetic.pieces.ravel(), offsets, synthetic.period, names)
        if settings.preset:
            lexicon = run.folder.stage(Lexicon, "paper", lambda: _papers_words(timeline, synthetic))
        else:
            lexicon = make_lexicon(run, timeline, Speller(run.settings, "words", "und"))
        rows = rows_by_number(lexicon.numbers[: len(lexicon.known)], len(timeline.stream.vocabulary))[
            -len(names) :
        ]
        if (rows < 0).any():
            raise SemshiftError(
                "Some pseudo-words are too rare in this text. Raise --tokens, or use a larger corpus."
            )
        measured = measure(run, timeline, make_index(run, timeline.stream), lexicon, rows)
        return Vectors(measured.vectors.vectors[rows]), measured.change


def _trial(settings: Settings, source: Stream, synthetic: Synthetic) -> Trial:
    paper, default = (
        settings.model_copy(update={"preset": preset, "features": "profile"}) for preset in ("paper", None)
    )
    published, _ = _measure_pseudowords(paper, source, synthetic)
    vectors, change = _measure_pseudowords(default, source, synthetic)
    assert change is not None
    choices = [paper.model_copy(update=dict(zip(CHOICES, values, strict=True))) for values in SETTINGS]
    points = [
        *(feature_points(choice, published, None) for choice in choices),
        feature_points(default, vectors, change),
    ]
    labellings = [
        cut_tree(ward_tree(own), len(SCHEMAS))
        if choice.clustering == "ward"
        else kmeans_labels(own, len(SCHEMAS), settings.seed)
        for choice, own in zip([*choices, default], points, strict=True)
    ]
    return Trial(
        synthetic.schema,
        np.array([confusion(synthetic.schema, labels) for labels in labellings]),
        {
            "published": cosine_matrices(published.vectors),
            "corrected": corrected_similarity(change.products, change.totals),
        },
        {"published": points[BEST_PUBLISHED], "default": points[-1]},
    )


def accuracies(trials: list[Trial]) -> Array:
    """(trials, settings + 1)"""
    return np.array([np.trace(trial.confusions, axis1=1, axis2=2) / len(trial.schema) for trial in trials])


def evaluate_schemas(
    corpus: Corpus, settings: Settings, reporter: Reporter, *, seeds: int, tokens: int
) -> tuple[dict[str, Any], list[Trial]]:
    """Return the figures, and the trials under the paper's protocol."""
    trials: dict[bool, list[Trial]] = {True: [], False: []}
    notes = []
    with scratch_run(settings, reporter) as run:
        stream = make_stream(run, read_corpus(run, Collection(corpus, settings)))
        for shared, name in ((True, "The paper's protocol"), (False, "Periods that share no text")):
            with reporter.step(name, seeds) as advance:
                try:
                    for seed in range(settings.seed, settings.seed + seeds):
                        synthetic = make_synthetic(
                            stream.tokens, len(stream.vocabulary), size=tokens, shared=shared, seed=seed
                        )
                        trials[shared].append(_trial(settings, stream, synthetic))
                        advance(1)
                except SemshiftError as error:
                    if shared:
                        raise
                    notes.append(
                        f"Not run with periods that share no text, each a twentieth of the corpus. {error}"
                    )
                    trials[shared] = []
    scores, disjoint = (
        accuracies(trials[True]),
        accuracies(trials[False]).mean(axis=0) if trials[False] else None,
    )
    means = scores.mean(axis=0)
    table = [
        dict(zip(CHOICES, values, strict=True))
        | {
            "published": PUBLISHED[at] / 100,
            "accuracy": means[at],
            "disjoint": None if disjoint is None else disjoint[at],
        }
        for at, values in enumerate(SETTINGS)
    ]
    return {
        "accuracy": {"paper": means[BEST_PUBLISHED], "default": means[-1]},
        "by_seed": {"paper": scores[:, BEST_PUBLISHED].tolist(), "default": scores[:, -1].tolist()},
        "disjoint": None
        if disjoint is None
        else {"paper": disjoint[BEST_PUBLISHED], "default": disjoint[-1]},
        "table": table,
        "notes": notes,
    }, trials[True]
