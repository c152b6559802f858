"""Each hand-written routine, against the library's, on the arrays of a default build.

One stays only if it is 1.5 times as fast, or if the library's would change a study's results.
The transport solver is in transport.py. Times are processor time on one thread: the best of several
rounds, in which the rivals take turns. No time includes an import.
"""

import warnings
from collections.abc import Callable
from functools import partial, reduce
from operator import add
from unittest import mock

import numpy as np
import torch
from scipy import sparse, stats
from scipy.sparse.linalg import svds
from scipy.spatial.distance import cdist, pdist
from sklearn.decomposition import PCA
from sklearn.metrics import silhouette_score
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.neighbors import NearestNeighbors
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits

import semshift
from benchmarks.measure import Inputs, best_cpu_seconds, header, row
from semshift.encoders import int8, transformer
from semshift.encoders.encoder import Passage, default_encoder
from semshift.methods import arrays, geometry
from semshift.methods.arrays import Array
from semshift.methods.change.evidence import Statistics
from semshift.methods.change.scores import upper_tail
from semshift.methods.clustering.clusters import silhouette
from semshift.methods.clustering.ward import condensed_distances
from semshift.methods.usage.sus import log_density_ratios
from semshift.methods.vectors import cooccurrence, svd
from semshift.store.build import Build, open_build
from semshift.store.folder import StudyFolder
from semshift.store.records import Change, Clusters, Counts, Features, Lexicon, Placement, Stream

Work = Callable[[], object]

WINDOW = 4
SVD_DIMENSIONS = 100
MAP_DIMENSIONS = 50
MAP_NEIGHBOURS = 46
SILHOUETTE_SAMPLE = 3000
POOLED_SLICES = 8
USAGES = 100
USAGE_DIMENSIONS = 64
"""At an encoder's 96 or 768, SciPy's von Mises-Fisher density is not finite."""
PASSAGES = 40


def compare(routine: str, ours: Work, rivals: dict[str, Work], rounds: int = 5) -> None:
    times = best_cpu_seconds({routine: ours, **rivals}, rounds)
    for rival in rivals:
        ratio = times[rival] / times[routine]
        row(routine, rival, f"{1000 * times[routine]:,.1f}", f"{1000 * times[rival]:,.1f}", f"{ratio:.1f}")


def period_counts(build: Build) -> list[Counts]:
    return [build.nth(Counts, period) for period in range(len(build.manifest.periods))]


def first_period_as_rows(build: Build) -> Array:
    stream = build.part(Stream)
    documents = np.flatnonzero(build.part(Placement).period == 0)
    row_of = arrays.rows_by_number(build.part(Lexicon).numbers, len(stream.vocabulary))
    starts = stream.offsets[documents]
    stops = stream.offsets[documents + 1]
    return cooccurrence.gather(stream.tokens, starts, stops, row_of, WINDOW)


def positions_by_numpy(rows: Array, size: int) -> tuple[Array, Array]:
    counts = np.bincount(rows + 1, minlength=size + 1)
    return np.cumsum(counts), np.argsort(rows, kind="stable")


def positions_by_scipy(rows: Array, size: int) -> sparse.csc_array:
    """A matrix with a row for each position, turned into compressed columns: a counting sort."""
    ones = np.ones(len(rows), np.int8)
    indptr = np.arange(len(rows) + 1, dtype=np.int32)
    return sparse.csr_array((ones, rows + 1, indptr), shape=(len(rows), size + 1)).tocsc()


def pairs_by_scipy(rows: Array, size: int) -> sparse.csr_array:
    words = np.concatenate([rows[:-step] for step in range(1, WINDOW + 1)])
    contexts = np.concatenate([rows[step:] for step in range(1, WINDOW + 1)])
    counted = (words >= 0) & (contexts >= 0)
    ones = np.ones(counted.sum(), np.float32)
    forwards = sparse.csr_array((ones, (words[counted], contexts[counted])), shape=(size, size))
    return forwards + forwards.T


def compare_counting(build: Build) -> None:
    rows = first_period_as_rows(build)
    size = len(build.part(Lexicon).numbers)
    compare(
        "`index_positions`",
        partial(cooccurrence.index_positions, rows, size),
        {
            "NumPy's `argsort`": partial(positions_by_numpy, rows, size),
            "SciPy's `tocsc`": partial(positions_by_scipy, rows, size),
        },
    )
    compare(
        "`count_pairs`",
        partial(cooccurrence.count_pairs, rows, size, WINDOW),
        {"SciPy's sum of duplicates": partial(pairs_by_scipy, rows, size)},
    )

    # A build adds the periods up a slice of the rows at a time.
    slices = [part.matrix()[::POOLED_SLICES] for part in period_counts(build)]
    compare("`add_up`", partial(cooccurrence.add_up, slices), {"SciPy's `+`": partial(reduce, add, slices)})


@arrays.kernel
def add_gram_product_plainly(data: Array, indices: Array, indptr: Array, block: Array, out: Array) -> None:
    """The SVD's kernel without `simd`."""
    width = block.shape[1]  # as a constant, the loops over it are unrolled and not vectorised
    row_times_block = np.empty(width, np.float32)
    for matrix_row in range(len(indptr) - 1):
        cells = range(np.uint32(indptr[matrix_row]), np.uint32(indptr[matrix_row + 1]))
        row_times_block[:] = 0
        for cell in cells:
            column = np.uint32(indices[cell])
            value = data[cell]
            for k in range(width):
                row_times_block[k] += value * block[column, k]
        for cell in cells:
            column = np.uint32(indices[cell])
            value = data[cell]
            for k in range(width):
                out[column, k] += value * row_times_block[k]


def compare_svd(build: Build) -> None:
    known = np.ascontiguousarray(build.part(Lexicon).known.T)
    matrices = [
        cooccurrence.ppmi(counts.matrix(), counts.shares, wanted)
        for counts, wanted in zip(period_counts(build), known, strict=True)
    ]
    ours = partial(svd.joint_projection, matrices, SVD_DIMENSIONS)

    def without_simd() -> None:
        with mock.patch.object(svd, "_add_gram_product", add_gram_product_plainly):
            ours()

    def with_scipys_products() -> None:
        with mock.patch.object(svd, "gram_product", lambda block, matrix: matrix.T @ (matrix @ block)):
            ours()

    compare(
        "The SVD, with `simd`",
        ours,
        {"Plain numba loops": without_simd, "SciPy's sparse products": with_scipys_products},
        rounds=3,
    )
    stacked = sparse.vstack(matrices, "csr")
    by_svds = partial(svds, stacked, SVD_DIMENSIONS, return_singular_vectors="vh")
    compare(
        "Block Lanczos",
        ours,
        {
            "`svds` with ARPACK": partial(by_svds, solver="arpack", tol=0.05),
            "`svds` with PROPACK": partial(by_svds, solver="propack", tol=0.05),
            "`randomized_svd`": partial(randomized_svd, stacked, SVD_DIMENSIONS, random_state=0),
        },
        rounds=2,
    )


def compare_geometry(build: Build) -> None:
    points = np.array(build.part(Features).points)
    compare(
        "`condensed_distances`",
        partial(condensed_distances, points),
        {"SciPy's `pdist`": partial(pdist, points)},
        rounds=3,
    )
    compare(
        "`principal_components`",
        partial(geometry.principal_components, points, MAP_DIMENSIONS),
        {"scikit-learn's `PCA`": partial(PCA(MAP_DIMENSIONS).fit_transform, points)},
    )
    components = np.ascontiguousarray(geometry.principal_components(points, MAP_DIMENSIONS))
    index = NearestNeighbors(n_neighbors=MAP_NEIGHBOURS, algorithm="brute").fit(components)
    compare(
        "`nearest_rows`",
        partial(geometry.nearest_rows, components, components, MAP_NEIGHBOURS),
        {"scikit-learn's `NearestNeighbors`": partial(index.kneighbors, components)},
    )

    sample = points[:SILHOUETTE_SAMPLE]
    compare(
        "`squared_distances`",
        partial(geometry.squared_distances, sample, sample),
        {
            "SciPy's `cdist`": partial(cdist, sample, sample, "sqeuclidean"),
            "scikit-learn's `euclidean_distances`": partial(euclidean_distances, sample, squared=True),
        },
        rounds=3,
    )
    distances = euclidean_distances(sample)
    cuts = np.array(build.part(Clusters).labels[:, :SILHOUETTE_SAMPLE])
    by_scikit_learn = partial(silhouette_score, metric="precomputed")
    compare(
        "`silhouette`, every cut",
        lambda: [silhouette(distances, labels) for labels in cuts],
        {
            "scikit-learn's `silhouette_score`": lambda: [
                by_scikit_learn(distances, labels) for labels in cuts
            ]
        },
        rounds=3,
    )


def ratios_by_scipy(old: Array, new: Array) -> Array:
    pooled = np.vstack([old, new])
    old_fit = stats.vonmises_fisher(*stats.vonmises_fisher.fit(old))
    new_fit = stats.vonmises_fisher(*stats.vonmises_fisher.fit(new))
    return new_fit.logpdf(pooled) - old_fit.logpdf(pooled)


def compare_distributions(build: Build) -> None:
    statistics = Statistics.of(np.array(build.part(Change).summary))
    observed = statistics.without_top
    mean = statistics.score_null_mean
    variance = statistics.score_null_variance
    third = statistics.score_null_third

    def tail_by_scipy() -> Array:
        return stats.pearson3.sf(observed, third / variance**1.5, mean, variance**0.5)

    ours = partial(upper_tail, observed, mean, variance, third)
    compare("`upper_tail`", ours, {"SciPy's `pearson3`": tail_by_scipy}, rounds=50)

    usages = np.random.default_rng(0).normal(1, 1, (2, USAGES, USAGE_DIMENSIONS))
    old, new = arrays.unit_length(usages)
    compare(
        "`log_density_ratios`",
        partial(log_density_ratios, old, new),
        {"SciPy's `vonmises_fisher`": partial(ratios_by_scipy, old, new)},
    )


def leave_as_float32(model: torch.nn.Module, *_: object) -> None:
    pass


def quantise_as_torch_does(model: torch.nn.Module, *_: object) -> None:
    with warnings.catch_warnings(action="ignore"):  # it is deprecated
        torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear}, inplace=True)


def compare_quantisation(study: semshift.Study) -> None:
    passages = []
    for word in study.words[100 : 100 + PASSAGES]:
        line = study.concordance(word).iloc[0]
        passages.append(Passage(line["left"], line["match"], line["right"]))
    quantisers = {"Ours": int8.quantise, "float32": leave_as_float32, "torch's int8": quantise_as_torch_does}
    encoders = {}
    for name, quantise in quantisers.items():
        with mock.patch.object(transformer, "quantise", quantise):
            encoder = transformer.TransformerEncoder(default_encoder("en"), device="cpu", workers=1)
        encoders[name] = partial(encoder.encode, passages)

    times = best_cpu_seconds(encoders, rounds=3)
    exact = encoders["float32"]()
    centre = exact.mean(axis=0)
    header("Linear layers", "Usages a second", "Ours is times as fast", "Centred cosine with float32")
    for name, encode in encoders.items():
        cosines = np.sum(arrays.unit_length(encode() - centre) * arrays.unit_length(exact - centre), axis=1)
        ratio = times[name] / times["Ours"]
        row(name, f"{len(passages) / times[name]:.1f}", f"{ratio:.1f}", f"{cosines.mean():.3f}")


def run(inputs: Inputs) -> None:
    out = inputs.scratch / "routines"
    study = semshift.build(inputs.corpus, out, quiet=True, periods=inputs.periods, usages=0)
    build = open_build(StudyFolder(out))
    with threadpool_limits(1):
        header("Routine", "Rival", "Ours, ms", "Rival's, ms", "Times as fast")
        compare_counting(build)
        compare_svd(build)
        compare_geometry(build)
        compare_distributions(build)
        compare_quantisation(study)
