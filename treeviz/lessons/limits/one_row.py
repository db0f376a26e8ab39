"""Leave out one training row, and the tree can change from the root down."""

from dataclasses import replace

import numpy as np

from treeviz.analysis.forest import leave_one_out
from treeviz.analysis.scores import score
from treeviz.cart import Table, Tree, fit
from treeviz.datasets import Dataset
from treeviz.figures import text, theme
from treeviz.figures.curves import Metric
from treeviz.figures.diagram import diagram, hovers
from treeviz.figures.growth import Growth
from treeviz.figures.plane import Plane, sample
from treeviz.lessons.common.axes import (
    AXES,
)
from treeviz.lessons.common.growing import (
    GROWING,
    MAX_DEPTH,
    limits_for,
)
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import LessonError, Settings
from treeviz.lessons.limits import setup
from treeviz.player import Scene, Slider, mark

SHOWN = 15
ROW_BUDGET = 300_000  # rows in all the trial trees together


def scene(data: Dataset, settings: Settings) -> Scene:
    train, test = setup.draws(data, settings)
    if len(train) < 2:
        raise LessonError("Leaving a row out needs two training rows. Lower the test share.")
    limits, metric = limits_for(train, settings, setup.MOST_LEAVES), Metric.of(train)
    whole = fit(train, limits)
    tried = sample(len(train), max(ROW_BUDGET // len(train), SHOWN))
    others = leave_one_out(train, limits, tried)

    usual = whole.values_of(test.X)
    said = [tree.values_of(test.X) for tree in others]
    moved = [np.mean(abs(v - usual) if metric.regression else v != usual) for v in said]
    order = np.argsort(np.negative(moved), kind="stable")[:SHOWN].tolist()

    plane = Plane("The rows and the cuts", train)
    trees = [whole, *(others[i] for i in order)]
    growths = [Growth.still(t, plane.paint, k, name=f"t{k}n") for k, t in enumerate(trees)]
    plane.shade(*growths)
    plane.points(train, size=7)
    places = plane.place(train)
    ring = theme.dots("clear", 24, name="left out", rim=("newest", 4))
    left_out = enumerate((places[row] for row in tried[order].tolist()), 1)
    plane.chart.draw(ring, (mark(x, y, (k, k + 1)) for k, (x, y) in left_out))

    captions = [
        (
            f"All {len(train):,} training rows.",
            f"Test {metric.name} {metric.tell(score(test, usual), len(test))}. Of {len(tried):,} "
            f"rows left out in turn, {np.count_nonzero(moved):,} change the test predictions.",
        )
    ]
    for rank, i in enumerate(order, 1):
        change = (
            f"Test predictions move by {text.number(moved[i])} on average"
            if metric.regression
            else f"{text.percent(moved[i])} of the test predictions change"
        )
        captions.append(
            (
                f"Without the row at {_where(train, tried[i])}.",
                f"Number {rank} by influence. {change}; test {metric.name} "
                f"{metric.show(score(test, said[i]))}. {_root(whole, others[i])}",
            )
        )
    tips, chains = hovers(*growths)
    return Scene(
        guide=(
            "Leave out a single training row, the most influential first, "
            "and watch the tree change."
        ),
        slider=Slider("Row left out", ["none", *(f"#{k}" for k in range(1, len(trees)))]),
        captions=captions,
        panels={"plane": plane.chart, "tree": diagram("The tree", *growths)},
        grid='"plane tree" 1fr / 2fr 3fr',
        footnotes=[
            *setup.small_tree_notes(data, settings, train),
            *[f"Only a sample of {len(tried)} rows was tried."] * (len(tried) < len(train)),
        ],
        tips=tips,
        chains=chains,
    )


def _where(table: Table, row: int) -> str:
    pairs = zip(table.features, table.X[row], strict=True)
    return ", ".join(f"{feature.label} {text.value(feature, value)}" for feature, value in pairs)


def _root(whole: Tree, other: Tree) -> str:
    before, after = (text.root(tree) for tree in (whole, other))
    return (
        "The root split stays." if before == after else f"The root goes from {before} to {after}."
    )


LESSON = Lesson(
    "One row", "circles", scene, (*AXES, replace(MAX_DEPTH, default=3)), (*GROWING, *setup.DRAWING)
)
