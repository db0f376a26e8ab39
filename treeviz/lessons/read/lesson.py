"""Read: a tree as rules, one row's way through it, and what stands behind each node."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from treeviz.cart import Table, Tree, conditions, leaves_in_order, outcome
from treeviz.cart.arrays import Floats
from treeviz.cart.paths import follow, path_of, rows_in
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.bars import histogram, ranking
from treeviz.figures.diagram import diagram, hovers
from treeviz.figures.growth import Growth
from treeviz.figures.theme import Paint
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.data import DATA
from treeviz.lessons.common.growing import (
    GROWING,
    MAX_DEPTH,
)
from treeviz.lessons.common.holdout import HOLD_OUT, trained
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.options import Choice, Node
from treeviz.lessons.common.settings import Changes, Settings
from treeviz.lessons.read import faceoff
from treeviz.lessons.read.row import ROW, TYPED, followed
from treeviz.player import ALWAYS, Chart, Notes, Scene, Slider, note

MOST_RULES = 256
MOST_BARS = 14

VIEWS = {
    "rules": "Rules",
    "node": "One node",
    "importance": "Feature importance",
    "faceoff": "Face-off with scikit-learn",
}
VIEW = Choice("view", "view", "Beside the tree", "rules", VIEWS, "radio")
PICKED = Node("picked", "pick", "Node", "r", follows=(DATA,))

Panels = dict[str, Chart | Notes]


def scene(data: Dataset, settings: Settings) -> Scene:
    tree, train, test = trained(data, settings)
    values = followed(test, settings)
    path = follow(tree, path_of(tree, int(tree.leaves_of(values[None])[0])))
    growth = Growth.still(tree, Paint.of(data.table), hold=len(path))
    picked = follow(tree, settings[PICKED])[-1]

    marked = [picked] if settings[VIEW] == "node" else []
    grid = '"tree side" 1fr / 2fr 1fr'
    side: Panels
    if settings[VIEW] == "rules":
        side = {"side": _rules(growth)}
    elif settings[VIEW] == "importance":
        side = {"side": _importance(tree)}
    elif settings[VIEW] == "node":
        side = _node(growth, train, picked)
        grid = '"tree facts" auto "tree side" 1fr / 2fr 1fr'
    else:
        side, marked = faceoff.panels(data, settings, growth)
        grid = '"tree side" 1fr "verdict code" auto / 1fr 1fr'

    row = min(settings[ROW], len(test))
    who = f"Test row {row}{', with your values,' * bool(settings[TYPED])}"
    captions = [_question(tree, node, values, k) for k, node in enumerate(path[:-1], 1)]
    captions.append(_prediction(tree, path[-1], None if settings[TYPED] else test.y[row - 1]))
    depth = "" if settings[MAX_DEPTH] is None else f" to a depth of at most {settings[MAX_DEPTH]}"
    tips, chains = hovers(growth)
    return Scene(
        guide="Follow one row from the root to its leaf.",
        slider=Slider("Question", [*(str(k) for k in range(1, len(path))), "leaf"]),
        captions=captions,
        panels={"tree": diagram(f"{who} in the tree", growth, pinned=marked), **side},
        grid=grid,
        footnotes=[
            f"Grown on {len(train):,} training rows{depth}.",
            *[f"There are only {len(test):,} test rows."] * (settings[ROW] > len(test)),
            *footnotes.on_size(growth),
        ],
        tips=tips,
        chains=chains | {growth.id(b): growth.id(a) for a, b in pairwise(path)},
        focus=[growth.id(node) for node in path],
        picks="Click a node to look inside.",
    )


def _question(tree: Tree, node: int, values: Floats, number: int) -> tuple[str, str]:
    split = tree.split(node)
    feature, value = tree.features[split.feature], values[split.feature]
    answer = "yes: go left" if split.goes_left(np.array([value]))[0] else "no: go right"
    if np.isnan(value):
        has = f"This row's {feature.label} is missing, and here missing counts as {answer}."
    else:
        shown = text.value(feature, value)
        edge = ", exactly on the threshold, which ≤ includes" * bool(value == split.threshold)
        has = f"This row's {feature.label} is {shown}{edge}, so {answer}."
    return f"Question {number}: {text.shorten(text.asked(split, tree.features), 160)}?", has


def _prediction(tree: Tree, leaf: int, actual: float | None) -> tuple[str, str]:
    rows = text.count(tree.rows[leaf], "training row")
    if tree.counts is None:
        why = f"That is the mean of this leaf's {rows}."
        truth = "" if actual is None else f" The row's true value is {text.number(actual, 6)}."
    else:
        counts = tree.counts[leaf]
        top = [k for k in np.argsort(-counts, kind="stable")[:5] if counts[k]]
        shares = ", ".join(
            f"{tree.class_names[k]} ({text.percent(counts[k] / counts.sum())})" for k in top
        )
        why = f"This leaf's {rows}: {shares}."
        verdict = "right" if actual == tree.value[leaf] else "wrong"
        truth = (
            ""
            if actual is None
            else f" The row really is {tree.class_names[int(actual)]}: the tree is {verdict}."
        )
    return f"Prediction: {text.prediction(tree, leaf)}.", why + truth


def _rules(growth: Growth) -> Notes:
    tree = growth.tree
    leaves = np.array(leaves_in_order(tree))
    shown = leaves[np.sort(np.argsort(-tree.rows[leaves], kind="stable")[:MOST_RULES])].tolist()
    lines = [
        note(
            "",
            "if " + "\nand ".join(parts) if parts else "",
            id=growth.id(leaf),
            color=growth.colors[leaf],
            tail=f"{'then' if parts else 'always'} {outcome(tree, leaf)}",
        )
        for leaf, parts in zip(shown, conditions(tree, shown), strict=True)
    ]
    title = f"{text.count(len(leaves), 'rule')}, one a leaf"
    return Notes(
        title if len(leaves) <= MOST_RULES else f"The {MOST_RULES} widest of {title}", lines
    )


def _importance(tree: Tree) -> Chart | Notes:
    shares = np.asarray(tree.importances)
    used = np.argsort(-shares, kind="stable")[: min(np.count_nonzero(shares), MOST_BARS)]
    if not len(used):
        return Notes("Importance", [note("No split gained anything,", "so no feature has any.")])
    bars = [(k, shares[f], f"{shares[f]:.3f}", ALWAYS) for k, f in enumerate(used)]
    title = f"Importance: the top {len(used)} of {len(shares)} features"
    return ranking(title, [tree.features[f].label for f in used], shares.max(), bars)


def _node(growth: Growth, train: Table, node: int) -> Panels:
    tree = growth.tree
    facts = [
        note("Rule:", text.regions(tree, [node])[0]),
        note(f"{text.count(tree.rows[node], 'row')}:", text.contents(tree, node)),
        note("Impurity:", f"{text.CRITERIA[tree.criterion]} {text.amount(tree.impurity[node])}"),
    ]
    panels: Panels = {"facts": Notes("The yellow node", facts)}
    asker = node if tree.step[node] else tree.parent[node]
    if asker >= 0:
        rows = train.take(rows_in(tree, train, node))
        title = "Its rows and its split" if asker == node else "Its rows and the split above"
        panels["side"] = histogram(title, rows, tree.split(asker), growth.paint)
    return panels


def act(data: Dataset, settings: Settings, id: str, notch: int) -> Changes:
    tree = trained(data, settings)[0]
    if id[0] == "n" and id[1:].isdecimal() and int(id[1:]) < len(tree):
        return {VIEW: "node", PICKED: path_of(tree, int(id[1:]))}
    return {}


LESSON = Lesson(
    "Read",
    "breast_cancer",
    scene,
    shown=(VIEW, replace(MAX_DEPTH, default=4), ROW, TYPED),
    folded=(*HOLD_OUT, *GROWING),
    picked=(PICKED,),
    act=act,
)
