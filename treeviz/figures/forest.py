"""The pictures of a forest, with a notch for each tree that joins it."""

import numpy as np

from treeviz.analysis.forest import Forest, answers, votes
from treeviz.cart import Table
from treeviz.cart.arrays import Floats, Ints
from treeviz.figures import theme
from treeviz.figures.curves import Curves
from treeviz.figures.growth import Growth
from treeviz.figures.metric import Metric
from treeviz.figures.plane import Plane, sample
from treeviz.figures.shading import Shading
from treeviz.figures.ticks import whole_ticks
from treeviz.player import Chart, mark

CELLS = 48
MOST_POINTS = 400
TIMES = {"once": 6, "twice": 9, "more": 12}


def newest_on_plane(forest: Forest, train: Table) -> Plane:
    plane = Plane("The newest tree, on its bootstrap sample", train)
    plane.shade(*(Growth.still(t, plane.paint, k) for k, t in enumerate(forest.trees)), plain=True)
    rows = plane.rows(train)
    rows = rows[sample(len(rows), MOST_POINTS)]
    x, y = np.array(plane.place(train.take(rows))).T
    _sample(plane.chart, plane.paint, x, y, train.y[rows], forest.drawn[:, rows])
    return plane


def _sample(
    chart: Chart, paint: theme.Paint, x: Floats, y: Floats, target: Floats, drawn: Ints
) -> None:
    groups, times = paint.group(target), drawn.clip(0, len(TIMES))
    for group in np.unique(groups).tolist():
        color, symbol, own = paint.colors[group], paint.symbol(group), groups == group
        hollow = theme.dots("paper", 5, symbol, rim=(color, 1))
        chart.draw(hollow, [mark(x[own].tolist(), y[own].tolist())])
        for count, size in enumerate(TIMES.values(), 1):
            chosen = enumerate(own & (times == count))
            points = (mark(x[c].tolist(), y[c].tolist(), (k, k + 1)) for k, c in chosen if c.any())
            chart.draw(theme.dots(color, size, symbol), points)
    chart.layout["legend"]["itemsizing"] = "trace"
    chart.draw(theme.dots("paper", 5, name="left out", rim=("muted", 1)), [mark(None, None)])
    for name, size in TIMES.items():
        chart.draw(theme.dots("muted", size, name=name), [mark(None, None)])


def vote_on_plane(forest: Forest, train: Table) -> Plane:
    plane = Plane("The vote", train)
    grid = Shading(plane, CELLS * (4 if plane.flat else 1))
    winners, shares = zip(*votes(train, answers(forest.trees, grid.X)[0]), strict=True)
    if train.classes is None:
        grid.shade(winners)
    else:
        grid.shade_votes(winners, shares)
    plane.points(train, size=5)
    return plane


def scores(forest: Forest, metric: Metric, one: float) -> Chart:
    ticks = {n - 1: label for n, label in whole_ticks(1, len(forest)).items()}
    bag = np.nan_to_num(forest.out_of_bag)
    curves = Curves(f"The forest's {metric.name}", "trees", ticks, metric, [forest.test, bag, one])
    curves.baseline("one tree, test", one)
    curves.cursor()
    curves.series("out-of-bag", bag, -1, "cross-validation")
    curves.series("test", forest.test, 1)
    return curves.chart
