"""How the textbook's tree differs from the engine's, which asks only yes-or-no questions."""

from dataclasses import dataclass

from treeviz.analysis.trace import Trace
from treeviz.cart import CRITERIA, Limits, Tree, fit
from treeviz.cart.paths import rows_in


@dataclass(frozen=True)
class TwoWay:
    """The engine's tree on a trace's table."""

    tree: Tree
    parting: tuple[int, int] | None  # the first node that the two divide differently, in each


def two_way(trace: Trace) -> TwoWay:
    criterion = trace.criterion if trace.criterion in CRITERIA else "gini"
    tree = fit(trace.table, Limits(criterion))
    rows = [tuple(rows_in(tree, trace.table, node).tolist()) for node in range(len(tree))]
    for place, node in enumerate(trace.nodes):
        twin = rows.index(node.group.rows)
        sides = {rows[tree.left[twin]], rows[tree.right[twin]]}
        if node.winner and {branch.rows for branch in node.winner.branches} != sides:
            return TwoWay(tree, (place, twin))
    return TwoWay(tree, None)
