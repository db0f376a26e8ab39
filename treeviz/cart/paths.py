"""A node's name: r for the root, then y for each turn to the left and n to the right.

The turns are those of the children as they are stored, whichever of them a diagram calls "yes".
"""

from .arrays import Ints
from .inputs import Table
from .replay import Replay
from .tree import Tree


def path_of(tree: Tree, node: int) -> str:
    parent = tree.parent[node]
    turns = ""
    while parent >= 0:
        turns = ("y" if tree.left[parent] == node else "n") + turns
        node, parent = parent, tree.parent[parent]
    return "r" + turns


def follow(tree: Tree, path: str) -> list[int]:
    """The nodes along a path, as far as the tree goes."""
    nodes = [0]
    for turn in path[1:]:
        if tree.step[nodes[-1]]:
            nodes.append(int((tree.left if turn == "y" else tree.right)[nodes[-1]]))
    return nodes


def rows_in(tree: Tree, table: Table, node: int) -> Ints:
    """The rows of a table that reach a node."""
    path, replay, here = path_of(tree, node), Replay(table), 0
    for above, turn in zip(follow(tree, path), path[1:], strict=False):
        left, right = replay.split(here, tree.split(above))
        here = left if turn == "y" else right
    return replay.rows[here]
