"""A tree against a straight line, which fails on XOR and wins on a diagonal."""

from dataclasses import replace

import numpy as np

from treeviz.analysis.linear import linear_model
from treeviz.analysis.scores import depth_scores, score
from treeviz.cart import Split, Table, fit
from treeviz.cart.arrays import Floats
from treeviz.datasets import Dataset
from treeviz.figures import text, theme
from treeviz.figures.curves import Curves, Metric, whole_ticks
from treeviz.figures.diagram import hovers
from treeviz.figures.grid import Grid
from treeviz.figures.growth import Growth
from treeviz.figures.plane import Plane
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.axes import (
    AXES,
)
from treeviz.lessons.common.data import DATA
from treeviz.lessons.common.growing import (
    GROWING,
    limits_for,
)
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Settings
from treeviz.lessons.limits import setup
from treeviz.player import Scene, Slider, mark

CELLS = 240


def scene(data: Dataset, settings: Settings) -> Scene:
    train, test = setup.draws(data, settings)
    metric = Metric.of(train)
    tree = fit(train, limits_for(train, settings))
    seen, unseen = depth_scores(tree, train), depth_scores(tree, test)
    rival = "linear regression" if metric.regression else "logistic regression"

    straight, boxes = Plane(rival.capitalize(), train), Plane("The greedy tree", train)
    predict, grid = linear_model(train), Grid(straight, CELLS)
    grid.shade([predict(grid.X)])
    line_seen, line_unseen = (score(rows, predict(rows.X)) for rows in (train, test))
    growth = Growth.by_depth(tree, boxes.paint, tree.depth)
    boxes.shade(growth, newest=True)
    for plane in straight, boxes:
        plane.points(train, size=6)
        if settings[DATA] == "diagonal" and not plane.flat:
            plane.chart.draw(theme.line("ink", 2, "dash", "true line"), [mark([0, 1], [0, 1])])

    ticks = whole_ticks(0, tree.depth)
    curves = Curves(
        f"The tree's {metric.name}", "max_depth", ticks, metric, [seen, unseen, line_unseen]
    )
    curves.level(f"{rival}, test", line_unseen)
    curves.cursor()
    curves.series("train", seen, side=1)
    curves.series("test", unseen, side=-1)

    line = f"A {rival} gets {metric.tell(line_seen, len(train))}, test {metric.show(line_unseen)}."
    moral = _by_hand(train, settings, seen) if settings[DATA] == "xor" and not boxes.flat else ""
    captions = [
        (
            f"Depth {depth}, {text.count(growth.leaves[depth], 'leaf', 'leaves')}.",
            f"Training {metric.name} {metric.tell(seen[depth], len(train))}, "
            f"test {metric.show(unseen[depth])}. {line} {moral}".strip(),
        )
        for depth in range(growth.stages)
    ]
    guides = {
        "xor": (
            "A line cannot divide XOR, and no first cut helps, "
            "so a greedy tree finds it only by luck."
        ),
        "diagonal": (
            "Each split is parallel to an axis, so a tree can only build a staircase along a slope."
        ),
    }
    return Scene(
        guide=guides.get(settings[DATA], "A straight line against a tree's boxes: drag the depth."),
        slider=Slider(
            "max_depth", [str(depth) for depth in range(growth.stages)], min(2, tree.depth)
        ),
        captions=captions,
        panels={"line": straight.chart, "plane": boxes.chart, "curves": curves.chart},
        grid='"line plane curves" 1fr / 1fr 1fr 1fr',
        footnotes=[*footnotes.on_features(data, train), *footnotes.on_size(growth, train)],
        tips=hovers(growth)[0],
    )


def _by_hand(table: Table, settings: Settings, greedy: Floats) -> str:
    """What cuts along both axes achieve, and how deep the greedy tree must go to match them."""
    cuts = [(node, Split(min(node, 1), 0.0, None, True)) for node in range(3)]
    if len(np.unique(table.X > 0, axis=0)) < 4:
        return ""
    tree = fit(table, limits_for(table, settings, len(cuts) + 1), cuts)
    best = depth_scores(tree, table)[-1]
    level = np.flatnonzero(greedy >= best)
    needs = f"needs depth {level[0]} for that" if len(level) else "never gets there"
    return (
        f"Cuts along both axes get {Metric.of(table).tell(best, len(table))} at depth 2; "
        f"the greedy tree {needs}."
    )


XOR = Lesson("XOR", "xor", scene, AXES, (*GROWING, *setup.DRAWING))
DIAGONAL = replace(XOR, title="Diagonal", data="diagonal")
