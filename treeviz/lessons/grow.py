"""Grow: a tree takes the best split on offer, one step at a time."""

from collections.abc import Iterator

import numpy as np

from treeviz.analysis.growth import Stop, fixed_and_broken, impurity_below, stops
from treeviz.analysis.scores import curve
from treeviz.cart import Limits, Split, Table, Tree, fit, rivals
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.diagram import MOST_SPLITS, diagram
from treeviz.figures.growth import Growth
from treeviz.figures.hovers import hovers
from treeviz.figures.metric import Metric
from treeviz.figures.numbers import amount, apart
from treeviz.figures.plane import Plane
from treeviz.figures.rings import ring_errors
from treeviz.figures.theme import Paint
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.axes import ALL_FEATURES, AXES, chosen_features
from treeviz.lessons.common.growing import (
    CRITERION,
    MAX_DEPTH,
    MAX_LEAF_NODES,
    MIN_SAMPLES_LEAF,
    MIN_SAMPLES_SPLIT,
    limits_for,
)
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Settings
from treeviz.player import Chart, Notes, Scene, Slider, note

MOST_STEPS = MOST_SPLITS
QUEUE_SHOWN = 4


def scene(data: Dataset, settings: Settings) -> Scene:
    table = chosen_features(data, settings)
    limits = limits_for(table, settings, MOST_STEPS + 1)
    tree = fit(table, limits)
    growth = Growth.by_step(tree, Paint.of(table))

    panels: dict[str, Chart | Notes] = {}
    notes = [*footnotes.on_features(data, table), *footnotes.on_tree(growth)]
    grid = '"tree" 1fr "queue" auto'
    if flat := len(table.features) <= 2:
        plane = Plane("The rows and the cuts", table)
        plane.shade(growth, newest=True)
        ring_errors(plane, growth, table)
        plane.points(table)
        panels["plane"], grid = plane.chart, '"plane tree" 1fr "queue queue" auto / 9fr 11fr'
        notes += footnotes.on_plane(plane, table)
        if plane.stacked:
            notes.append("A larger point stands for several rows.")
    panels["tree"] = diagram("The tree", growth, newest=True, legend=not flat)
    panels["queue"] = _queue(growth)

    *captions, (head, last) = _captions(table, growth, limits)
    tips, chains = hovers(growth)
    return Scene(
        guide="Press Space or → to grow the tree. The leaf with the largest weighted gain is next.",
        slider=Slider("Step", [str(step) for step in range(tree.n_leaves)]),
        captions=[*captions, (head, f"{last} {why_stopped(tree, table, limits)}")],
        panels=panels,
        grid=grid,
        footnotes=notes,
        tips=tips,
        chains=chains,
    )


def _queue(growth: Growth) -> Notes:
    tree = growth.tree
    queued = np.flatnonzero(~np.isnan(tree.weighted_gain))
    queued = queued[np.lexsort((-tree.weighted_gain[queued], growth.opens[queued]))]
    answers = {leaf: text.last_answer(tree, leaf) for leaf in queued.tolist()}
    notes = []
    for step in range(growth.stages):
        on = step, step + 1
        waiting = queued[growth.is_leaf(step)[queued]].tolist()
        head = f"{text.count(len(waiting), 'leaf', 'leaves')} waiting"
        notes.append(note(head, "largest first →" if waiting else "", on))
        first = waiting[:QUEUE_SHOWN]
        notes += [
            note(
                f"weighted gain {gain}",
                f"{answers[leaf]} · {text.count(tree.rows[leaf], 'row')}",
                on,
                id=growth.id(leaf),
                color=growth.colors[leaf],
                bar=round(tree.weighted_gain[leaf] / (tree.weighted_gain[first[0]] or 1), 2),
            )
            for leaf, gain in zip(first, apart(tree.weighted_gain[first], amount), strict=True)
        ]
    return Notes("The queue", notes, across=True)


def _captions(table: Table, growth: Growth, limits: Limits) -> Iterator[tuple[str, str]]:
    tree, metric = growth.tree, Metric.of(table)
    scores = curve(tree, None, growth.opens, growth.stages)
    told = [f"Training {metric.name} {metric.tell(score, len(table))}." for score in scores]
    fixed, broken = fixed_and_broken(tree, table, growth.opens, growth.stages)
    ties, gain_name = rivals(table, tree, limits), text.gain_name(tree.criterion).capitalize()
    yield (
        "Step 0: no split yet.",
        f"One leaf holds {text.count(len(table), 'row')} and predicts {growth.predictions[0]}. "
        f"Its impurity ({text.CRITERIA[tree.criterion]}) is {amount(tree.impurity[0])}. {told[0]}",
    )
    for step, node in enumerate(tree.split_nodes.tolist(), 1):
        split = tree.split(node)
        parts = [
            f"{gain_name} {amount(tree.gain[node])} on {tree.rows[node]:,} rows.",
            told[step],
        ]
        if tree.gain[node] == 0:
            parts.append("A mixed leaf is split even when no cut gains anything.")
        elif fixed[step] == broken[step] and not metric.regression:
            parts.append(_only_purer(growth, node, fixed[step]))
        if node in ties:
            parts.append(_tie(tree, split, ties[node]))
        question = text.shorten(text.asked(split, tree.features), 120)
        yield f"Step {step}: {question}.", " ".join(parts)


def _only_purer(growth: Growth, node: int, traded: int) -> str:
    """Why a split that leaves the accuracy as it was is a gain all the same."""
    tree = growth.tree
    did = f"It fixed {text.count(traded, 'row')} and broke {traded:,}"
    if not traded:
        did = f"It fixed no row (both leaves say {growth.predictions[node]})"
    before, after = apart([tree.impurity[node], impurity_below(tree, node)], amount, more=1)
    change = f"{text.CRITERIA[tree.criterion]} {before} → {after}"
    return f"{did}, but the leaves are purer on average: {change}."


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


LESSON = Lesson(
    "Grow",
    "iris",
    scene,
    shown=(*AXES, ALL_FEATURES, CRITERION),
    folded=(MAX_DEPTH, MAX_LEAF_NODES, MIN_SAMPLES_SPLIT, MIN_SAMPLES_LEAF),
)
