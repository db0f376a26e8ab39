"""Trees on bootstrap samples of the same rows disagree."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from treeviz.analysis.compare import distance
from treeviz.analysis.forest import answers, bootstrap
from treeviz.cart import Table, Tree
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.bars import ranking
from treeviz.figures.growth import Growth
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

TREES = 5, 20  # fewest and most
BUDGET = 2_000_000  # cells in all the trees together
ROOTS = 4  # the commonest root splits that get a bar


def scene(data: Dataset, settings: Settings) -> Scene:
    train, test = setup.draws(data, settings)
    limits = limits_for(train, settings, setup.MOST_LEAVES)
    trees = bootstrap(train, limits, affordable(train, BUDGET, *TREES), settings[SEED])
    first, *others = trees
    usual, *said = answers(trees, test.X)[0]

    planes = {
        "first": _plane("Tree 1", train, [first], hold=len(others)),
        "other": _plane("Another tree, on another sample", train, others),
    }
    notes = [
        *footnotes.on_features(data, train),
        *footnotes.on_plane(planes["first"], train),
    ]
    if len(trees) < TREES[1]:
        notes.append(f"Trees on this table are slow to grow, so there are only {len(trees)}.")
    if max(tree.n_leaves for tree in trees) == setup.MOST_LEAVES:
        notes.append(f"These trees stop at {setup.MOST_LEAVES} leaves.")
    return Scene(
        guide="Each tree grows on its own bootstrap sample of the same rows. Step through them.",
        slider=Slider("Tree", [str(n) for n in range(2, len(trees) + 1)]),
        captions=[
            (
                _disagreement(n, test, distance(test, usual, its)),
                f"Tree 1 begins with {text.root(first)}, and tree {n} with {text.root(tree)}. "
                "Such change is variance, which the Forest lesson tames with a vote.",
            )
            for n, (tree, its) in enumerate(zip(others, said, strict=True), 2)
        ],
        panels={name: plane.chart for name, plane in planes.items()}
        | {"roots": _roots(train, trees)},
        grid='"first other" 3fr "roots roots" 1fr / 1fr 1fr',
        footnotes=notes,
    )


def _disagreement(n: int, test: Table, apart: float) -> str:
    if test.classes is None:
        return f"Trees 1 and {n} differ by {number(apart)} on the average test row."
    return f"Trees 1 and {n} disagree on {percent(apart)} of the test rows."


def _plane(title: str, table: Table, trees: Sequence[Tree], hold: int = 1) -> Plane:
    plane = Plane(title, table)
    growths = (Growth.still(tree, plane.paint, k, hold) for k, tree in enumerate(trees))
    plane.shade(*growths, plain=True)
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
        # The first two trees are both there at notch 0.
        changes = [0, *(max(k - 1, 0) for k, r in enumerate(rows) if r == row), len(trees)]
        bars += [(row, n, str(n), on) for n, on in enumerate(pairwise(changes))]
    return ranking("How often each root split came up", names, max(Counter(rows).values()), bars)


LESSON = Lesson("Instability", "moons", scene, AXES, (*GROWING, *setup.DRAWING))
