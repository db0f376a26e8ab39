"""Forest: trees on bootstrap samples vote. If their nodes also draw features, they agree less."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from treeviz.analysis.forest import Forest
from treeviz.analysis.scores import score
from treeviz.cart import Table, fit
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.forest import (
    MOST_POINTS,
    disagreement,
    rows_over_tree,
    scores,
    tree_on_plane,
    vote_on_plane,
)
from treeviz.figures.metric import Metric
from treeviz.figures.numbers import number, percent
from treeviz.figures.plane import fits_a_plane, sample
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.axes import ALL_FEATURES
from treeviz.lessons.common.data import SEED
from treeviz.lessons.common.growing import (
    CRITERION,
    GROWING,
    MANY,
    MAX_DEPTH,
    affordable,
    how_many,
    limits_for,
    row_cost,
)
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.options import Number
from treeviz.lessons.common.settings import Settings
from treeviz.lessons.weaknesses.setup import TEST_OPTIONS, train_and_test
from treeviz.player import Scene, Slider

TREES = 5, 50  # fewest and most
ENOUGH = 20  # trees: the slider opens there, and a large table gives up rows to afford them
ROWS = 500, 5000  # that it keeps, at least and at most
BUDGET = 1_500_000  # cells in all of a forest's trees together
MOST_LEAVES = 256  # where a plane draws every leaf of every tree
CLOSE = 0.95  # a tree that scores so much on its own sample is said to have little bias

BAGGING, RANDOM = "bagging", "random forest"
HEADS = {BAGGING: "Bagging with", RANDOM: "A random forest of"}
GUIDE = "Add trees. In bagging, each grows on its own bootstrap sample of the rows."
GUIDES = {  # where both kinds are shown
    BAGGING: "Add trees. Then set max_features, which turns bagging into a random forest.",
    RANDOM: "Add trees. The less they agree, the more of their mistakes can cancel.",
}

MAX_FEATURES: Number[int | None] = Number(
    "max_features", "features", "max_features", None, 1, MANY, blank="all",
    help="Each node chooses among so many features, drawn at random. That makes a random forest. "
    "Empty it for bagging.",
    applies=lambda data, settings: len(data.table.features) > 1,
)  # fmt: skip


@dataclass(frozen=True)
class Grown:
    """The forest that was asked for, and what it is seen beside."""

    train: Table
    test: Table
    rows: int  # that there were to choose those from
    forests: dict[str, Forest]  # by kind
    kind: str
    one: float  # the test score of a single tree on all the training rows
    limited: bool  # whether a setting may stop the trees early

    @property
    def forest(self) -> Forest:
        return self.forests[self.kind]


def scene(data: Dataset, settings: Settings) -> Scene:
    grown = grow(data, settings)
    forest, train = grown.forest, grown.train
    notes, placed = list(_notes(grown)), len(train)
    if fits_a_plane(train):
        vote = vote_on_plane(forest, train)
        panels = {"tree": tree_on_plane(forest, train), "vote": vote.chart}
        grid = '"tree vote scores" 1fr / 3fr 3fr 2fr'
        notes += footnotes.on_plane(vote)
        placed = len(vote.rows(train))
    else:
        pairs = disagreement(grown.forests, forest, grown.test)
        panels = {"tree": rows_over_tree(forest, train), "pairs": pairs}
        grid = '"tree pairs" 1fr "tree scores" 1fr / 1fr 1fr'
    panels["scores"] = scores(grown.forests, forest, grown.one, Metric.of(train))
    if (points := min(placed, MOST_POINTS)) < len(train):
        notes.append(f"The points are {points:,} of the training rows; the numbers use them all.")

    counts = range(1, len(forest) + 1)
    return Scene(
        guide=GUIDES[grown.kind] if RANDOM in grown.forests else GUIDE,
        slider=Slider("Trees", [str(n) for n in counts], min(ENOUGH, len(forest)) - 1),
        captions=[
            (
                f"{HEADS[grown.kind]} {text.count(n, 'tree')}.",
                f"{_scores(grown, n)} {_bias_or_variance(grown, n)}",
            )
            for n in counts
        ],
        panels=panels,
        grid=grid,
        footnotes=notes,
    )


def grow(data: Dataset, settings: Settings) -> Grown:
    whole = train_and_test(data, settings.changed({ALL_FEATURES: True}))
    most = how_many(BUDGET, ENOUGH * row_cost(whole[0]), *ROWS)
    train, test = (rows.take(sample(len(rows), most)) for rows in whole)
    limits = limits_for(train, settings, MOST_LEAVES if fits_a_plane(train) else None)

    features = len(train.features)
    asked = settings[MAX_FEATURES] or features
    kinds = {BAGGING: limits}
    if asked < features:
        kinds[RANDOM] = replace(limits, max_features=asked)
    elif not fits_a_plane(train):  # bagging is then seen beside the usual random forest
        kinds[RANDOM] = replace(limits, max_features=math.isqrt(features))
    count, seed = affordable(train, BUDGET, *TREES), settings[SEED]
    return Grown(
        train,
        test,
        rows=sum(map(len, whole)),
        forests={kind: Forest.of(train, test, its, count, seed) for kind, its in kinds.items()},
        kind=RANDOM if asked < features else BAGGING,
        one=score(test, fit(train, limits).values_of(test.X)),
        limited=limits_for(train, settings) != limits_for(train, settings.only([CRITERION])),
    )


def _scores(grown: Grown, n: int) -> str:
    metric = Metric.of(grown.test)
    test, bag = grown.forest.test[n - 1], grown.forest.out_of_bag[n - 1]
    against = f"{metric.show(grown.one)} for one tree"
    if len(grown.forests) == 1:
        against += " on all the training rows"
    else:
        other, name = (BAGGING, BAGGING) if grown.kind == RANDOM else (RANDOM, f"a {RANDOM}")
        against += f" and {metric.show(grown.forests[other].test[n - 1])} for {name}"
    also = "" if math.isnan(bag) else f"; out-of-bag {metric.show(bag)}"
    return f"Test {metric.name} {metric.show(test)}, against {against}{also}."


def _bias_or_variance(grown: Grown, n: int) -> str:
    regression, own = grown.test.classes is None, grown.forest.own[:n].mean()
    fits = Metric.of(grown.test).show(own)
    if n > 1 and RANDOM in grown.forests:
        random, bagged = (grown.forests[kind].apart(n) for kind in (RANDOM, BAGGING))
        if regression:
            return (
                f"Two trees differ by {number(random)} on average in the random forest, "
                f"and by {number(bagged)} in bagging."
            )
        return (
            f"Two trees disagree on {percent(random)} of the test rows in the random forest, "
            f"and on {percent(bagged)} in bagging."
        )
    if grown.limited and own < CLOSE:
        return f"Small trees score only {fits} on their own samples: more trees cannot cure bias."
    if n == 1:
        so = ", so it has little bias" if own >= CLOSE else ""
        return f"On its own sample this tree scores {fits}{so}."
    if regression:
        return "The change from one tree to the next is variance, which their mean smooths out."
    return "Where the colour fades the trees disagree: that is variance, which a vote smooths out."


def _notes(grown: Grown) -> Iterator[str]:
    train, test, forest = grown.train, grown.test, grown.forest
    sampled = f": to be quick, a sample of the {grown.rows:,}"
    yield (
        f"{text.count(len(train), 'training row')}, {text.count(len(test), 'test row')}"
        f"{sampled if len(train) + len(test) < grown.rows else ''}."
    )
    if RANDOM in grown.forests:
        few = f"{grown.forests[RANDOM].limits.max_features} of the {len(train.features):,} features"
        if grown.kind == RANDOM:
            yield f"Each node of the random forest draws {few}."
        else:
            yield f"In bagging each node sees every feature. In grey, a random forest draws {few}."
    else:
        yield "To see why a random forest helps, choose data with many features, such as Penguins."
    if len(forest) < TREES[1]:
        yield f"Trees on this table are slow to grow, so there are only {len(forest)}."
    if any(tree.n_leaves == forest.limits.max_leaf_nodes for tree in forest.trees):
        yield f"These trees stop at {MOST_LEAVES} leaves."


LESSON = Lesson("Forest", "moons", scene, (MAX_FEATURES, MAX_DEPTH), (*GROWING, *TEST_OPTIONS))
