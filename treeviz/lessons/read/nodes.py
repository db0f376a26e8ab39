"""What a click on a node opens: its rule, its counts, its impurity and a histogram of its rows."""

from collections.abc import Iterator

import numpy as np

from treeviz.cart import Table, checkpoint
from treeviz.cart.arrays import Ints
from treeviz.figures import text
from treeviz.figures.bars import histogram
from treeviz.figures.growth import Growth
from treeviz.player import Aside, Mark, Notes, Panel, Story, note

TAB = "One node"
GRID = '"tree facts" auto "tree side" 1fr / 2fr 1fr'
YELLOW = {"fill": "flag-tint", "line": "flag", "dot": 12, "solid": True, "first": True, "needs": ""}
LONGEST_RULE = 3000  # characters
MOST_BARS = 4000  # in all the histograms of a Scene: about a megabyte


def node_asides(growth: Growth, table: Table, first: int, own: bool) -> dict[str, Aside]:
    """For each node of a diagram, by id. Histograms go to `first`, and then to the largest.

    `own` says whether the table's rows are those that the tree counts.
    """
    tree, rows = growth.tree, _rows_by_node(growth, table)
    asides, bars = {}, 0
    for node in sorted(growth.nodes, key=lambda node: (node != first, -tree.rows[node])):
        checkpoint()
        panels: dict[str, Panel] = {"facts": Notes("The yellow node", list(_facts(growth, node)))}
        asker = node if tree.step[node] else tree.parent[node]
        if asker < 0:
            panels["side"] = _no_histogram("the tree has no split.")
        elif node not in rows:
            why = "no row of X ends up here." if len(table) else "it takes X and y."
            panels["side"] = _no_histogram(why)
        elif bars >= MOST_BARS:
            panels["side"] = _no_histogram(
                f"a page has room for {MOST_BARS:,} bars, and larger nodes took them. "
                "The setting picked gives any one node its own."
            )
        else:
            whose = "Its rows" if own else f"{text.count(len(rows[node]), 'row')} of X"
            title = f"{whose} and {'its split' if asker == node else 'the split above'}"
            chart = histogram(title, table, rows[node], tree.split(asker), growth.paint)
            bars += sum(len(layer["marks"]) for layer in chart.layers)
            panels["side"] = chart
        id, story = growth.id(node), Story.still("", *_caption(growth, node))
        asides[id] = Aside(TAB, GRID, panels, cards={id: [YELLOW]}, story=story)
    return asides


def _rows_by_node(growth: Growth, table: Table) -> dict[int, Ints]:
    found: dict[int, Ints] = {}
    for rows, nodes in growth.tree.descend(table.X):
        drawn = growth.born[nodes] < growth.stages
        if not drawn.any():
            break
        order = np.argsort(nodes[drawn], kind="stable")
        reached, starts = np.unique(nodes[drawn][order], return_index=True)
        found.update(zip(reached.tolist(), np.split(rows[drawn][order], starts[1:]), strict=True))
    return found


def _caption(growth: Growth, node: int) -> tuple[str, str]:
    tree = growth.tree
    rows = text.count(tree.rows[node], "training row")
    if not tree.step[node]:
        said = growth.predictions[node]
        does = f"corrects by {said}" if tree.corrects else f"predicts {said}"
        return f"The yellow leaf {does}.", f"It holds {rows}."
    split = tree.split(node)
    yes, no = tree.rows[tree.left[node]], tree.rows[tree.right[node]]
    if growth.is_mirrored(node):
        yes, no = no, yes
    return (
        f"The yellow node asks: {text.shorten(text.asked(split, tree.features), 160)}?",
        f"Of its {rows}, it sends {yes:,} to yes and {no:,} to no.",
    )


def _facts(growth: Growth, node: int) -> Iterator[Mark]:
    tree = growth.tree
    yield note("Rule:", text.shorten(growth.regions[node], LONGEST_RULE))
    contents = text.contents(tree, node, growth.predictions[node])
    yield note(f"{text.count(tree.rows[node], 'row')}:", contents)
    if tree.weights is not None:
        yield note("By weight:", text.weights(tree, node))
    yield note("Impurity:", text.impurity(tree.criterion, tree.impurity[node]))


def _no_histogram(why: str) -> Notes:
    return Notes("", [note("No histogram:", why)])
