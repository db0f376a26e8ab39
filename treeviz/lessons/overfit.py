"""Overfit: train and test scores part as the tree deepens."""

from collections.abc import Iterator

import numpy as np

from treeviz.analysis.growth import fixed_and_broken
from treeviz.analysis.scores import depth_scores, values_by_depth
from treeviz.cart import Table
from treeviz.cart.arrays import Floats
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.curves import Curves
from treeviz.figures.diagram import diagram, drawn
from treeviz.figures.growth import Growth
from treeviz.figures.hovers import hovers
from treeviz.figures.metric import Metric
from treeviz.figures.outcomes import outcomes
from treeviz.figures.ticks import whole_ticks
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.data import has_classes
from treeviz.lessons.common.growing import GROWING
from treeviz.lessons.common.holdout import (
    HOLD_OUT,
    NO_TEST,
    held_out_plane,
    narrowed,
    paint_of,
)
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.options import Switch
from treeviz.lessons.common.settings import Control, Settings
from treeviz.lessons.reshuffles import Spread
from treeviz.player import Chart, Notes, Scene, Slider

OPENING_DEPTH = 4
THIN = 2  # rows; a leaf that rests on no more is flagged

GUIDE = "Drag the depth. Overfitting is when the training score rises and the test score does not."
SPREAD_GUIDE = "Drag the depth. Do not choose by the test curve: its peak is partly luck."


class Outcomes(Switch):
    def controls(self, data: Dataset, settings: Settings) -> list[Control]:
        label = self.label if has_classes(data, settings) else "Predicted against actual"
        return [Control(self.name, label, "switch", settings[self])]


OUTCOMES = Outcomes("outcomes", "matrix", "Confusion matrix", False)
SPREAD = Switch("spread", "spread", "Many reshuffles", False)


def scene(data: Dataset, settings: Settings) -> Scene:
    tree, train, test = narrowed(data, settings)
    spread = Spread.of(data.table, train, settings) if settings[SPREAD] else None
    deepest = max(tree.depth, spread.deepest if spread else 0)
    growth = Growth.by_depth(tree, paint_of(data), deepest)
    scores = [depth_scores(tree, rows, deepest) for rows in (train, test) if len(rows)]

    label = "depth" if data.tree else "max_depth"  # a fit to that depth could break ties otherwise
    panels: dict[str, Chart | Notes] = {"curves": _curves(label, growth, train, scores, spread)}
    notes = [
        f"{text.count(len(train), 'training row')}, {text.count(len(test), 'test row')}.",
        "The dashed line is the baseline.",
        *footnotes.on_trained(data, growth),
    ]
    if data.tree:
        notes.append("Each depth is your tree cut short: nothing is fitted again.")
    if spread:
        panels["wins"] = spread.chart(label, growth.stages)
        notes.append(spread.footnote)
    if flat := len(train.features) <= 2 and not spread:
        plane = held_out_plane(data, train, test, growth)
        panels["plane"] = plane.chart
        notes += footnotes.on_plane(plane, train, test, growth=growth)
    if not (spread and settings[OUTCOMES]):  # beside the reshuffles there is room for one picture
        thin = set() if spread else set(np.flatnonzero(tree.rows <= THIN).tolist())
        panels["tree"] = diagram("The tree", growth, flagged=thin, legend=not flat)
    if settings[OUTCOMES]:
        reached = values_by_depth(tree, test.X, deepest)
        panels["outcomes"] = outcomes(test, (tree.value[nodes] for nodes in reached))
    if spread:
        captions = spread.captions(growth, Metric.of(train), scores[-1])
    else:
        captions = _captions(growth, train, test, scores)

    tips, chains = hovers(growth)
    return Scene(
        guide=SPREAD_GUIDE if spread else GUIDE if len(test) else NO_TEST,
        slider=Slider(
            label, [str(d) for d in range(growth.stages)], min(OPENING_DEPTH, tree.depth)
        ),
        captions=list(captions),
        panels=panels,
        grid=_grid(flat, settings[OUTCOMES], bool(spread)),
        footnotes=notes,
        tips=tips,
        chains=chains,
    )


def _grid(plane: bool, outcomes: bool, wins: bool) -> str:
    if wins:
        beside = "outcomes" if outcomes else "tree"
        return f'"curves {beside}" 4fr "wins {beside}" 3fr / 1fr 1fr'
    rest, widths = ("plane tree", "5fr 5fr 6fr") if plane else ("tree", "6fr 11fr")
    return f'"curves {rest}" 3fr "{"outcomes" if outcomes else "curves"} {rest}" 2fr / {widths}'


def _curves(
    label: str, growth: Growth, table: Table, scores: list[Floats], spread: Spread | None
) -> Chart:
    """`scores` are those of the training rows and, if there are any, of the test rows."""
    metric, train, test = Metric.of(table), scores[0], scores[-1]
    bands = [band[:, : growth.stages] for band in spread.shuffles.bands] if spread else []
    curves = Curves(
        f"{'Train and test' if scores[1:] else 'Training'} {metric.name}",
        label,
        whole_ticks(0, growth.stages - 1),
        metric,
        [train, test, *bands],
        floor=0.14,
    )
    if spread:
        curves.band(bands[0], "haze")
        curves.band(bands[1], "veil")
    curves.baseline(f"always {drawn(growth).predictions[0]}", test[0])
    curves.cursor()
    if scores[1:]:
        curves.gap(train, test)
    for name, each, side in zip(("train", "test"), scores, (1, -1), strict=False):
        curves.series(name, each, side)
    return curves.chart


def _captions(
    growth: Growth, train: Table, test: Table, scores: list[Floats]
) -> Iterator[tuple[str, str]]:
    metric, shown = Metric.of(train), drawn(growth)
    for depth, story in enumerate(_levels(growth, train, test)):
        head = f"Depth {depth}, {text.count(growth.leaves[depth], 'leaf', 'leaves')}."
        seen, unseen = scores[0][depth], scores[-1][depth]
        told = f"Training {metric.name} {metric.tell(seen, len(train))}"
        if len(test):
            gap = f"{metric.gap(seen, unseen)}{metric.unit}"
            told += f", test {metric.tell(unseen, len(test))}: a gap of {gap}"
        yield head, f"{told}. {story} {_thin_leaves(growth, shown, depth)}".strip()


def _levels(growth: Growth, train: Table, test: Table) -> Iterator[str]:
    """What each level of the tree does to the rows."""
    yield f"A single leaf is the baseline: it always predicts {drawn(growth).predictions[0]}."
    fixed, broke = ("improved", "worsened") if train.classes is None else ("fixed", "broke")
    seen, unseen = (
        fixed_and_broken(growth.tree, rows, growth.opens, growth.stages) for rows in (train, test)
    )
    for a, b, c, d in list(zip(*seen, *unseen, strict=True))[1:]:
        tested = f"; it {fixed} {text.count(c, 'test row')} and {broke} {d:,}" if len(test) else ""
        yield f"This level {fixed} {text.count(a, 'training row')} and {broke} {b:,}{tested}."


def _thin_leaves(growth: Growth, shown: Growth, depth: int) -> str:
    thin = growth.is_leaf(depth) & (growth.tree.rows <= THIN)
    there, yellow = int(thin.sum()), int(thin[shown.nodes].sum())
    rest = f"{text.count(there, 'leaf rests', 'leaves rest')} on one or two rows"
    if there == yellow:
        return f"In yellow, {rest}." if there else ""
    room = f"{yellow:,} of them, in yellow" if yellow else "none of them"
    return f"{rest}; the diagram has room for {room}."


LESSON = Lesson(
    "Overfit",
    "pima",
    scene,
    shown=(OUTCOMES, SPREAD),
    folded=(*HOLD_OUT, *GROWING),
)
