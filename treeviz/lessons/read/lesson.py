"""Read: a tree as rules, one row's way through it, and what stands behind each node."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from treeviz.cart import Table, Tree, plain
from treeviz.cart.arrays import Floats
from treeviz.cart.paths import follow, path_of
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.bars import ranking
from treeviz.figures.diagram import diagram, drawn
from treeviz.figures.growth import Growth
from treeviz.figures.hovers import hovers
from treeviz.figures.numbers import amount, percent
from treeviz.figures.theme import Paint
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.data import DATA
from treeviz.lessons.common.growing import GROWING, MAX_DEPTH
from treeviz.lessons.common.holdout import HOLD_OUT, trained
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.options import Choice, Node
from treeviz.lessons.common.settings import Changes, Settings
from treeviz.lessons.read.faceoff import FaceOff, face_off
from treeviz.lessons.read.nodes import LONGEST_RULE, node_asides
from treeviz.lessons.read.row import ROW, TYPED, followed
from treeviz.player import ALWAYS, Aside, Chart, Notes, Panel, Scene, Slider, note

MOST_RULES = 256
MOST_BARS = 14
MOST_SHARES = 5
GRID = '"tree side" 1fr / 2fr 1fr'
RIVAL_GRID = '"tree tree side" 1fr "verdict code code" auto / 5fr 1fr 6fr'

VIEWS = {
    "rules": "Rules",
    "node": "One node",
    "importance": "Feature importance",
    "faceoff": "Face-off with scikit-learn",
}
VIEW = Choice("view", "view", "Beside the tree", "rules", VIEWS, "radio")
PICKED = Node("picked", "pick", "Node", "r", follows=(DATA,))


def scene(data: Dataset, settings: Settings) -> Scene:
    tree, train, test = trained(data, settings)
    values = followed(test, settings)
    tree = _minding_gaps(tree, values)
    path = follow(tree, path_of(tree, int(tree.leaves_of(values[None])[0])))
    picked = follow(tree, settings[PICKED])[-1]
    rival = face_off(data, settings) if settings[VIEW] == "faceoff" else None

    parting = rival.parting[:1] if rival and rival.parting else ()
    growth = Growth.still(tree, Paint.of(data.table), hold=len(path))
    growth = growth.showing(path[-1], picked, *parting)
    shown = drawn(growth)
    asides = {
        "rules": Aside("Rules", GRID, {"side": _rules(growth, path[-1])}),
        **node_asides(shown, train, picked),
        "importance": Aside("Importance", GRID, {"side": _importance(tree)}),
    }
    if rival:
        asides["faceoff"] = Aside("Face-off", RIVAL_GRID, _rival(rival, growth))
    name = growth.id(picked) if settings[VIEW] == "node" else settings[VIEW]
    opened = asides[name]

    row = min(settings[ROW], len(test))
    who = f"Test row {row}, with your values," if settings[TYPED] else f"Test row {row}"
    captions = [_question(tree, node, values, k) for k, node in enumerate(path[:-1], 1)]
    captions.append(_prediction(shown, path[-1], None if settings[TYPED] else test.y[row - 1]))
    tips, chains = hovers(growth)
    return Scene(
        guide="Follow one row from the root to its leaf.",
        slider=Slider("Question", [*(str(k) for k in range(1, len(path))), "leaf"]),
        captions=captions,
        panels={"tree": diagram(f"{who} in the tree", growth, pinned=parting), **opened.panels},
        grid=opened.grid,
        footnotes=[*_footnotes(train, test, settings), *footnotes.on_tree(growth)],
        tips=tips,
        chains=chains | {growth.id(b): growth.id(a) for a, b in pairwise(path)},
        focus=[growth.id(node) for node in path],
        picks="Click a node to look inside.",
        asides=asides | {name: replace(opened, panels={})},
        aside=name,
    )


def _minding_gaps(tree: Tree, values: Floats) -> Tree:
    """The same tree, whose questions and rules also say where this row's missing values go."""
    features = (
        replace(feature, has_missing=True) if np.isnan(value) else feature
        for feature, value in zip(tree.features, values, strict=True)
    )
    return replace(tree, features=tuple(features))


def _footnotes(train: Table, test: Table, settings: Settings) -> Iterator[str]:
    depth = "" if settings[MAX_DEPTH] is None else f" to a depth of at most {settings[MAX_DEPTH]}"
    yield f"Grown on {text.count(len(train), 'training row')}{depth}."
    if settings[ROW] > len(test):
        yield f"The last test row is number {len(test):,}."


def _question(tree: Tree, node: int, values: Floats, number: int) -> tuple[str, str]:
    split = tree.split(node)
    feature, value = tree.features[split.feature], values[split.feature]
    left = split.goes_left(np.array([value]))[0]
    answer = f"{text.answer(split, tree.features, left)}: go {'left' if left else 'right'}"
    said = text.value(feature, value)
    if value == split.threshold:
        said += ", exactly on the threshold, which ≤ includes"
    so = "and here missing counts as" if np.isnan(value) else "so"
    return (
        f"Question {number}: {text.shorten(text.asked(split, tree.features), 160)}?",
        f"This row's {text.name(feature.label)} is {said}, {so} {answer}.",
    )


def _prediction(growth: Growth, leaf: int, actual: float | None) -> tuple[str, str]:
    tree = growth.tree
    rows = text.count(tree.rows[leaf], "training row")
    if tree.counts is None:
        words = f"That is the mean of this leaf's {rows}."
        if actual is not None:
            words += f" The row's true value is {plain(float(actual), 14)}."
    else:
        counts, names = tree.counts[leaf], growth.paint.names
        present = [k for k in np.argsort(-counts, kind="stable") if counts[k]]
        shares = [f"{names[k]} ({percent(counts[k] / counts.sum())})" for k in present]
        if len(shares) > MOST_SHARES:
            shares[MOST_SHARES:] = ["and others"]
        words = f"This leaf's {rows}: {', '.join(shares)}."
        if actual is not None:
            verdict = "right" if actual == tree.value[leaf] else "wrong"
            words += f" The row really is {names[int(actual)]}: the tree is {verdict}."
    return f"Prediction: {growth.predictions[leaf]}.", words


def _rules(growth: Growth, followed: int) -> Notes:
    tree = replace(growth.tree, class_names=tuple(map(text.name, growth.tree.class_names)))
    leaves = np.array(tree.leaves_in_order())
    widest = np.lexsort((-tree.rows[leaves], leaves != followed))[:MOST_RULES]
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
        return Notes(f"Of {len(leaves):,} rules, this row's and the {len(shown) - 1} widest", lines)
    return Notes(f"{text.count(len(leaves), 'rule')}, one a leaf", lines)


def _rival(rival: FaceOff, growth: Growth) -> dict[str, Panel]:
    marked = rival.parting[1:] if rival.parting else ()
    theirs = Growth.still(rival.theirs, growth.paint, hold=growth.hold, name="s").showing(*marked)
    chart = diagram("scikit-learn's tree", theirs, pinned=marked)
    return {"side": chart, "verdict": rival.verdict, "code": rival.code}


def _importance(tree: Tree) -> Chart | Notes:
    shares = np.asarray(tree.importances)
    used = np.argsort(-shares, kind="stable")[: min(np.count_nonzero(shares), MOST_BARS)]
    if not len(used):
        return Notes("Importance", [note("No split gained anything,", "so no feature has any.")])
    bars = [(k, shares[f], amount(shares[f]), ALWAYS) for k, f in enumerate(used)]
    title = f"Importance: the top {len(used)} of {len(shares)} features"
    return ranking(title, [tree.features[f].label for f in used], shares.max(), bars)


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
