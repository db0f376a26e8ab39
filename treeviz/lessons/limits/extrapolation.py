"""Beyond its data, a tree goes flat."""

from dataclasses import replace

import numpy as np

from treeviz.analysis.scores import score
from treeviz.cart import Table, Tree, fit_many
from treeviz.datasets import Dataset
from treeviz.figures import text, theme
from treeviz.figures.diagram import hovers
from treeviz.figures.growth import Growth
from treeviz.figures.plane import Plane
from treeviz.lessons.common.axes import (
    HORIZONTAL,
)
from treeviz.lessons.common.growing import (
    GROWING,
    MAX_DEPTH,
    limits_for,
)
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Settings
from treeviz.lessons.limits import setup
from treeviz.player import Scene, Slider, mark

SHARES = np.linspace(0.2, 0.95, 16)  # of the rows, from the left, that the tree may see


def scene(data: Dataset, settings: Settings) -> Scene:
    table = data.table.select([setup.numeric_across(data, settings)])
    x, name = table.X[:, 0], table.features[0].label
    distinct = np.unique(x[~np.isnan(x)])
    ends = np.unique(np.nanquantile(x, SHARES, method="lower").clip(max=distinct[-2])).tolist()
    seen = [np.flatnonzero(x <= end) for end in ends]
    trees = fit_many(table, seen, limits_for(table, settings, setup.MOST_LEAVES))

    plane = Plane("The tree sees only the rows left of the line", table)
    growths = [Growth.still(tree, plane.paint, k, name=f"t{k}n") for k, tree in enumerate(trees)]
    hidden = [
        mark([end, plane.across.end], plane.up.whole[0], (k, k + 1)) for k, end in enumerate(ends)
    ]
    plane.shade(*growths)
    plane.points(table, size=7)
    plane.chart.draw(theme.area("haze", "hidden from the tree"), hidden)
    lines = (mark([end, end], plane.up.whole[0], (k, k + 1)) for k, end in enumerate(ends))
    plane.chart.draw(theme.line("accent", 3), lines)
    plane.chart.drag = {"x": ends}

    captions = []
    for end, rows, tree in zip(ends, seen, trees, strict=True):
        beyond = table.take(np.flatnonzero(x > end))
        last = int(tree.leaves_of(beyond.X[:1])[0])
        captions.append(
            (
                f"Trained where {name} ≤ {text.number(end, 15)}.",
                f"Beyond that the tree predicts {text.prediction(tree, last)}, however far you go. "
                f"On the {text.count(len(rows), 'row')} that it saw, "
                f"it is {_miss(tree, table.take(rows))}; "
                f"on the {len(beyond):,} beyond, {_miss(tree, beyond)}.",
            )
        )
    return Scene(
        guide="Move the end of the training data. Beyond it, the last leaf gives every answer.",
        slider=Slider("Data ends at", [text.number(end, 4) for end in ends], len(ends) // 2),
        captions=captions,
        panels={"plane": plane.chart},
        grid='"plane" 1fr',
        footnotes=[*setup.small_tree_notes(data, settings, table)],
        tips=hovers(*growths)[0],
    )


def _miss(tree: Tree, table: Table) -> str:
    said = tree.values_of(table.X)
    if table.classes is None:
        return f"off by {text.number(np.mean(abs(said - table.y)))} on average"
    return f"right for {text.percent(score(table, said))}"


LESSON = Lesson(
    "Extrapolation", "sine", scene, (HORIZONTAL, replace(MAX_DEPTH, default=4)), GROWING
)
