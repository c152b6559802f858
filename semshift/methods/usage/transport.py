"""An exact solver for unbalanced optimal transport with a quadratic penalty.

    minimise over T >= 0:   <T, C> + reg_m/2 |T 1 - a|^2 + reg_m/2 |T' 1 - b|^2

An optimal plan's support is a forest, and on a given forest the best flows have a closed form.
The solver brings in one edge at a time, and solves again only the trees that it touches.
Rows are the nodes 0 .. m-1, and columns the nodes m .. m+n-1.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from semshift.errors import SemshiftError
from semshift.methods.arrays import Array, kernel

NONE = -1


class Forest(NamedTuple):
    """Each tree hangs from a root, and each other node holds the edge to its parent."""

    parent: Array
    first_child: Array
    next_sibling: Array
    previous_sibling: Array
    depth: Array
    flow: Array
    length: Array  # the cost of the edge to the parent
    potential: Array  # reg_m times the mass that the node does not move


@kernel
def _cut(forest: Forest, node: int) -> None:
    before, after = forest.previous_sibling[node], forest.next_sibling[node]
    if before == NONE:
        forest.first_child[forest.parent[node]] = after
    else:
        forest.next_sibling[before] = after
    if after != NONE:
        forest.previous_sibling[after] = before
    forest.parent[node] = NONE


@kernel
def _hang(forest: Forest, node: int, parent: int, flow: float, length: float) -> None:
    """Hang the whole tree of `node` from `parent`, turning round the path to its old root."""
    while node != NONE:
        above, above_flow, above_length = forest.parent[node], forest.flow[node], forest.length[node]
        if above != NONE:
            _cut(forest, node)
        sibling = forest.first_child[parent]
        if sibling != NONE:
            forest.previous_sibling[sibling] = node
        forest.next_sibling[node], forest.previous_sibling[node] = sibling, NONE
        forest.first_child[parent] = node
        forest.parent[node], forest.flow[node], forest.length[node] = parent, flow, length
        node, parent, flow, length = above, node, above_flow, above_length


@kernel
def _bring_in(forest: Forest, row: int, column: int, length: float, rows: int) -> int:
    """Add an edge, pivoting as network simplex does if it closes a cycle. Return its tree's root."""
    parent, depth, flow = forest.parent, forest.depth, forest.flow
    left, right = row, column
    pushed, leaving, leaves_left = np.inf, row, True
    while left != right and depth[left] + depth[right] > 0:
        if depth[left] >= depth[right]:
            if left < rows and flow[left] < pushed:
                pushed, leaving, leaves_left = flow[left], left, True
            left = parent[left]
        else:
            if right >= rows and flow[right] < pushed:
                pushed, leaving, leaves_left = flow[right], right, False
            right = parent[right]
    if left != right:
        _hang(forest, row, column, 0.0, length)
        return right
    for node, sign in ((row, 1.0), (column, -1.0)):
        while node != left:
            flow[node] += -sign * pushed if node < rows else sign * pushed
            node = parent[node]
    while depth[right] > 0:
        right = parent[right]
    _cut(forest, leaving)
    _hang(forest, row if leaves_left else column, column if leaves_left else row, pushed, length)
    return right


@kernel
def _settle(forest: Forest, root: int, rows: int, reg_m: float, order: Array, target: Array) -> int:
    """Move a tree's flows towards their best values.

    If one reaches zero on the way, cut that edge and return the root of the part cut off.
    """
    parent, flow, potential = forest.parent, forest.flow, forest.potential
    row_mass, column_mass = 1 / rows, 1 / (len(parent) - rows)
    order[0], potential[root], forest.depth[root] = root, 0.0, 0
    size, visited, imbalance = 1, 0, 0.0
    while visited < size:
        node = order[visited]
        visited += 1
        own = potential[node]
        imbalance += reg_m * row_mass - own if node < rows else own - reg_m * column_mass
        target[node] = 0.0
        child = forest.first_child[node]
        while child != NONE:
            potential[child] = forest.length[child] - own
            forest.depth[child] = forest.depth[node] + 1
            order[size] = child
            size += 1
            child = forest.next_sibling[child]
    shift, step, blocking = imbalance / size, 1.0, NONE
    potential[root] += shift if root < rows else -shift
    for index in range(size - 1, 0, -1):
        node = order[index]
        potential[node] += shift if node < rows else -shift
        target[node] += (row_mass if node < rows else column_mass) - potential[node] / reg_m
        target[parent[node]] -= target[node]
        if target[node] <= 0:
            reach = flow[node] / (flow[node] - target[node]) if flow[node] > 0 else 0.0
            if reach <= step:
                step, blocking = reach, node
    for index in range(1, size):
        node = order[index]
        flow[node] += step * (target[node] - flow[node])
    if blocking != NONE:
        _cut(forest, blocking)
    return blocking


@kernel
def _solve(cost: Array, reg_m: float, tolerance: float, forest: Forest) -> bool:
    rows, columns = cost.shape
    order, unsettled = np.empty(rows + columns, np.int64), np.empty(rows + columns + 1, np.int64)
    target = np.empty(rows + columns)
    potential = forest.potential
    column_potential = potential[rows:]
    row, clean = 0, 0
    for _ in range(1000 * (rows + columns)):
        worst, worst_row, worst_column, priced = -tolerance, NONE, NONE, 0
        while clean < rows and (priced < 8 or worst_row == NONE):
            costs, bar, below = cost[row], worst + potential[row], 0
            for column in range(columns):  # counting vectorises; finding the least does not
                below += costs[column] - column_potential[column] < bar
            if below:
                for column in range(columns):
                    if costs[column] - column_potential[column] < bar:
                        bar, worst_row, worst_column = costs[column] - column_potential[column], row, column
                worst = bar - potential[row]
            row, clean, priced = (row + 1) % rows, clean + 1, priced + 1
        if worst_row == NONE:
            return True
        clean, waiting = 0, 1
        unsettled[0] = _bring_in(forest, worst_row, rows + worst_column, cost[worst_row, worst_column], rows)
        while waiting:
            unsettled[waiting] = _settle(forest, unsettled[waiting - 1], rows, reg_m, order, target)
            waiting += -1 if unsettled[waiting] == NONE else 1
    return False


def sparse_transport(cost: ArrayLike, reg_m: float) -> tuple[Array, Array, Array]:
    """Return the rows, columns and masses of an optimal plan's cells: fewer than m + n."""
    cost = np.array(cost, np.float64, order="C")
    if cost.ndim != 2 or not cost.size or not np.isfinite(cost).all():
        raise SemshiftError("The cost must be a matrix of finite numbers, with at least one cell.")
    if not 0 < reg_m < np.inf:
        raise SemshiftError(f"reg_m is {reg_m}. It must be above zero; the sample size is usual.")
    rows, columns = cost.shape
    links = np.full((4, rows + columns), NONE)
    potential = np.repeat([reg_m / rows, reg_m / columns], cost.shape)
    depth, (flow, length) = np.zeros(rows + columns, np.int64), np.zeros((2, rows + columns))
    forest = Forest(links[0], links[1], links[2], links[3], depth, flow, length, potential)
    tolerance = 1e-10 * np.abs(cost).max() + 1e-12 * potential.max()
    if not _solve(cost, float(reg_m), tolerance, forest):
        raise ArithmeticError("The transport solver did not converge.")
    nodes = np.flatnonzero(forest.parent != NONE)
    parents = forest.parent[nodes]
    return np.minimum(nodes, parents), np.maximum(nodes, parents) - rows, flow[nodes]


def transport(cost: ArrayLike, reg_m: float) -> Array:
    """Return the optimal plan (m, n) between uniform weights, with `reg_m` as POT defines it."""
    rows, columns, masses = sparse_transport(cost, reg_m)
    plan = np.zeros(np.shape(cost))
    plan[rows, columns] = masses
    return plan
