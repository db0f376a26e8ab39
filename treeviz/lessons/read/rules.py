"""The tree as if-then rules, one for each leaf."""

from dataclasses import replace

import numpy as np

from treeviz.figures import text
from treeviz.figures.growth import Growth
from treeviz.lessons.read.nodes import LONGEST_RULE
from treeviz.lessons.read.way import Way
from treeviz.player import Aside, Notes, Story, note

GRID = '"tree side" 1fr / 2fr 1fr'
MOST_RULES = 256


def rules_aside(growth: Growth, way: Way, story: Story) -> Aside:
    """The rules beside a row's way through the tree."""
    return Aside("Rules", GRID, {"side": _rules(growth, way.path)}, {"tree": way.title}, {}, story)


def _rules(growth: Growth, path: list[int]) -> Notes:
    """If there are too many, the leaf at the end of the `path` and those with the most rows."""
    tree = replace(growth.tree, class_names=tuple(text.short_names(growth.tree.class_names)))
    leaves = np.array(tree.leaves_in_order())
    widest = np.lexsort((-tree.rows[leaves], ~np.isin(leaves, path)))[:MOST_RULES]
    shown = leaves[np.sort(widest)].tolist()
    lines = [
        note(
            "",
            text.shorten("if " + "\nand ".join(parts), LONGEST_RULE) if parts else "",
            id=growth.id(leaf),
            color=growth.colors[leaf],
            tail=f"{'then' if parts else 'always'} {tree.outcome(leaf)}",
        )
        for leaf, parts in zip(shown, text.conditions(tree, shown), strict=True)
    ]
    if len(shown) < len(leaves):
        which = f"this row's and the {len(shown) - 1}" if path else f"the {len(shown)}"
        return Notes(f"Of {len(leaves):,} rules, {which} widest", lines)
    return Notes(f"{text.count(len(leaves), 'rule')}: one for each leaf", lines)
