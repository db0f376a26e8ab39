"""Grow: a tree takes the best split on offer, one step at a time."""

from collections.abc import Iterator

import numpy as np

from treeviz.analysis.growth import Stop, fixed_and_broken, impurity_below, stops
from treeviz.analysis.scores import curve
from treeviz.analysis.sides import waiting_divisions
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
from treeviz.figures.working import Caption, Sheets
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
    queues = _queues(growth)
    panels["queue"] = _cards(growth, queues)

    *captions, last = _captions(table, growth, limits)
    captions.append(last._replace(text=f"{last.text} {why_stopped(tree, table, limits)}"))
    never_split = {leaf for queue in queues for leaf in queue[:QUEUE_SHOWN] if not tree.step[leaf]}
    sheets = Sheets(growth, weighted=True)
    sheets.add_nodes(table, waiting_divisions(tree, table, limits, never_split))
    tips, chains = hovers(growth)
    return Scene(
        guide="Press Space or → to grow the tree. The leaf with the largest weighted gain is next.",
        slider=Slider("Step", [str(step) for step in range(tree.n_leaves)]),
        captions=[(caption.head, caption.text) for caption in captions],
        panels=panels,
        grid=grid,
        footnotes=notes,
        tips=tips,
        chains=chains,
        working=sheets.working('"working tree" 1fr "queue queue" auto / 5fr 3fr', captions),
    )


def _queues(growth: Growth) -> list[list[int]]:
    """The leaves that wait at each step, the next one first."""
    tree = growth.tree
    queued = np.flatnonzero(~np.isnan(tree.weighted_gain))
    queued = queued[np.lexsort((-tree.weighted_gain[queued], growth.opens[queued]))]
    return [queued[growth.is_leaf(step)[queued]].tolist() for step in range(growth.stages)]


def _cards(growth: Growth, queues: list[list[int]]) -> Notes:
    tree = growth.tree
    shown = {leaf for waiting in queues for leaf in waiting[:QUEUE_SHOWN]}
    answers = {leaf: text.last_answer(tree, leaf) for leaf in shown}
    notes = []
    for step, waiting in enumerate(queues):
        on = step, step + 1
        head = f"{text.count(len(waiting), 'leaf', 'leaves')} waiting"
        notes.append(note(head, "largest\N{NO-BREAK SPACE}first" if waiting else "", on))
        first = waiting[:QUEUE_SHOWN]
        notes += [
            note(
                f"weighted gain {gain}",
                answers[leaf],
                on,
                id=growth.id(leaf),
                color=growth.colors[leaf],
                bar=round(tree.weighted_gain[leaf] / (tree.weighted_gain[first[0]] or 1), 2),
            )
            for leaf, gain in zip(first, apart(tree.weighted_gain[first], amount), strict=True)
        ]
    return Notes("The queue", notes, across=True)


def _captions(table: Table, growth: Growth, limits: Limits) -> Iterator[Caption]:
    tree, metric = growth.tree, Metric.of(table)
    scores = curve(tree, None, growth.opens, growth.stages)
    told = [f"training {metric.name} {metric.tell(score, len(table))}." for score in scores]
    fixed, broken = fixed_and_broken(tree, table, growth.opens, growth.stages)
    ties, gain_name = rivals(table, tree, limits), text.gain_name(tree.criterion).capitalize()
    figure = f"impurity ({text.CRITERIA[tree.criterion]}) is {amount(tree.impurity[0])}"
    yield Caption(
        "Step 0: no split yet.",
        f"One leaf holds {text.count(len(table), 'row')} and predicts {growth.predictions[0]}. "
        f"Its {figure}; {told[0]}",
        {figure: "root"},
    )
    for step, node in enumerate(tree.split_nodes.tolist(), 1):
        split = tree.split(node)
        figures = [f"{gain_name} {amount(tree.gain[node])}"]
        parts = [f"{figures[0]} on {tree.rows[node]:,} rows; {told[step]}"]
        if tree.gain[node] == 0:
            parts.append("A mixed leaf is split even when no cut gains anything.")
        elif fixed[step] == broken[step] and not metric.regression:
            figures.append(_change(tree, node))
            parts.append(f"{_only_purer(growth, node, fixed[step])}: {figures[1]}.")
        if node in ties:
            parts.append(_tie(tree, split, ties[node]))
        head = f"Step {step}: {text.shorten(text.asked(split, tree.features), 120)}."
        yield Caption(head, " ".join(parts), dict.fromkeys(figures, growth.id(node)))


def _only_purer(growth: Growth, node: int, traded: int) -> str:
    """Why a split that leaves the accuracy as it was is a gain all the same."""
    did = f"It fixed {text.count(traded, 'row')} and broke {traded:,}"
    if not traded:
        did = f"It fixed no row (both leaves say {growth.predictions[node]})"
    return f"{did}, but the leaves are purer on average"


def _change(tree: Tree, node: int) -> str:
    before, after = apart([tree.impurity[node], impurity_below(tree, node)], amount, more=1)
    return f"{text.CRITERIA[tree.criterion]} {before} → {after}"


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
