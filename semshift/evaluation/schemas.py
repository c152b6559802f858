"""The paper's experiment: can clusters of matrices tell seven schemas of change apart?"""

from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from semshift.corpus.collection import Collection, Corpus
from semshift.corpus.tokens.spelling import Speller
from semshift.errors import SemshiftError
from semshift.evaluation.altered import altered_corpus
from semshift.evaluation.pseudowords import PIECE_TOKENS, SCHEMAS, Synthetic, make_synthetic
from semshift.methods.arrays import Array, rows_by_number
from semshift.methods.clustering.clusters import cut_tree, kmeans_labels
from semshift.methods.clustering.ward import ward_tree
from semshift.pipeline.executors.run import Run, scratch_run
from semshift.pipeline.phases import Measured, measure
from semshift.pipeline.stages.catalogue import read_corpus
from semshift.pipeline.stages.features import feature_points
from semshift.pipeline.stages.lexicon import make_lexicon
from semshift.pipeline.stages.placement import PlacedCorpus
from semshift.pipeline.stages.positions import make_positions
from semshift.pipeline.stages.stream import make_stream
from semshift.progress import Reporter
from semshift.rankings import Corrected, Paper
from semshift.settings import Settings
from semshift.store.records import Lexicon, Stream, Vectors


class Choice(NamedTuple):
    """One of the paper's ways to cluster. The fields are settings."""

    metric: str
    features: str
    clustering: str
    standardise: bool


CHOICES = [
    Choice(*values)
    for values in product(
        ("cosine", "euclidean"), ("adjacent", "first", "triangle"), ("ward", "kmeans"), (False, True)
    )
]
PUBLISHED_PER_CENT = (
    *(53.6, 70.7, 54.3, 68.6, 50.0, 63.6, 49.3, 62.9, 55.7, 72.1, 57.9, 71.4),
    *(32.8, 56.4, 34.2, 55.7, 48.5, 64.9, 47.8, 66.4, 47.8, 71.4, 45.7, 68.5),
)
"""Table 3 of Kiyama et al. (2025), in the order of CHOICES."""
_BEST_PUBLISHED = CHOICES.index(Choice("cosine", "triangle", "ward", standardise=True))
_OUR_DEFAULT = len(CHOICES)


@dataclass(frozen=True)
class Trial:
    schema: Array
    confusions: Array
    """(choices + 1, schemas, clusters): the paper's choices, then our default."""
    matrices: dict[str, Array]
    points: dict[str, Array]


def confusion(schema: Array, labels: Array) -> Array:
    """Schemas down and clusters across, with the clusters matched to schemas (Hungarian method)."""
    counts = np.zeros((len(SCHEMAS), len(SCHEMAS)), np.int64)
    np.add.at(counts, (schema, labels - labels.min()), 1)
    _, matched = linear_sum_assignment(-counts)
    return counts[:, matched]


def _papers_words(run: Run, corpus: PlacedCorpus, synthetic: Synthetic) -> Lexicon:
    """For this experiment the paper takes every word with 50 uses in the text that was drawn."""
    words = len(corpus.stream.vocabulary)
    pseudowords = np.arange(words - len(synthetic.schema), words)
    numbers = np.append(synthetic.frequent, pseudowords)
    texts = [synthetic.pieces[synthetic.period == period].ravel() for period in range(corpus.periods)]
    counts = np.column_stack([np.bincount(text, minlength=words)[numbers] for text in texts])
    return run.folder.add(Lexicon(numbers, counts, counts > 0), "paper")


def _our_words(run: Run, corpus: PlacedCorpus, synthetic: Synthetic) -> Lexicon:
    return make_lexicon(run, corpus, Speller(run.settings, "words", "und"))


def _measure_pseudowords(settings: Settings, source: Stream, synthetic: Synthetic) -> Measured:
    """Its vectors and its evidence are the pseudo-words' alone."""
    names = [f"pseudo word {index}" for index in range(len(synthetic.schema))]
    offsets = np.arange(len(synthetic.pieces) + 1) * PIECE_TOKENS
    choose_words = _papers_words if settings.preset else _our_words
    settings = settings.model_copy(update={"words": names, "spelling_map": {}})
    with scratch_run(settings, Reporter(quiet=True)) as run:
        corpus = altered_corpus(run, source, synthetic.pieces.ravel(), offsets, synthetic.period, names)
        lexicon = choose_words(run, corpus, synthetic)
        row_of = rows_by_number(lexicon.analysed, len(corpus.stream.vocabulary))
        rows = row_of[-len(names) :]
        if (rows < 0).any():
            raise SemshiftError(
                "Some pseudo-words are too rare in this text. Raise --tokens, or use a larger corpus."
            )
        measured = measure(run, corpus, make_positions(run, corpus.stream), lexicon, rows)
        return measured._replace(vectors=Vectors(measured.vectors.vectors[rows]))


def _cluster(points: Array, settings: Settings) -> Array:
    if settings.clustering == "ward":
        return cut_tree(ward_tree(points), len(SCHEMAS))
    return kmeans_labels(points, len(SCHEMAS), settings.seed)


def _trial(settings: Settings, source: Stream, synthetic: Synthetic) -> Trial:
    paper = settings.model_copy(update={"preset": "paper"})
    default = settings.model_copy(update={"preset": None, "features": "profile"})
    published = _measure_pseudowords(paper, source, synthetic).vectors
    ours = _measure_pseudowords(default, source, synthetic)
    assert ours.change is not None

    tried = [paper.model_copy(update=choice._asdict()) for choice in CHOICES]
    points = [feature_points(choice, published, None) for choice in tried]
    tried.append(default)
    points.append(feature_points(default, ours.vectors, ours.change))
    labellings = map(_cluster, points, tried)
    every = slice(None)
    return Trial(
        schema=synthetic.schema,
        confusions=np.array([confusion(synthetic.schema, labels) for labels in labellings]),
        matrices={
            "published": Paper(published).similarities(every),
            "corrected": Corrected(ours.change).similarities(every),
        },
        points={"published": points[_BEST_PUBLISHED], "default": points[_OUR_DEFAULT]},
    )


def _trials(run: Run, stream: Stream, step: str, *, seeds: int, tokens: int, shared: bool) -> list[Trial]:
    trials = []
    with run.reporter.step(step, seeds) as advance:
        for seed in range(run.settings.seed, run.settings.seed + seeds):
            words = len(stream.vocabulary)
            synthetic = make_synthetic(stream.tokens, words, size=tokens, shared=shared, seed=seed)
            trials.append(_trial(run.settings, stream, synthetic))
            advance(1)
    return trials


def _accuracies(trials: list[Trial]) -> Array:
    """(trials, choices + 1)"""
    return np.array([np.trace(trial.confusions, axis1=1, axis2=2) / len(trial.schema) for trial in trials])


def _headlines(accuracies: Array) -> dict[str, Any]:
    return {
        "paper": accuracies[..., _BEST_PUBLISHED].tolist(),
        "default": accuracies[..., _OUR_DEFAULT].tolist(),
    }


def evaluate_schemas(
    corpus: Corpus, settings: Settings, reporter: Reporter, *, seeds: int, tokens: int
) -> tuple[dict[str, Any], list[Trial]]:
    """Return the figures, and the trials under the paper's protocol."""
    notes = []
    with scratch_run(settings, reporter) as run:
        stream = make_stream(run, read_corpus(run, Collection(corpus, settings)))
        run_trials = partial(_trials, run, stream, seeds=seeds, tokens=tokens)
        trials = run_trials("The paper's protocol", shared=True)
        try:
            disjoint = _accuracies(run_trials("Periods that share no text", shared=False)).mean(axis=0)
        except SemshiftError as error:
            disjoint = None
            notes.append(f"Not run with periods that share no text, each a twentieth of the corpus. {error}")

    by_seed = _accuracies(trials)
    means = by_seed.mean(axis=0)
    table = [
        {
            **choice._asdict(),
            "published": PUBLISHED_PER_CENT[index] / 100,
            "accuracy": means[index],
            "disjoint": None if disjoint is None else disjoint[index],
        }
        for index, choice in enumerate(CHOICES)
    ]
    figures = {
        "accuracy": _headlines(means),
        "by_seed": _headlines(by_seed),
        "disjoint": None if disjoint is None else _headlines(disjoint),
        "table": table,
        "notes": notes,
    }
    return figures, trials
