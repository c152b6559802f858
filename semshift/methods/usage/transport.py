"""An exact solver for unbalanced optimal transport with a quadratic penalty.

    minimise over T >= 0:   <T, C> + reg_m/2 |T 1 - a|^2 + reg_m/2 |T' 1 - b|^2

C and T are (m, n), a = 1 / m and b = 1 / n. With the potentials u = reg_m (a - T 1) and
v = reg_m (b - T' 1), a plan is optimal if every *reduced cost* C_ij - u_i - v_j is at least zero,
and is zero wherever T_ij > 0.

An optimal plan's support is a forest, and on a given forest the best flows have a closed form.
The solver brings in one edge at a time, and solves again only the trees that it touches.
Rows are the nodes 0 .. m-1, and columns the nodes m .. m+n-1.

It is 70 times as fast as POT's `mm_unbalanced` at 100 usages a side, and 148 times at 1,000
(benchmarks/transport.py).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from semshift.errors import SemshiftError
from semshift.methods.arrays import Array, kernel

NONE = -1
_ROWS_PRICED = 8
"""The best edge of a few rows is nearly as good as the best of all, and far cheaper to find."""
_MOST_STEPS_A_NODE = 1000
# A reduced cost is rounding error within these shares of the largest cost and the largest potential.
_COST_TOLERANCE = 1e-10
_POTENTIAL_TOLERANCE = 1e-12


class Forest(NamedTuple):
    """Each tree hangs from a root, and each other node holds the edge to its parent. All are (m + n,)."""

    parent: Array
    first_child: Array
    next_sibling: Array
    previous_sibling: Array
    depth: Array
    flow: Array  # along the edge to the parent
    length: Array  # the cost of that edge
    potential: Array  # reg_m times the mass that the node does not move


def _bare_forest(rows: int, columns: int, reg_m: float) -> Forest:
    """No edges, so no mass is moved."""
    nodes = rows + columns
    return Forest(
        parent=np.full(nodes, NONE),
        first_child=np.full(nodes, NONE),
        next_sibling=np.full(nodes, NONE),
        previous_sibling=np.full(nodes, NONE),
        depth=np.zeros(nodes, np.int64),
        flow=np.zeros(nodes),
        length=np.zeros(nodes),
        potential=np.repeat([reg_m / rows, reg_m / columns], [rows, columns]),
    )


@kernel
def _cut(forest: Forest, node: int) -> None:
    """Remove the edge from a node to its parent."""
    before = forest.previous_sibling[node]
    after = forest.next_sibling[node]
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
        old_parent = forest.parent[node]
        old_flow = forest.flow[node]
        old_length = forest.length[node]
        if old_parent != NONE:
            _cut(forest, node)

        sibling = forest.first_child[parent]
        if sibling != NONE:
            forest.previous_sibling[sibling] = node
        forest.next_sibling[node] = sibling
        forest.previous_sibling[node] = NONE
        forest.first_child[parent] = node
        forest.parent[node] = parent
        forest.flow[node] = flow
        forest.length[node] = length

        # The old parent hangs from this node next, by the edge that joined them.
        parent = node
        node = old_parent
        flow = old_flow
        length = old_length


@kernel
def _push(forest: Forest, node: int, ancestor: int, rows: int, amount: float) -> None:
    """On the path from a node up to an ancestor, add to the columns' flows and take from the rows'."""
    while node != ancestor:
        if node < rows:
            forest.flow[node] -= amount
        else:
            forest.flow[node] += amount
        node = forest.parent[node]


@kernel
def _bring_in(forest: Forest, row: int, column: int, length: float, rows: int) -> int:
    """Add an edge, pivoting as network simplex does if it closes a cycle. Return its tree's root."""
    parent = forest.parent
    depth = forest.depth
    flow = forest.flow

    # Climb from both ends until they meet, or both are roots. Flow along the new edge would drain
    # the rows' edges on the row's side, and the columns' on the other. The least of them must leave.
    above_row = row
    above_column = column
    least_flow = np.inf
    leaving = row
    leaves_on_row_side = True
    while above_row != above_column and depth[above_row] + depth[above_column] > 0:
        if depth[above_row] >= depth[above_column]:
            if above_row < rows and flow[above_row] < least_flow:
                least_flow = flow[above_row]
                leaving = above_row
                leaves_on_row_side = True
            above_row = parent[above_row]
        else:
            if above_column >= rows and flow[above_column] < least_flow:
                least_flow = flow[above_column]
                leaving = above_column
                leaves_on_row_side = False
            above_column = parent[above_column]

    if above_row != above_column:  # two trees, so no cycle
        _hang(forest, row, column, 0.0, length)
        return above_column

    ancestor = above_row
    _push(forest, row, ancestor, rows, least_flow)
    _push(forest, column, ancestor, rows, -least_flow)
    root = ancestor
    while depth[root] > 0:
        root = parent[root]
    _cut(forest, leaving)
    if leaves_on_row_side:
        _hang(forest, row, column, least_flow, length)
    else:
        _hang(forest, column, row, least_flow, length)
    return root


@kernel
def _settle(forest: Forest, root: int, rows: int, reg_m: float, order: Array, best_flow: Array) -> int:
    """Move a tree's flows towards their best values. `order` and `best_flow` are room to work in.

    Along the edges u_i + v_j = C_ij, which fixes the potentials up to a shift: u + s and v - s.
    The rows must send what the columns receive, and so

        s = (sum (reg_m a - u) - sum (reg_m b - v)) / the number of nodes

    A node's best flow to its parent is the mass that it moves, less the flows to its children.
    If a flow reaches zero on the way, cut that edge and return the root of the part cut off; or else NONE.
    """
    parent = forest.parent
    flow = forest.flow
    potential = forest.potential
    row_mass = 1 / rows
    column_mass = 1 / (len(parent) - rows)

    # From the root outwards: the potentials, if the root's were zero.
    order[0] = root
    potential[root] = 0.0
    forest.depth[root] = 0
    size = 1
    visited = 0
    imbalance = 0.0
    while visited < size:
        node = order[visited]
        visited += 1
        node_potential = potential[node]
        if node < rows:
            imbalance += reg_m * row_mass - node_potential
        else:
            imbalance += node_potential - reg_m * column_mass
        best_flow[node] = 0.0
        child = forest.first_child[node]
        while child != NONE:
            potential[child] = forest.length[child] - node_potential
            forest.depth[child] = forest.depth[node] + 1
            order[size] = child
            size += 1
            child = forest.next_sibling[child]

    # From the leaves inwards: the best flows, and how far the flows can go towards them.
    shift = imbalance / size
    potential[root] += shift if root < rows else -shift
    step = 1.0
    blocking = NONE
    for index in range(size - 1, 0, -1):
        node = order[index]
        potential[node] += shift if node < rows else -shift
        # One expression: split up, it rounds differently, and then other plans win among equal usages.
        best_flow[node] += (row_mass if node < rows else column_mass) - potential[node] / reg_m
        best_flow[parent[node]] -= best_flow[node]
        if best_flow[node] <= 0:
            step_to_zero = flow[node] / (flow[node] - best_flow[node]) if flow[node] > 0 else 0.0
            if step_to_zero <= step:
                step = step_to_zero
                blocking = node

    for index in range(1, size):
        node = order[index]
        flow[node] += step * (best_flow[node] - flow[node])
    if blocking != NONE:
        _cut(forest, blocking)
    return blocking


@kernel
def _price(cost: Array, potential: Array, tolerance: float, row: int) -> tuple[int, int, int]:
    """Find the edge with the most negative reduced cost in a few rows, from `row` on; in more if need be.

    Return its row and column, or NONE for both if the plan is optimal; and the row to go on from.
    """
    rows, columns = cost.shape
    column_potential = potential[rows:]
    least = -tolerance
    best_row = NONE
    best_column = NONE
    for priced in range(rows):
        if priced >= _ROWS_PRICED and best_row != NONE:
            break
        costs = cost[row]
        to_beat = least + potential[row]
        # Count first, with no branch: that vectorises, and finding the least does not.
        better = 0
        for column in range(columns):
            better += costs[column] - column_potential[column] < to_beat
        if better:
            for column in range(columns):
                candidate = costs[column] - column_potential[column]
                if candidate < to_beat:
                    to_beat = candidate
                    best_row = row
                    best_column = column
            least = to_beat - potential[row]
        row = (row + 1) % rows
    return best_row, best_column, row


@kernel
def _solve(cost: Array, reg_m: float, tolerance: float, forest: Forest) -> bool:
    """Grow the forest into an optimal plan. Return whether it got there."""
    rows, columns = cost.shape
    nodes = rows + columns
    order = np.empty(nodes, np.int64)
    best_flow = np.empty(nodes)
    unsettled_roots = np.empty(nodes, np.int64)  # a stack
    next_row = 0
    for _ in range(_MOST_STEPS_A_NODE * nodes):
        row, column, next_row = _price(cost, forest.potential, tolerance, next_row)
        if row == NONE:
            return True
        unsettled_roots[0] = _bring_in(forest, row, rows + column, cost[row, column], rows)
        waiting = 1
        while waiting:
            cut_off = _settle(forest, unsettled_roots[waiting - 1], rows, reg_m, order, best_flow)
            if cut_off == NONE:
                waiting -= 1
            else:
                unsettled_roots[waiting] = cut_off
                waiting += 1
    return False


def sparse_transport(cost: ArrayLike, reg_m: float) -> tuple[Array, Array, Array]:
    """Return the rows, columns and masses of an optimal plan's cells: fewer than m + n."""
    cost = np.array(cost, np.float64, order="C")
    if cost.ndim != 2 or not cost.size or not np.isfinite(cost).all():
        raise SemshiftError("The cost must be a matrix of finite numbers, with at least one cell.")
    if not 0 < reg_m < np.inf:
        raise SemshiftError(f"reg_m is {reg_m}. It must be above zero; the sample size is usual.")
    rows, columns = cost.shape
    forest = _bare_forest(rows, columns, reg_m)
    tolerance = _COST_TOLERANCE * np.abs(cost).max() + _POTENTIAL_TOLERANCE * forest.potential.max()
    if not _solve(cost, float(reg_m), tolerance, forest):
        raise ArithmeticError("The transport solver did not converge.")

    # Each edge joins a row to a column, and rows have the lower numbers.
    children = np.flatnonzero(forest.parent != NONE)
    parents = forest.parent[children]
    cell_rows = np.minimum(children, parents)
    cell_columns = np.maximum(children, parents) - rows
    return cell_rows, cell_columns, forest.flow[children]


def transport(cost: ArrayLike, reg_m: float) -> Array:
    """Return the optimal plan (m, n) between uniform weights, with `reg_m` as POT defines it."""
    rows, columns, masses = sparse_transport(cost, reg_m)
    plan = np.zeros(np.shape(cost))
    plan[rows, columns] = masses
    return plan
