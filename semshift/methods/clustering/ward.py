"""Ward's tree by the nearest-neighbour chain. SciPy's takes twice the memory, and holds up other threads."""

import numpy as np

from semshift.methods.arrays import Array, kernel, squared_distances


@kernel
def _merges(squared: Array) -> Array:
    """(n - 1, 3): the slot that is emptied, the slot that takes the union, and their squared distance."""
    count = len(squared)
    alive, sizes = np.arange(count), np.ones(count, np.float32)
    merges, chain, length = np.empty((count - 1, 3)), np.empty(count, np.int64), 0
    for step in range(count - 1):
        left = count - step
        if length == 0:
            chain[0], length = alive[0], 1
        while True:
            a = chain[length - 1]
            b = chain[length - 2] if length > 1 else alive[1] if alive[0] == a else alive[0]
            least = squared[a, b]
            for other in alive[:left]:
                if squared[a, other] < least and other != a:
                    b, least = other, squared[a, other]
            if length > 1 and b == chain[length - 2]:
                break
            chain[length], length = b, length + 1
        length -= 2
        merges[step, 0], merges[step, 1], merges[step, 2] = a, b, least
        kept = 0
        for other in alive[:left]:
            if other != a:
                alive[kept], kept = other, kept + 1
                weighted = (sizes[a] + sizes[other]) * squared[a, other] + (
                    sizes[b] + sizes[other]
                ) * squared[b, other]
                joined = (weighted - sizes[other] * least) / (sizes[a] + sizes[b] + sizes[other])
                squared[b, other] = squared[other, b] = max(
                    joined, least
                )  # rounding must not invert the tree
        sizes[b] += sizes[a]
    return merges


def ward_tree(points: Array) -> Array:
    """A linkage matrix, as SciPy lays it out."""
    points = (points - points.mean(axis=0)).astype(np.float32)
    squared = np.empty((len(points), len(points)), np.float32)
    for start in range(0, len(points), 512):
        rows = slice(start, start + 512)
        block = squared_distances(points[rows], points[start:])
        block[:, :512] = np.minimum(block[:, :512], block[:, :512].T)  # the chain ends only if symmetric
        squared[rows, start:], squared[start:, rows] = block, block.T
    merges, tree = _merges(squared), []
    nodes, sizes = list(range(len(points))), [1] * len(points)
    for emptied, taking, height in merges[np.argsort(merges[:, 2], kind="stable")].tolist():
        a, b = int(emptied), int(taking)
        sizes[b] += sizes[a]
        tree.append([*sorted((nodes[a], nodes[b])), height**0.5, sizes[b]])
        nodes[b] = len(points) + len(tree) - 1
    return np.array(tree, float)
