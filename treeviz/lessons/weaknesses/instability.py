"""Trees on bootstrap samples of the same rows disagree."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from treeviz.analysis.compare import distances
from treeviz.analysis.forest import bootstrap
from treeviz.analysis.grove import answers
from treeviz.cart import Table, Tree, fit
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.bars import ranking
from treeviz.figures.numbers import number, percent
from treeviz.figures.plane import Plane
from treeviz.figures.regions import Axis
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.axes import AXES
from treeviz.lessons.common.data import SEED
from treeviz.lessons.common.growing import GROWING, affordable, limits_for
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Settings
from treeviz.lessons.weaknesses import setup
from treeviz.player import Chart, Scene, Slider

TREES = 5, 100  # fewest and most
BUDGET = 2_000_000  # cells in all the trees together
ROOTS = 4  # the commonest root splits that get a bar
MORAL = "Change between samples is variance, which the Forest lesson tames with a vote."


def scene(data: Dataset, settings: Settings) -> Scene:
    train, test = setup.train_and_test(data, settings)
    limits = limits_for(train, settings, setup.MOST_LEAVES)
    whole = fit(train, limits)
    trees = bootstrap(train, limits, affordable(train, BUDGET, *TREES), settings[SEED])
    apart = distances(test, answers(trees, test.X), whole.values_of(test.X)).tolist()
    usual = text.root(whole)

    plane = _plane("The tree on all the rows", train, [whole], hold=len(trees))
    other = _plane("A tree on a bootstrap sample of them", train, trees)
    notes = [*footnotes.on_features(data, train), *footnotes.on_plane(plane, train)]
    if len(trees) < TREES[1]:
        notes.append(f"Trees on this table are slow to grow, so there are only {len(trees)}.")
    if max(tree.n_leaves for tree in (whole, *trees)) == setup.MOST_LEAVES:
        notes.append(f"These trees stop at {setup.MOST_LEAVES} leaves.")
    return Scene(
        guide="Draw the rows again, with repeats, and watch how much the tree changes.",
        slider=Slider("Sample", [str(n) for n in range(1, len(trees) + 1)]),
        captions=[
            (
                f"Sample {n}: the two trees {_difference(test, its)}.",
                f"{_beginnings(usual, text.root(tree))} {MORAL}",
            )
            for n, (tree, its) in enumerate(zip(trees, apart, strict=True), 1)
        ],
        panels={"whole": plane.chart, "other": other.chart, "roots": _roots(train, trees)},
        grid='"whole other" 3fr "roots roots" 1fr / 1fr 1fr',
        footnotes=notes,
    )


def _difference(test: Table, apart: float) -> str:
    if test.classes is None:
        return f"differ by {number(apart)} on the average test row"
    return f"disagree on {percent(apart)} of the test rows"


def _beginnings(usual: str, its: str) -> str:
    return f"Both begin with {its}." if its == usual else f"The root goes from {usual} to {its}."


def _plane(title: str, table: Table, trees: Sequence[Tree], hold: int = 1) -> Plane:
    plane = Plane(title, table)
    plane.shade_in_turn(trees, hold)
    plane.points(table, size=5)
    return plane


def _root(tree: Tree, axes: Sequence[Axis]) -> str:
    """The root split in words that trees share if they cut at about the same place."""
    if not tree.step[0]:
        return "no split"
    split = tree.split(0)
    feature, axis = tree.features[split.feature], axes[split.feature]
    if feature.order:
        return text.asked(split, tree.features)
    if split.threshold is None or math.isinf(split.threshold):
        sides = (text.asked(split, tree.features, left) for left in (True, False))
        return min(sides, key=lambda words: (len(words), words))
    near = round(split.threshold, -math.floor(math.log10((axis.high - axis.low) / 8)))
    where = text.roughly(feature, [near])[0] if feature.is_date else text.value(feature, near)
    return f"{text.name(feature.label)} near {where}"


def _roots(table: Table, trees: Sequence[Tree]) -> Chart:
    axes = [Axis.of(feature, table.X[:, f]) for f, feature in enumerate(table.features)]
    roots = [_root(tree, axes) for tree in trees]
    names = [name for name, _ in Counter(roots).most_common(ROOTS)]
    rows = [names.index(root) if root in names else len(names) for root in roots]
    if len(names) in rows:
        names.append("all others")
    bars = []
    for row in range(len(names)):
        changes = [0, *(k for k, r in enumerate(rows) if r == row), len(trees)]
        bars += [(row, n, str(n), on) for n, on in enumerate(pairwise(changes))]
    return ranking("How often each root split came up", names, max(Counter(rows).values()), bars)


LESSON = Lesson("Instability", "moons", scene, AXES, (*GROWING, *setup.TEST_OPTIONS))
