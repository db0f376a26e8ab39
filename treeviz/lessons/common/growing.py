"""The options that decide how a tree is scored, and where it stops."""

import numpy as np

from treeviz.cart import CRITERIA, DEFINITIONS, Limits, Table
from treeviz.lessons.common.data import has_classes
from treeviz.lessons.common.options import Choice, Number, Switch
from treeviz.lessons.common.settings import Settings

MOST_DEPTH = 64
MANY = 1_000_000
TEXT_COST = 4  # ranking a column's categories takes about this many scans of a number

FOR_CLASSES = {
    name: DEFINITIONS[name].title.capitalize() for name in CRITERIA if DEFINITIONS[name].of_counts
}
CRITERION = Choice("criterion", "crit", "Criterion", "gini", FOR_CLASSES, applies=has_classes)
MAX_DEPTH: Number[int | None] = Number(
    "max_depth", "depth", "max_depth", None, 0, MOST_DEPTH, blank="no limit",
    help=f"The most questions from the root to a leaf, up to {MOST_DEPTH}. Empty it for no limit.",
)  # fmt: skip
MAX_LEAF_NODES: Number[int | None] = Number(
    "max_leaf_nodes", "leaves", "max_leaf_nodes", None, 1, MANY, blank="no limit",
    help="Growth stops at this many leaves. Empty it for no limit.",
)  # fmt: skip
MIN_SAMPLES_SPLIT = Number(
    "min_samples_split", "minsplit", "min_samples_split", 2, 2, MANY,
    help="A leaf with fewer rows is not split.",
)  # fmt: skip
MIN_SAMPLES_LEAF = Number(
    "min_samples_leaf", "minleaf", "min_samples_leaf", 1, 1, MANY,
    help="A split must leave this many rows on each side.",
)  # fmt: skip
DETAILS = Switch("details", "details", "Counts and impurity", False)
GROWING = CRITERION, MIN_SAMPLES_SPLIT, MIN_SAMPLES_LEAF


def limits_for(table: Table, settings: Settings, most_leaves: int | None = None) -> Limits:
    """The user's limits, within the lesson's own."""
    depth = settings[MAX_DEPTH]
    return Limits(
        "squared_error" if table.classes is None else settings[CRITERION],
        MOST_DEPTH if depth is None else depth,
        settings[MIN_SAMPLES_SPLIT],
        settings[MIN_SAMPLES_LEAF],
        min(filter(None, (settings[MAX_LEAF_NODES], most_leaves)), default=None),
    )


def row_cost(table: Table) -> int:
    """What it takes to scan one row, in cells of a column of numbers. Budgets are in those."""
    classes = len(table.class_names)
    rankings = classes if classes > 2 else 1  # of each text column, in each node
    return int(np.where(table.is_text, TEXT_COST * rankings, 1).sum())


def how_many(budget: int, cost: int, fewest: int, most: int) -> int:
    return min(max(budget // cost, fewest), most)


def affordable(table: Table, budget: int, fewest: int, most: int) -> int:
    """How many trees to grow on a table."""
    return how_many(budget, len(table) * row_cost(table), fewest, most)
