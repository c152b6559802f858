"""The senses of a word: its usages sorted by their vectors, over all its periods."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from semshift.methods.arrays import Array, unit_length
from semshift.methods.clustering.clusters import by_size, kmeans_labels, silhouette
from semshift.methods.geometry import principal_components, squared_distances

MOST_SENSES = 6
_USAGES_A_SENSE = 15
_DIMENSIONS = 20
_KMEANS_STARTS = 3
_SILHOUETTE_SAMPLE = 2000
_NEARLY_BEST = 0.9


def propose_senses(vectors: Array, seed: int) -> Array:
    """Each usage's sense, from its vector (usages, dim); numbered from 1, the largest first.

    They are k-means clusters: the most whose silhouette is nearly the best, or one if none is above 0.
    """
    points = unit_length(principal_components(vectors, _DIMENSIONS))
    most = min(MOST_SENSES, len(points) // _USAGES_A_SENSE)
    proposals = [kmeans_labels(points, count, seed, _KMEANS_STARTS) for count in range(2, most + 1)]

    sample = slice(None, None, len(points) // _SILHOUETTE_SAMPLE + 1)
    distances = np.sqrt(squared_distances(points[sample], points[sample]))
    silhouettes = np.array([silhouette(distances, senses[sample]) for senses in proposals])
    best = silhouettes.max(initial=0)
    if not best > 0:
        return np.ones(len(points), np.int64)
    nearly_best = np.flatnonzero(silhouettes >= _NEARLY_BEST * best)
    return by_size(proposals[nearly_best[-1]])


def clearness(vectors: Array, senses: Array) -> Array:
    """How much nearer each usage (usages,) is to the centre of its sense than to the next.

    It is the cosine with that centre, less the highest with another if that is above 0.
    """
    means = [vectors[senses == sense].mean(axis=0) for sense in range(1, senses.max() + 1)]
    cosines = vectors @ unit_length(np.array(means)).T
    usages = np.arange(len(senses))
    with_its_sense = cosines[usages, senses - 1]
    cosines[usages, senses - 1] = 0
    return with_its_sense - cosines.max(axis=1)


def distinctive_words(contexts: Sequence[set[str]], senses: Array, count: int) -> list[list[str]]:
    """For each sense, the `count` context words that most set it apart from the others.

    A word beside k of the sense's n usages, and beside K of all N, has the merit
    k log((k / n) / ((K - k + 1) / N)). It needs k > 1.
    """
    overall = Counter(word for words in contexts for word in words)
    chosen = []
    for sense in range(1, senses.max() + 1):
        usages = np.flatnonzero(senses == sense).tolist()
        in_sense = Counter(word for usage in usages for word in contexts[usage])
        merits = {}
        for word, seen in in_sense.items():
            if seen > 1:
                rate_inside = seen / len(usages)
                rate_outside = (overall[word] - seen + 1) / len(senses)
                merits[word] = seen * np.log(rate_inside / rate_outside)
        best_first = sorted(merits, key=lambda word: (-merits[word], word))
        chosen.append(best_first[:count])
    return chosen
