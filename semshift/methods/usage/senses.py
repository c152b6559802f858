"""Groups of a word's usages, over all its periods."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from semshift.methods.arrays import Array, principal_components, squared_distances, unit_length
from semshift.methods.clustering.clusters import by_size, kmeans_labels, silhouette

MOST_GROUPS = 6
_DIMENSIONS = 20
_USAGES_A_GROUP = 15
_NEARLY_BEST = 0.9


def propose_senses(vectors: Array, seed: int) -> Array:
    """Labels from 1, largest first: the most groups whose silhouette is nearly the best."""
    points = unit_length(principal_components(vectors, _DIMENSIONS))
    counts = range(2, min(MOST_GROUPS, len(points) // _USAGES_A_GROUP) + 1)
    labellings = [kmeans_labels(points, count, seed, 3) for count in counts]
    sample = slice(None, None, len(points) // 2000 + 1)
    distances = np.sqrt(squared_distances(points[sample], points[sample]))
    merits = [silhouette(distances, labels[sample]) for labels in labellings]
    good = [
        labels
        for labels, merit in zip(labellings, merits, strict=True)
        if merit >= _NEARLY_BEST * max(merits) > 0
    ]
    return by_size(good[-1]) if good else np.ones(len(points), np.int64)


def clearness(vectors: Array, groups: Array) -> Array:
    """How much nearer each usage is to its own group's centre than to the next."""
    centres = unit_length(np.array([vectors[groups == g].mean(axis=0) for g in range(1, groups.max() + 1)]))
    likeness, own = vectors @ centres.T, (np.arange(len(groups)), groups - 1)
    nearest = likeness[own]
    likeness[own] = 0
    return nearest - likeness.max(axis=1)


def distinctive_words(contexts: Sequence[set[str]], groups: Array, count: int) -> list[list[str]]:
    """For each group, the context words that most set it apart from the others."""
    overall = Counter(word for words in contexts for word in words)
    chosen = []
    for group in range(1, groups.max() + 1):
        members = np.flatnonzero(groups == group).tolist()
        inside, others = Counter(word for at in members for word in contexts[at]), len(groups) - len(members)
        merit = {
            word: seen
            * np.log((seen / len(members)) / ((overall[word] - seen + 1) / (others + len(members))))
            for word, seen in inside.items()
            if seen > 1
        }
        chosen.append(sorted(merit, key=lambda word: (-merit[word], word))[:count])
    return chosen
