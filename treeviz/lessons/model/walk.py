"""The trees of an ensemble, one a notch."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from treeviz.analysis.growth import total_weighted_gain
from treeviz.cart import Table, Tree
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.bars import ranking
from treeviz.figures.diagram import diagram
from treeviz.figures.growth import Growth
from treeviz.figures.hovers import hovers
from treeviz.figures.numbers import amount
from treeviz.figures.theme import Paint
from treeviz.lessons.common.building import build
from treeviz.lessons.common.data import UPLOAD
from treeviz.lessons.common.fitted import fitted
from treeviz.lessons.common.holdout import scores
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Settings
from treeviz.lessons.model.member import on_lost_rows, on_weights, role_of
from treeviz.models import Model
from treeviz.player import Chart, Scene, Slider

MOST_TREES = 100
MOST_NODES = 100_000  # that are read, since each tree is read whole
LEVELS = 3  # of each tree: so many have room for their words, and make a small page
MOST_BARS = 10


def walk(model: Model, first: Dataset) -> Scene:
    """`first` is the model's tree 0, with any test rows."""
    own = fitted(first)
    assert own
    whole = replace(first, name=f"Your {model.name}", given=replace(own, member=""))
    lesson = Lesson("Trees", UPLOAD, lambda data, settings: _scene(model, own.test))
    return build(lesson, whole, Settings())


def _scene(model: Model, test: Table) -> Scene:
    role, does = role_of(model)
    trees = list(_trees(model))
    if role == "corrects":
        test = test.take([])
    paint = Paint.of(replace(test, y=np.concatenate([tree.value for tree in trees])))
    growths = [
        replace(Growth.still(tree, paint, first=k, name=f"t{k}n"), deepest=LEVELS)
        for k, tree in enumerate(trees)
    ]
    tips, chains = hovers(*growths)
    return Scene(
        guide=f"Each tree {does}.",
        slider=Slider("tree", [str(k) for k in range(len(trees))]),
        captions=list(_captions(model, trees, test)),
        panels={"tree": diagram("One tree", *growths, legend=True), "side": _importance(trees)},
        grid='"tree side" 1fr / 2fr 1fr',
        footnotes=list(_footnotes(model, trees)),
        tips=tips,
        chains=chains,
    )


def _trees(model: Model) -> Iterator[Tree]:
    nodes = 0
    for k in range(min(model.size, MOST_TREES)):
        yield (tree := model.member(k))
        nodes += len(tree)
        if k and nodes > MOST_NODES:
            return


def _captions(model: Model, trees: list[Tree], test: Table) -> Iterator[tuple[str, str]]:
    roots = Counter(int(tree.feature[0]) for tree in trees)
    for k, tree in enumerate(trees):
        title = f" ({model.title(k)})" if model.family == "boosting" else ""
        words = ["It has no split."]
        if (root := int(tree.feature[0])) >= 0:
            words = [
                f"It begins with {text.shorten(text.root(tree), 80)}.",
                f"That feature comes first in {roots[root]} of these {len(trees)} trees.",
            ]
        words += scores(tree, test.take([]), test)
        yield f"Tree {k}{title}: {text.size(tree)}.", " ".join(words)


def _importance(trees: list[Tree]) -> Chart:
    """The features stay in one order, so that the bars show how the trees differ."""
    shares, features = np.array([tree.importances for tree in trees]), trees[0].features
    gains = np.array([total_weighted_gain(tree) for tree in trees])
    top = np.argsort(-gains @ shares, kind="stable")[:MOST_BARS]
    bars = [
        (row, share, amount(share), (k, k + 1))
        for k, own in enumerate(shares[:, top].tolist())
        for row, share in enumerate(own)
        if share
    ]
    which = f": {len(top)} of {len(features)} features" if len(top) < len(features) else ""
    names = [features[f].label for f in top]
    return ranking(f"Importance in this tree{which}", names, shares.max(), bars, wrapped=True)


def _footnotes(model: Model, trees: list[Tree]) -> Iterator[str]:
    if len(trees) < model.size:
        yield f"The slider has room for the first {len(trees)} of its {model.size:,} trees."
    if any(tree.depth > LEVELS for tree in trees):
        yield f"Each shows its top {LEVELS} levels, and more lie below its hollow nodes."
    if any(tree.weights is not None for tree in trees):
        yield on_weights(model)
    if lost := on_lost_rows(model, 0):
        yield lost
    yield "Pass tree=0, or another, for a whole tree with its rules and histograms."
