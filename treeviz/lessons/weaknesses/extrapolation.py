"""Beyond its data, a tree goes flat."""

from dataclasses import replace

import numpy as np

from treeviz.analysis.compare import distance
from treeviz.analysis.scores import score
from treeviz.cart import Table, Tree, checkpoint, fit_many
from treeviz.cart.arrays import Floats
from treeviz.datasets import Dataset
from treeviz.figures import text, theme
from treeviz.figures.growth import Growth
from treeviz.figures.hovers import hovers
from treeviz.figures.numbers import number, percent
from treeviz.figures.plane import Plane
from treeviz.lessons.common.axes import HORIZONTAL
from treeviz.lessons.common.growing import GROWING, MAX_DEPTH, limits_for
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Settings
from treeviz.lessons.weaknesses import setup
from treeviz.lessons.weaknesses.across import Across
from treeviz.player import Scene, Slider, mark

SHARES = np.linspace(0.2, 0.95, 16)  # of the rows, from the left, that the tree may see
ACROSS = Across("numbers, dates or ordered categories", lambda feature: feature.levels is None)


def scene(data: Dataset, settings: Settings) -> Scene:
    table = data.table.select([ACROSS.column(data, settings)])
    x = table.X[:, 0]
    ends = ends_of(x)
    seen = [np.flatnonzero(x <= end) for end in ends]
    trees = fit_many(table, seen, limits_for(table, settings, setup.MOST_LEAVES))

    plane = Plane("The tree sees only the rows left of the line", table)
    growths = Growth.in_turn(trees, plane.paint)
    plane.shade(*growths)
    plane.points(table, size=7)
    lines, up = [plane.across.border(end) for end in ends], plane.up.whole[0]
    hidden = (mark([at, plane.across.end], up, (k, k + 1)) for k, at in enumerate(lines))
    plane.chart.draw(theme.area("haze", "hidden from the tree"), hidden)
    plane.chart.draw(
        theme.line("accent", 3), (mark([at, at], up, (k, k + 1)) for k, at in enumerate(lines))
    )
    plane.chart.drag = {"x": lines}

    return Scene(
        guide="Move the end of the training data. Beyond it, the last leaf gives every answer.",
        slider=Slider("Data ends at", text.roughly(table.features[0], ends), len(ends) // 2),
        captions=[_caption(table, *each) for each in zip(growths, ends, strict=True)],
        panels={"plane": plane.chart},
        grid='"plane" 1fr',
        footnotes=[
            *ACROSS.footnotes(data, settings),
            *setup.small_tree_notes(data, settings, plane, table),
        ],
        tips=hovers(*growths)[0],
    )


def ends_of(x: Floats) -> list[float]:
    """Where the training data ends, at each notch."""
    distinct = np.unique(x[~np.isnan(x)])
    return list(
        np.unique(np.nanquantile(x, SHARES, method="lower").clip(max=distinct[-2])).tolist()
    )


def _caption(table: Table, growth: Growth, end: float) -> tuple[str, str]:
    checkpoint()
    tree, feature, x = growth.tree, table.features[0], table.X[:, 0]
    seen, beyond = table.take(x <= end), table.take(x > end)
    last = int(tree.leaves_of(beyond.X[:1])[0])
    return (
        f"Trained where {text.name(feature.label)} ≤ {text.value(feature, end)}.",
        f"Beyond that the tree predicts {growth.predictions[last]}, however far you go. "
        f"On the {text.count(len(seen), 'row')} that it saw, it is {_miss(tree, seen)}; "
        f"on the {len(beyond):,} beyond, {_miss(tree, beyond)}.",
    )


def _miss(tree: Tree, table: Table) -> str:
    said = tree.values_of(table.X)
    if table.classes is None:
        return f"off by {number(distance(table, said, table.y))} on average"
    return f"right for {percent(score(table, said))}"


LESSON = Lesson(
    "Extrapolation",
    "sine",
    scene,
    (ACROSS.option(HORIZONTAL), replace(MAX_DEPTH, default=4)),
    GROWING,
)
