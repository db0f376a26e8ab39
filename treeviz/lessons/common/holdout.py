"""The one place where a lesson gets its tree, its training rows and its test rows."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from treeviz.analysis.scores import holdout, score
from treeviz.cart import Table, Tree, fit
from treeviz.datasets import Dataset
from treeviz.figures.growth import Growth
from treeviz.figures.metric import Metric
from treeviz.figures.plane import Plane
from treeviz.figures.theme import Paint
from treeviz.lessons.common.data import SEED
from treeviz.lessons.common.growing import GROWING, MAX_DEPTH, limits_for
from treeviz.lessons.common.memory import remember
from treeviz.lessons.common.options import Number
from treeviz.lessons.common.settings import LessonError, Settings

FEWEST_ROWS = 3
CROWD = 500  # rows; more points than this must be small, or they hide the cuts

NO_TEST = "There are no test rows: pass test=(X_test, y_test) to see how it does on new rows."

TEST_SHARE = Number("test_share", "test", "Test share", 0.3, 0.05, 0.9, 0.05)
HOLD_OUT = TEST_SHARE, SEED


def held_out(table: Table, settings: Settings) -> tuple[Table, Table]:
    if len(table) < FEWEST_ROWS:
        raise LessonError(
            f"This lesson holds rows out for testing, so it needs {FEWEST_ROWS} or more. "
            f"The table has {len(table)}."
        )
    train, test = holdout(len(table), settings[TEST_SHARE], settings[SEED])
    return table.take(train), table.take(test)


def trained(
    data: Dataset, settings: Settings, columns: tuple[int, ...] = ()
) -> tuple[Tree, Table, Table]:
    """The tree, its training rows and its test rows, with these columns or else all.

    What was given is taken as it is.
    """
    shaping = settings.only([*GROWING, *HOLD_OUT, MAX_DEPTH])
    return data.tree or _grown(data, shaping, columns), *_divided(data, settings, columns)


def _divided(data: Dataset, settings: Settings, columns: tuple[int, ...]) -> tuple[Table, Table]:
    given = data.given
    train, test = (given.train, given.test) if given else held_out(data.table, settings)
    return (train.select(columns), test.select(columns)) if columns else (train, test)


@remember(2)
def _grown(data: Dataset, settings: Settings, columns: tuple[int, ...]) -> Tree:
    return fit(_divided(data, settings, columns)[0], limits_for(data.table, settings))


def narrowed(data: Dataset, settings: Settings) -> tuple[Tree, Table, Table]:
    """As `trained`, but a user's own tree that asks about one or two features keeps only those.

    So it has a plane just when a plane can tell the whole truth about it.
    """
    tree, train, test = trained(data, settings)
    used, positions = np.unique(tree.splits.feature, return_inverse=True)
    if not data.tree or not 1 <= len(used) <= 2 < len(tree.features):
        return tree, train, test
    train, test = train.select(used), test.select(used)
    splits = replace(tree.splits, feature=positions)
    return replace(tree, features=train.features, splits=splits), train, test


def scores(tree: Tree, train: Table, test: Table) -> Iterator[str]:
    """One sentence on how the tree does on the rows that there are, if there are any."""
    metric = Metric.of(train)
    told = [
        f"{metric.tell(score(rows, tree.values_of(rows.X)), len(rows))} on the {kind} rows"
        for kind, rows in (("training", train), ("test", test))
        if len(rows)
    ]
    if told:
        yield f"Its {metric.name} is {' and '.join(told)}."


def paint_of(data: Dataset) -> Paint:
    """The colours of the targets or, where none were given, of what the tree predicts."""
    table, tree = data.table, data.tree
    if tree and not len(table):
        table = replace(table, y=tree.value[tree.step == 0])
    return Paint.of(table)


def held_out_plane(
    data: Dataset, train: Table, test: Table, *growths: Growth, newest: bool = False
) -> Plane:
    """The plane of trees on the training rows, with the test rows set apart."""
    rows = replace(train, X=np.vstack([train.X, test.X]), y=np.append(train.y, test.y))
    is_all = not data.given and train.features == data.table.features
    plane = Plane("The rows and the cuts", data.table if is_all else rows)
    plane.paint = growths[0].paint
    plane.shade(*growths, newest=newest)
    size = 7 if len(rows) <= CROWD else 4.5
    plane.points(train, size=size)
    if len(test):
        plane.points(test, hollow=True, size=size)
    return plane
