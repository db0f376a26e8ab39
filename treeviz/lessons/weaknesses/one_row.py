"""Leave out one training row, and the tree can change from the root down."""

from dataclasses import replace

from treeviz.analysis.influence import Influence, influences
from treeviz.analysis.scores import score
from treeviz.cart import Table, Tree, fit
from treeviz.datasets import Dataset
from treeviz.figures import text, theme
from treeviz.figures.diagram import diagram
from treeviz.figures.growth import Growth
from treeviz.figures.hovers import hovers
from treeviz.figures.metric import Metric
from treeviz.figures.numbers import number, percent
from treeviz.figures.plane import Plane, sample
from treeviz.lessons.common.axes import AXES
from treeviz.lessons.common.growing import GROWING, MAX_DEPTH, affordable, limits_for
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import LessonError, Settings
from treeviz.lessons.weaknesses import setup
from treeviz.player import Scene, Slider, mark

SHOWN = 15
BUDGET = 600_000  # cells in all the trial trees together


def scene(data: Dataset, settings: Settings) -> Scene:
    train, test = setup.train_and_test(data, settings)
    if len(train) < 2:
        raise LessonError("Leaving a row out needs two training rows. Lower the test share.")
    limits = limits_for(train, settings, setup.MOST_LEAVES)
    whole, plane = fit(train, limits), Plane("The rows and the cuts", train)
    points = plane.rows(train)
    tried = points[sample(len(points), affordable(train, BUDGET, SHOWN, len(train)))].tolist()
    found = influences(whole, train, test, limits, tried)
    shown = found[:SHOWN]

    trees = [whole, *(each.tree for each in shown)]
    growths = Growth.in_turn(trees, plane.paint)
    plane.shade(*growths)
    plane.points(train, size=7)
    places = dict(zip(points.tolist(), plane.place(train.take(points)), strict=True))
    rings = (mark(*places[each.row], (k, k + 1)) for k, each in enumerate(shown, 1))
    plane.chart.draw(theme.dots("clear", 24, name="left out", rim=("newest", 4)), rings)

    notes = [*setup.small_tree_notes(data, settings, plane, train)]
    if len(tried) < len(train):
        notes.append(f"Only a sample of {len(tried):,} rows was tried.")
    tips, chains = hovers(*growths)
    return Scene(
        guide=(
            "Leave out a single training row, the most influential first, "
            "and watch the tree change."
        ),
        slider=Slider("Row left out", ["none", *(f"#{k}" for k in range(1, len(trees)))]),
        captions=[
            _opening(whole, test, len(tried), len(found)),
            *(_without(whole, train, each) for each in shown),
        ],
        panels={"plane": plane.chart, "tree": diagram("The tree", *growths)},
        grid='"plane tree" 1fr / 2fr 3fr',
        footnotes=notes,
        tips=tips,
        chains=chains,
    )


def _opening(whole: Tree, test: Table, tried: int, found: int) -> tuple[str, str]:
    metric = Metric.of(test)
    told = metric.tell(score(test, whole.values_of(test.X)), len(test))
    change = text.count(found, "changes", "change") if found else "none changes"
    return (
        f"All {whole.rows[0]:,} training rows.",
        f"Test {metric.name} {told}. "
        f"Of {text.count(tried, 'row')} left out in turn, {change} the test predictions.",
    )


def _without(whole: Tree, train: Table, row: Influence) -> tuple[str, str]:
    metric = Metric.of(train)
    names = text.short_names(feature.label for feature in train.features)
    values = zip(names, train.features, train.X[row.row], strict=True)
    where = ", ".join(f"{name} {text.value(f, value)}" for name, f, value in values)
    change = f"{percent(row.moved)} of the test predictions change"
    if metric.regression:
        change = f"Test predictions move by {number(row.moved)} on average"
    return (
        f"Without the row at {where}.",
        f"{change}; test {metric.name} {metric.show(row.score)}. {_root(whole, row.tree)}",
    )


def _root(whole: Tree, other: Tree) -> str:
    roots = text.root(whole), text.root(other)
    if roots[0] == roots[1]:
        return "The root split stays." if whole.step[0] else "There is still no split."
    before, after = (text.shorten(root, 70) for root in roots)
    if before == after:
        return "The root groups its categories differently."
    return f"The root goes from {before} to {after}."


LESSON = Lesson(
    "One row",
    "circles",
    scene,
    (*AXES, replace(MAX_DEPTH, default=3)),
    (*GROWING, *setup.TEST_OPTIONS),
)
