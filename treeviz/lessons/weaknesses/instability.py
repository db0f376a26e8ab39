"""Trees on bootstrap samples disagree; their vote is steadier than any of them."""

import math
from collections import Counter
from collections.abc import Sequence

from treeviz.analysis.forest import answers, bootstrap, disagreement, vote_scores, votes
from treeviz.cart import Table, Tree
from treeviz.cart.arrays import Array, Floats
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.bars import ranking
from treeviz.figures.curves import Curves
from treeviz.figures.growth import Growth
from treeviz.figures.metric import Metric
from treeviz.figures.numbers import number, percent
from treeviz.figures.plane import Plane
from treeviz.figures.regions import Axis
from treeviz.figures.shading import Shading
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.axes import AXES
from treeviz.lessons.common.data import SEED
from treeviz.lessons.common.growing import GROWING, affordable, limits_for
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Settings
from treeviz.lessons.weaknesses import setup
from treeviz.player import Chart, Notes, Scene, Slider

TREES = 20, 100  # fewest and most
BUDGET = 30_000_000  # cells in all the trees together
SHOWN = 4
CELLS = 48  # along each side of the grid on which the vote is drawn
ROOTS = 4  # the commonest root splits that get a bar


def scene(data: Dataset, settings: Settings) -> Scene:
    train, test = setup.draws(data, settings)
    metric = Metric.of(train)
    limits = limits_for(train, settings, setup.MOST_LEAVES)
    trees = bootstrap(train, limits, affordable(train, BUDGET, *TREES), settings[SEED])
    plane = Plane("The vote of the trees", train)
    grid = Shading(plane, CELLS * (4 if plane.flat else 1))
    said, on_grid = answers(trees, test.X, grid.X)
    together, alone = vote_scores(test, said)

    grid.shade(list(votes(train, on_grid)))
    plane.points(train, size=6)
    panels: dict[str, Chart | Notes] = {"vote": plane.chart}
    panels |= {f"small{slot}": _small_plane(train, trees, slot) for slot in range(SHOWN)}
    panels |= {"score": _scores(metric, together, alone), "roots": _roots(train, trees)}

    captions = [
        (
            f"{text.count(n, 'tree votes', 'trees vote')}.",
            f"Test {metric.name} of the vote {metric.tell(score, len(test))}; of one tree, "
            f"{metric.show(alone)} on average. {_disagreement(test, said, n)}",
        )
        for n, score in enumerate(together, 1)
    ]
    notes = [*footnotes.on_features(data, train), *footnotes.on_plane(plane, train)]
    if len(trees) < TREES[1]:
        notes.append(f"Trees on this table are slow to grow, so there are only {len(trees)}.")
    if max(tree.n_leaves for tree in trees) == setup.MOST_LEAVES:
        notes.append(f"These trees stop at {setup.MOST_LEAVES} leaves.")
    return Scene(
        guide=(
            "Each tree grows on its own bootstrap sample. Add trees, and watch their vote settle."
        ),
        slider=Slider("Trees", [str(n) for n in range(1, len(trees) + 1)]),
        captions=captions,
        panels=panels,
        grid='"small0 small1 small2 small3" 1fr "vote vote score roots" 2fr / 1fr 1fr 1fr 1fr',
        footnotes=notes,
    )


def _scores(metric: Metric, together: Floats, alone: float) -> Chart:
    counts = 1, *(len(together) * quarters // 4 for quarters in (1, 2, 3, 4))
    ticks: dict[float, str] = {n - 1: str(n) for n in counts}
    curves = Curves(f"Test {metric.name}", "trees", ticks, metric, [together, alone])
    curves.baseline("one tree, on average", alone)
    curves.cursor()
    curves.series("vote", together, side=1, kind="test")
    return curves.chart


def _disagreement(test: Table, said: Array, voting: int) -> str:
    apart = disagreement(test, said[: max(voting, SHOWN)][-SHOWN:])
    if test.classes is None:
        return f"For the average test row, the four trees shown span {number(apart)}."
    return f"The four trees shown disagree on {percent(apart)} of the test rows."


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
        bars += [(row, n, str(n), (changes[n], changes[n + 1])) for n in range(len(changes) - 1)]
    return ranking("How often each root split came up", names, max(Counter(rows).values()), bars)


LESSON = Lesson("Instability", "moons", scene, AXES, (*GROWING, *setup.DRAWING))
