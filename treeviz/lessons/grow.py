"""Grow: a tree takes the best split on offer, one step at a time."""

import numpy as np

from treeviz.analysis.scores import curve
from treeviz.cart import Limits, Split, Table, Tree, fit, rivals
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.curves import Metric
from treeviz.figures.diagram import MOST_SPLITS, diagram, hovers
from treeviz.figures.growth import Growth
from treeviz.figures.plane import Plane
from treeviz.figures.rings import ring_errors
from treeviz.figures.theme import Paint
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.axes import (
    ALL_FEATURES,
    AXES,
    chosen_features,
)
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
    if flat := len(table.features) <= 2:
        plane = Plane("The rows and the cuts", table)
        plane.shade(growth, newest=True)
        ring_errors(plane, growth, table)
        plane.points(table)
        panels["plane"] = plane.chart
    panels["tree"] = diagram("The tree", growth, newest=True, legend=not flat)
    panels["queue"] = _queue(growth)

    captions = _captions(table, growth, limits)
    captions[-1] = captions[-1][0], f"{captions[-1][1]} {why_stopped(tree, limits)}"
    tips, chains = hovers(growth)
    return Scene(
        guide="Press Space or → to grow the tree. The leaf with the largest gain is split next.",
        slider=Slider("Step", [str(step) for step in range(tree.n_leaves)]),
        captions=captions,
        panels=panels,
        grid='"plane tree" 1fr "queue queue" auto / 9fr 11fr'
        if flat
        else '"tree" 1fr "queue" auto',
        footnotes=[
            *footnotes.on_features(data, table),
            *["A larger point stands for several rows."] * (flat and plane.stacked),
            *footnotes.on_size(growth, table if flat else None),
        ],
        tips=tips,
        chains=chains,
    )


def _queue(growth: Growth) -> Notes:
    tree = growth.tree
    queued = np.flatnonzero(~np.isnan(tree.gain))
    queued = queued[np.lexsort((-tree.gain[queued], growth.opens[queued]))]
    notes = []
    for step in range(growth.stages):
        on = step, step + 1
        waiting = queued[(growth.born[queued] <= step) & (step < growth.opens[queued])].tolist()
        head = f"{text.count(len(waiting), 'leaf', 'leaves')} waiting"
        notes.append(note(head, "largest gain first →" if waiting else "", on))
        notes += [
            note(
                f"gain {text.amount(tree.gain[leaf])} · {text.count(tree.rows[leaf], 'row')}",
                text.last_answer(tree, leaf),
                on,
                id=growth.id(leaf),
                color=growth.colors[leaf],
                bar=round(tree.gain[leaf] / (tree.gain[waiting[0]] or 1), 2),
            )
            for leaf in waiting[:QUEUE_SHOWN]
        ]
    return Notes("The queue", notes, across=True)


def _captions(table: Table, growth: Growth, limits: Limits) -> list[tuple[str, str]]:
    tree, metric = growth.tree, Metric.of(table)
    scores = curve(tree, table, growth.opens, growth.stages)
    told = [f"Training {metric.name} {metric.tell(score, len(table))}." for score in scores]
    ties = rivals(table, tree, limits)
    captions = [
        (
            "Step 0: no split yet.",
            f"One leaf holds {text.count(len(table), 'row')} and "
            f"predicts {text.prediction(tree, 0)}. "
            f"Its impurity ({text.CRITERIA[tree.criterion]}) is "
            f"{text.amount(tree.impurity[0])}. {told[0]}",
        )
    ]
    for step, node in enumerate(tree.split_nodes.tolist(), 1):
        split = tree.split(node)
        parts = [f"Gain {text.amount(tree.gain[node])} on {tree.rows[node]:,} rows.", told[step]]
        if tree.gain[node] == 0:
            parts.append("A mixed leaf is split even when no cut gains anything.")
        elif scores[step] == scores[step - 1] and not metric.regression:
            parts.append(_purer(tree, node))
        if node in ties:
            parts.append(_tie(tree, split, ties[node]))
        question = text.shorten(text.asked(split, tree.features), 120)
        if split.threshold == np.inf:
            question = f"{text.asked(split, tree.features, left=False)}, or not"
        captions.append((f"Step {step}: {question}.", " ".join(parts)))
    return captions


def _purer(tree: Tree, node: int) -> str:
    sides = [tree.left[node], tree.right[node]]
    after = np.average(tree.impurity[sides], weights=tree.rows[sides])
    same = tree.value[sides[0]] == tree.value[sides[1]]
    both = f" (both leaves say {text.prediction(tree, sides[0])})" if same else ""
    change = f"{text.CRITERIA[tree.criterion]} {tree.impurity[node]:.4f} → {after:.4f}"
    return f"It fixed no row{both}, but it is a gain because the leaves are purer: {change}."


def _tie(tree: Tree, split: Split, rival: Split) -> str:
    rule = "the first column" if split.feature != rival.feature else "the lower threshold"
    if split.feature == rival.feature and split.threshold is None:
        rule = "the first one found"
    return f"It tied with {text.shorten(text.asked(rival, tree.features), 80)}; {rule} wins."


def why_stopped(tree: Tree, limits: Limits) -> str:
    if not np.isnan(tree.gain[tree.step == 0]).all():
        if tree.n_leaves <= MOST_STEPS:
            return f"Growth stops: max_leaf_nodes is {tree.n_leaves}."
        return f"Leaves are still waiting, but lessons stop after {MOST_STEPS} steps."

    def reason(leaf: int) -> str:
        if tree.node_depth[leaf] == limits.max_depth:
            return f"depth is limited to {limits.max_depth}"
        if tree.rows[leaf] < limits.min_samples_split:
            return f"min_samples_split is {limits.min_samples_split}"
        if limits.min_samples_leaf > 1:
            return f"no split leaves min_samples_leaf = {limits.min_samples_leaf} rows on each side"
        differ = "targets" if tree.classes is None else "classes"
        return f"rows of different {differ} share a point, which no cut can divide"

    mixed = np.flatnonzero((tree.step == 0) & (tree.impurity > 0))
    reasons = dict.fromkeys(reason(leaf) for leaf in mixed.tolist())
    return f"Growth stops: {', and '.join(reasons) or 'every leaf is pure'}."


LESSON = Lesson(
    "Grow",
    "iris",
    scene,
    shown=(*AXES, ALL_FEATURES, CRITERION),
    folded=(MAX_DEPTH, MAX_LEAF_NODES, MIN_SAMPLES_SPLIT, MIN_SAMPLES_LEAF),
)
