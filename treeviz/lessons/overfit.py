"""Overfit: train and test scores part as the tree deepens."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from treeviz.analysis.folds import cross_validate_depths, reshuffled_depths
from treeviz.analysis.scores import depth_scores, values_by_depth
from treeviz.cart import Table, Tree
from treeviz.cart.arrays import Floats, Ints
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.curves import Curves, Metric, whole_ticks
from treeviz.figures.diagram import diagram, hovers
from treeviz.figures.growth import Growth
from treeviz.figures.outcomes import outcomes
from treeviz.figures.theme import Paint
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.data import SEED, has_classes
from treeviz.lessons.common.growing import (
    GROWING,
    limits_for,
)
from treeviz.lessons.common.holdout import HOLD_OUT, TEST_SHARE, held_out_plane, trained
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.options import Switch
from treeviz.lessons.common.settings import Control, Settings
from treeviz.player import Chart, Notes, Scene, Slider

OPENING_DEPTH = 4
THIN = 2  # rows; a leaf that rests on no more is flagged
SHUFFLES = (5, 100)  # fewest and most
SHUFFLE_CELLS = 3_000_000  # rows × features × shuffles that take a second or so


class Outcomes(Switch):
    def controls(self, data: Dataset, settings: Settings) -> list[Control]:
        label = self.label if has_classes(data, settings) else "Predicted against actual"
        return [Control(self.name, label, "switch", settings[self])]


OUTCOMES = Outcomes("outcomes", "matrix", "Confusion matrix", False)
SPREAD = Switch("spread", "spread", "Many reshuffles", False)


@dataclass(frozen=True)
class Spread:
    """The same experiment on other shuffles. Scores are (shuffles, depths)."""

    train: Floats
    test: Floats
    checked: Floats | None  # cross-validated on this shuffle's training rows, by depth

    @property
    def wins(self) -> Ints:
        return np.bincount(self.test.argmax(axis=1), minlength=self.test.shape[1])


def scene(data: Dataset, settings: Settings) -> Scene:
    tree, train, test = trained(data, settings)
    growth = Growth.by_depth(tree, Paint.of(data.table), tree.depth)
    scores = depth_scores(tree, train), depth_scores(tree, test)
    spread = _spread(data.table, train, tree.depth, settings) if settings[SPREAD] else None
    thin = np.flatnonzero(tree.rows <= THIN)

    panels: dict[str, Chart | Notes] = {"curves": _curves(tree, train, *scores, spread)}
    if flat := len(train.features) <= 2:
        panels["plane"] = held_out_plane(data, train, test, growth)
    panels["tree"] = diagram("The tree", growth, flagged=set(thin.tolist()), legend=not flat)
    if settings[OUTCOMES]:
        panels["outcomes"] = outcomes(
            test, (tree.value[at] for at in values_by_depth(tree, test.X))
        )

    tips, chains = hovers(growth)
    return Scene(
        guide=(
            "Drag the depth. Overfitting is when the training score "
            "rises and the test score does not."
        ),
        slider=Slider(
            "max_depth", [str(d) for d in range(growth.stages)], min(OPENING_DEPTH, tree.depth)
        ),
        captions=list(_captions(growth, train, test, scores, spread, thin)),
        panels=panels,
        grid=_grid(flat, settings[OUTCOMES]),
        footnotes=[
            f"{len(train):,} training rows, {len(test):,} test rows. "
            "The dashed line is the baseline.",
            *(
                [
                    f"Bands hold the middle 80% of {len(spread.test)} shuffles; "
                    "a tie is won by the shallowest depth."
                ]
                if spread
                else []
            ),
            *footnotes.on_size(growth, train if flat else None),
        ],
        tips=tips,
        chains=chains,
    )


def _grid(plane: bool, outcomes: bool) -> str:
    rest, widths = ("plane tree", "5fr 5fr 6fr") if plane else ("tree", "6fr 11fr")
    return f'"curves {rest}" 3fr "{"outcomes" if outcomes else "curves"} {rest}" 2fr / {widths}'


def _spread(table: Table, train: Table, deepest: int, settings: Settings) -> Spread:
    limits = limits_for(table, settings)
    shuffles = int(np.clip(SHUFFLE_CELLS // table.X.size, *SHUFFLES))
    seeds = range(settings[SEED] + 1, settings[SEED] + 1 + shuffles)
    checked = None
    if len(train) > 1:
        checked = cross_validate_depths(train, limits, deepest, seed=settings[SEED]).mean(axis=0)
    return Spread(*reshuffled_depths(table, limits, deepest, settings[TEST_SHARE], seeds), checked)


def _curves(tree: Tree, table: Table, train: Floats, test: Floats, spread: Spread | None) -> Chart:
    metric = Metric.of(table)
    bands = (
        [np.quantile(s, [0.1, 0.9], axis=0) for s in (spread.train, spread.test)] if spread else []
    )
    curves = Curves(
        f"Train and test {metric.name}",
        "max_depth",
        whole_ticks(0, tree.depth),
        metric,
        [train, test, *bands],
        floor=0.45 if spread else 0.14,
    )
    if spread:
        curves.band(bands[0], "haze")
        curves.band(bands[1], "veil")
        curves.wins("shuffles won", spread.wins, height=0.17)
    curves.level(f"always {text.prediction(tree, 0)}", test[0])
    curves.cursor()
    if spread and spread.checked is not None:
        best = int(spread.checked.argmax())
        curves.flag("cross-validation", best, test[best], "star")
    curves.gap(train, test)
    curves.series("train", train, side=1)
    curves.series("test", test, side=-1)
    return curves.chart


def _changes(tree: Tree, table: Table) -> Iterator[tuple[int, int]]:
    """For each level, the rows whose prediction it made better, and those it made worse."""
    said = (tree.value[nodes] for nodes in values_by_depth(tree, table.X))
    errors = (abs(v - table.y) if table.classes is None else v != table.y for v in said)
    for before, after in pairwise(errors):
        yield int((after < before).sum()), int((after > before).sum())


def _captions(
    growth: Growth,
    train: Table,
    test: Table,
    scores: tuple[Floats, Floats],
    spread: Spread | None,
    thin: Ints,
) -> Iterator[tuple[str, str]]:
    tree, metric = growth.tree, Metric.of(train)
    fixed, broke = ("improved", "worsened") if metric.regression else ("fixed", "broke")
    bought = [f"A single leaf is the baseline: it always predicts {text.prediction(tree, 0)}."] + [
        f"This level {fixed} {text.count(a, 'training row')} and {broke} {b:,}; "
        f"it {fixed} {text.count(c, 'test row')} and {broke} {d:,}."
        for (a, b), (c, d) in zip(_changes(tree, train), _changes(tree, test), strict=True)
    ]
    for depth, (seen, unseen) in enumerate(zip(*scores, strict=True)):
        parts = [
            f"Training {metric.name} {metric.tell(seen, len(train))}, "
            f"test {metric.tell(unseen, len(test))}: a gap of {metric.gap(seen, unseen)}.",
            bought[depth],
        ]
        if few := int(np.sum((growth.born[thin] <= depth) & (depth < growth.opens[thin]))):
            parts.append(
                f"In yellow, {text.count(few, 'leaf rests', 'leaves rest')} on one or two rows."
            )
        if spread:
            parts.append(f"This depth won {spread.wins[depth]} of {len(spread.test)} reshuffles.")
            parts.append("Do not choose by the test curve: its peak is partly luck.")
        if spread and spread.checked is not None:
            parts.append(
                "On the training rows alone, cross-validation picks "
                f"depth {spread.checked.argmax()}."
            )
        yield (
            f"Depth {depth}, {text.count(growth.leaves[depth], 'leaf', 'leaves')}.",
            " ".join(parts),
        )


LESSON = Lesson(
    "Overfit",
    "pima",
    scene,
    shown=(OUTCOMES, SPREAD),
    folded=(*HOLD_OUT, *GROWING),
)
