"""A tree with its rows, and what can be said of how it came about."""

from dataclasses import dataclass

import numpy as np

from treeviz.analysis.growth import Stop, stops
from treeviz.cart import Limits, Split, Table, Tree, fit, rivals
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.diagram import MOST_SPLITS
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.axes import chosen_features
from treeviz.lessons.common.growing import (
    limits_for,
)
from treeviz.lessons.common.holdout import narrowed
from treeviz.lessons.common.settings import Settings

MOST_STEPS = MOST_SPLITS


@dataclass(frozen=True)
class Story:
    tree: Tree
    train: Table
    test: Table
    guide: str
    queue: str  # the title of the splits that wait
    remarks: dict[int, str]  # by node
    ending: str
    footnotes: list[str]
    limits: Limits | None = None  # if it was grown here


def story_of(data: Dataset, settings: Settings) -> Story:
    return _replayed(data, settings) if data.tree else _grown(data, settings)


def _grown(data: Dataset, settings: Settings) -> Story:
    table = chosen_features(data, settings)
    test = chosen_features(data, settings, data.given.test) if data.given else table.take([])
    limits = limits_for(table, settings, MOST_STEPS + 1)
    tree = fit(table, limits)
    ties = rivals(table, tree, limits)
    return Story(
        tree,
        table,
        test,
        "Press Play or → to grow the tree. The leaf with the largest weighted gain is next.",
        "The queue: what each leaf would ask",
        {node: _tie(tree, tree.split(node), rival) for node, rival in ties.items()},
        why_stopped(tree, table, limits),
        list(footnotes.on_features(data, table)),
        limits,
    )


def _replayed(data: Dataset, settings: Settings) -> Story:
    """The user's own tree. It keeps no record of its ties, its order, or why it stopped."""
    tree, train, test = narrowed(data, settings)
    ending = "That is the whole tree."
    if (more := tree.n_leaves - 1 - MOST_STEPS) > 0:
        tree = tree.keep(tree.step <= MOST_STEPS)
        ending = f"Lessons stop after {MOST_STEPS} steps, and your tree has {more:,} more."
    if data.role == "corrects":  # what it predicts is not what the rows hold
        train = test = train.take([])
    return Story(
        tree,
        train,
        test,
        "Press Play or → to replay your tree's splits, the largest weighted gain first.",
        "The leaves that it splits later",
        {},
        ending,
        ["Its splits may have been made in another order."],
    )


def _tie(tree: Tree, split: Split, rival: Split) -> str:
    if split.feature != rival.feature:
        rule = "the vertical feature" if len(tree.features) == 2 else "the earlier column"
    elif split.threshold is None or rival.threshold == np.inf:
        rule = "the first one found"
    else:
        rule = "the lower threshold"
    return f"It tied with {text.shorten(text.asked(rival, tree.features), 80)}; {rule} wins."


def why_stopped(tree: Tree, table: Table, limits: Limits) -> str:
    differ = "targets" if tree.classes is None else "classes"
    reasons: dict[Stop, str] = {
        "max_depth": f"depth is limited to {limits.max_depth}",
        "min_samples_split": f"min_samples_split is {limits.min_samples_split}",
        "min_samples_leaf": f"min_samples_leaf is {limits.min_samples_leaf}",
        "max_leaf_nodes": f"max_leaf_nodes is {limits.max_leaf_nodes}",
        "one point": f"rows of different {differ} share a point, which no cut can divide",
    }
    if tree.n_leaves > MOST_STEPS:
        reasons["max_leaf_nodes"] = f"lessons stop after {MOST_STEPS} steps"
    found = stops(tree, table, limits)
    said = ", and ".join(words for stop, words in reasons.items() if stop in found)
    return f"Growth stops: {said or 'every leaf is pure'}."
