"""A tree against a straight line, which fails on XOR and wins on a diagonal."""

from dataclasses import replace
from functools import partial

import numpy as np

from treeviz.analysis.linear import linear_model
from treeviz.analysis.scores import depth_scores, score
from treeviz.cart import Limits, Split, Table, fit
from treeviz.cart.arrays import Floats
from treeviz.datasets import Dataset
from treeviz.figures import text, theme
from treeviz.figures.curves import Curves
from treeviz.figures.growth import Growth
from treeviz.figures.hovers import hovers
from treeviz.figures.metric import Metric
from treeviz.figures.plane import Plane
from treeviz.figures.shading import Shading
from treeviz.figures.ticks import whole_ticks
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.axes import AXES
from treeviz.lessons.common.data import DATA
from treeviz.lessons.common.growing import GROWING, limits_for
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Settings
from treeviz.lessons.weaknesses import setup
from treeviz.player import Chart, Scene, Slider, mark

CELLS = 240
GUIDES = {  # each is true of its own data alone
    "xor": (
        "A line cannot divide XOR, and no first cut helps much, "
        "so a greedy tree finds it only by luck."
    ),
    "diagonal": (
        "Each split is parallel to an axis, so a tree can only build a staircase along a slope."
    ),
    "": "On this data, a linear model against a tree's boxes: drag the depth.",
}


def scene(own: str, data: Dataset, settings: Settings) -> Scene:
    """The demonstration that opens on the data named `own`."""
    train, test = setup.train_and_test(data, settings)
    limits, metric = limits_for(train, settings), Metric.of(train)
    tree, predict = fit(train, limits), linear_model(train)
    seen, unseen = depth_scores(tree, None), depth_scores(tree, test)
    line_seen, line_unseen = (score(rows, predict(rows.X)) for rows in (train, test))
    rival = "linear regression" if metric.regression else "logistic regression"

    straight, boxes = Plane(rival.capitalize(), train), Plane("The greedy tree", train)
    story = own if settings[DATA] == own and not boxes.one_feature else ""
    grid = Shading(straight, CELLS)
    grid.shade([predict(grid.X)])
    growth = Growth.by_depth(tree, boxes.paint, tree.depth)
    boxes.shade(growth, newest=True)
    for plane in straight, boxes:
        plane.points(train, size=6)
        if story == "diagonal":
            plane.chart.draw(theme.line("ink", 2, "dash", "true line"), [mark([0, 1], [0, 1])])

    line = f"A {rival} gets {metric.tell(line_seen, len(train))}, test {metric.show(line_unseen)}."
    moral = _by_hand(train, limits, seen) if story == "xor" else ""
    captions = [
        (
            f"Depth {depth}, {text.count(growth.leaves[depth], 'leaf', 'leaves')}.",
            f"Training {metric.name} {metric.tell(seen[depth], len(train))}, "
            f"test {metric.show(unseen[depth])}. {line} {moral}".strip(),
        )
        for depth in range(growth.stages)
    ]
    curves = _curves(metric, seen, unseen, f"{rival}, test", line_unseen)
    return Scene(
        guide=GUIDES[story],
        slider=Slider(
            "max_depth", [str(depth) for depth in range(growth.stages)], min(2, tree.depth)
        ),
        captions=captions,
        panels={"line": straight.chart, "plane": boxes.chart, "curves": curves},
        grid='"line plane curves" 1fr / 1fr 1fr 1fr',
        footnotes=[
            *footnotes.on_features(data, train),
            *footnotes.on_depth(growth),
            *footnotes.on_plane(boxes, train, growth=growth),
        ],
        tips=hovers(growth)[0],
    )


def _curves(metric: Metric, seen: Floats, unseen: Floats, rival: str, score: float) -> Chart:
    ticks = whole_ticks(0, len(seen) - 1)
    curves = Curves(f"The tree's {metric.name}", "max_depth", ticks, metric, [seen, unseen, score])
    curves.baseline(rival, score)
    curves.cursor()
    curves.series("train", seen, side=1)
    curves.series("test", unseen, side=-1)
    return curves.chart


def _by_hand(table: Table, limits: Limits, greedy: Floats) -> str:
    """What cuts along both axes achieve, if the limits allow them, and the greedy tree's answer."""
    quarters = np.unique(table.X > 0, axis=0, return_counts=True)[1]
    if len(quarters) < 4 or quarters.min() < limits.min_samples_leaf:
        return ""
    cuts = [(node, Split(min(node, 1), 0.0, None, True)) for node in range(3)]
    tree = fit(table, replace(limits, max_leaf_nodes=len(cuts) + 1), cuts)
    if tree.rows[tree.split_nodes].min() < limits.min_samples_split:
        return ""
    best = depth_scores(tree, None)[-1]
    enough = np.flatnonzero(greedy >= best)
    needs = f"needs depth {enough[0]} for that" if len(enough) else "never gets there"
    return (
        f"Cuts along both axes get {Metric.of(table).tell(best, len(table))} at depth 2; "
        f"the greedy tree {needs}."
    )


XOR = Lesson("XOR", "xor", partial(scene, "xor"), AXES, (*GROWING, *setup.TEST_OPTIONS))
DIAGONAL = replace(XOR, title="Diagonal", data="diagonal", scene=partial(scene, "diagonal"))
