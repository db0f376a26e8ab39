"""Trees on bootstrap samples disagree; their vote is steadier than any of them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from treeviz.analysis.forest import bootstrap
from treeviz.analysis.scores import score
from treeviz.cart import Table, Tree
from treeviz.cart.arrays import Floats
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.bars import ranking
from treeviz.figures.curves import Curves, Metric
from treeviz.figures.grid import Grid
from treeviz.figures.growth import Growth
from treeviz.figures.plane import Plane, feature_axis
from treeviz.figures.regions import Axis
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.axes import AXES
from treeviz.lessons.common.data import SEED
from treeviz.lessons.common.growing import (
    GROWING,
    limits_for,
)
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Settings
from treeviz.lessons.limits import setup
from treeviz.player import Chart, Notes, Scene, Slider

TREES = 100
SHOWN = 4
CELLS = 48  # along each side of the grid on which the vote is drawn
ROOTS = 4  # the commonest root splits that get a bar


def scene(data: Dataset, settings: Settings) -> Scene:
    train, test = setup.draws(data, settings)
    metric = Metric.of(train)
    trees = bootstrap(train, limits_for(train, settings, setup.MOST_LEAVES), TREES, settings[SEED])
    plane = Plane("The vote of the trees", train)
    grid = Grid(plane, CELLS * (4 if plane.flat else 1))
    asked = np.concatenate([test.X, grid.X])
    answers = np.array([tree.values_of(asked) for tree in trees])
    said, on_grid = np.split(answers, [len(test)], axis=1)
    alone = np.array([score(test, values) for values in said])
    together = np.array([score(test, values) for values in _votes(train, said)])
    on_show = [list(range(max(n - SHOWN, 0), max(n, SHOWN))) for n in range(1, TREES + 1)]

    grid.shade(list(_votes(train, on_grid)))
    plane.points(train, size=6)
    panels: dict[str, Chart | Notes] = {"vote": plane.chart}
    panels |= {f"small{slot}": _small_plane(train, trees, slot) for slot in range(SHOWN)}
    ticks: dict[float, str] = {n - 1: str(n) for n in (1, 25, 50, 75, 100)}
    curves = Curves(f"Test {metric.name}", "trees", ticks, metric, [together, alone.mean()])
    curves.level("one tree, on average", alone.mean())
    curves.cursor()
    curves.series("vote", together, side=1, kind="test")
    panels |= {"score": curves.chart, "roots": _roots(train, trees)}

    captions = [
        (
            f"{text.count(k + 1, 'tree votes', 'trees vote')}.",
            f"Test {metric.name} of the vote {metric.tell(together[k], len(test))}; of one tree, "
            f"{metric.show(alone.mean())} on average. {_disagreement(train, said[shown])}",
        )
        for k, shown in enumerate(on_show)
    ]
    capped = max(tree.n_leaves for tree in trees) == setup.MOST_LEAVES
    return Scene(
        guide=(
            "Each tree grows on its own bootstrap sample. Add trees, and watch their vote settle."
        ),
        slider=Slider("Trees", [str(n) for n in range(1, TREES + 1)]),
        captions=captions,
        panels=panels,
        grid='"small0 small1 small2 small3" 1fr "vote vote score roots" 2fr / 1fr 1fr 1fr 1fr',
        footnotes=[
            *footnotes.on_features(data, train),
            *[f"These trees stop at {setup.MOST_LEAVES} leaves."] * capped,
            *footnotes.on_sample(train),
        ],
    )


def _votes(table: Table, said: Floats) -> Iterator[Floats]:
    """The majority, or the mean, of the first tree, the first two, and so on."""
    if table.classes is None:
        yield from said.cumsum(axis=0) / np.arange(1, len(said) + 1)[:, None]
        return
    rows = np.arange(said.shape[1])
    tally = np.zeros((len(rows), len(table.classes)), dtype=np.int16)
    for classes in said.astype(np.intp):
        tally[rows, classes] += 1
        yield tally.argmax(axis=1)


def _disagreement(table: Table, said: Floats) -> str:
    spread = np.ptp(said, axis=0)
    if table.classes is None:
        return f"For the average test row, the four trees shown span {text.number(spread.mean())}."
    return f"The four trees shown disagree on {text.percent((spread > 0).mean())} of the test rows."


def _small_plane(table: Table, trees: Sequence[Tree], slot: int) -> Chart:
    """Every fourth tree, each shown until the next takes its place."""
    plane = Plane("A bootstrap tree", table)
    growths = []
    for k in range(slot, len(trees), SHOWN):
        first = k if k >= SHOWN else 0
        growths.append(Growth.still(trees[k], plane.paint, first, k + SHOWN - first))
        middle = (plane.across.low + plane.across.end) / 2
        plane.chart.card(
            middle, plane.up.end, [("", f"tree {k + 1}")], growths[-1].span(0, 1), line="edge"
        )
    plane.shade(*growths, plain=True)
    for side in "xaxis", "yaxis":
        plane.chart.layout[side]["visible"] = False
    plane.chart.layout["showlegend"] = False
    return plane.chart


def _root(tree: Tree, axes: Sequence[Axis]) -> str:
    """The root split in words that trees share if they cut at about the same place."""
    if not tree.step[0]:
        return "no split"
    split = tree.split(0)
    if split.threshold is None or np.isinf(split.threshold):
        sides = (text.asked(split, tree.features, left) for left in (True, False))
        return min(sides, key=lambda words: (len(words), words))
    axis = axes[split.feature]
    near = round(split.threshold, -math.floor(math.log10((axis.high - axis.low) / 8)))
    return f"{axis.title} near {text.number(near, 13)}"


def _roots(table: Table, trees: Sequence[Tree]) -> Chart:
    axes = [feature_axis(table, feature) for feature in range(len(table.features))]
    roots = [_root(tree, axes) for tree in trees]
    names = [name for name, _ in Counter(roots).most_common(ROOTS)]
    rows = [names.index(root) if root in names else len(names) for root in roots]
    names += [text.count(len(set(roots)) - ROOTS, "other")] * (len(set(roots)) > ROOTS)
    bars = []
    for row in range(len(names)):
        changes = [0, *(k for k, r in enumerate(rows) if r == row), len(trees)]
        bars += [(row, n, str(n), (changes[n], changes[n + 1])) for n in range(len(changes) - 1)]
    return ranking("How often each root split came up", names, max(Counter(rows).values()), bars)


LESSON = Lesson("Instability", "moons", scene, AXES, (*GROWING, *setup.DRAWING))
