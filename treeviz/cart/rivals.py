"""The splits that tied with a tree's own, and lost."""

from .arrays import Floats, Ints
from .checkpoints import paced
from .fast import ties
from .inputs import Table
from .limits import Limits
from .replay import Replay
from .splits import Split
from .tree import Tree


def rivals(table: Table, tree: Tree, limits: Limits) -> dict[int, Split]:
    """For each node whose split tied exactly for the best, the first other split that did."""
    replay, found = Replay(table), {}
    for node in tree.split_nodes.tolist():
        replay.split(node, tree.split(node))
    samples = [replay.rows[node] for node, _ in replay.splits]
    for step, worth, first, second in paced(ties(table, samples, limits)):
        node, made = replay.splits[step]
        # A split made by hand may be worse than the best, or the other side of the tie.
        if tree.worth[node] == worth:
            found[node] = second if _same_sides(first, made, table.X, samples[step]) else first
    return found


def _same_sides(a: Split, b: Split, X: Floats, rows: Ints) -> bool:
    """Whether two splits ask about one feature and divide these rows alike, or mirrored."""
    if a == b:
        return True
    if a.feature != b.feature:
        return False
    column = X[rows, a.feature]
    agree = a.goes_left(column) == b.goes_left(column)
    return bool(agree.all() or not agree.any())
