"""Rows held out for testing, and the tree that is grown on the rest."""

from treeviz.analysis.scores import holdout
from treeviz.cart import Table, Tree, fit
from treeviz.datasets import Dataset
from treeviz.figures.growth import Growth
from treeviz.figures.plane import Plane
from treeviz.lessons.common.data import SEED
from treeviz.lessons.common.growing import GROWING, MAX_DEPTH, limits_for
from treeviz.lessons.common.memory import remember
from treeviz.lessons.common.options import Number
from treeviz.lessons.common.settings import LessonError, Settings

FEWEST_ROWS = 3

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


def trained(data: Dataset, settings: Settings) -> tuple[Tree, Table, Table]:
    """The tree, its training rows and its test rows. What was given is taken as it is."""
    shaping = settings.only([*GROWING, *HOLD_OUT, MAX_DEPTH])
    return data.tree or _grown(data, shaping), *_divided(data, settings)


def _divided(data: Dataset, settings: Settings) -> tuple[Table, Table]:
    return (data.given.train, data.given.test) if data.given else held_out(data.table, settings)


@remember(2)
def _grown(data: Dataset, settings: Settings) -> Tree:
    return fit(_divided(data, settings)[0], limits_for(data.table, settings))


def held_out_plane(
    data: Dataset, train: Table, test: Table, growth: Growth, newest: bool = False
) -> Plane:
    """The plane of a tree on the training rows, with the test rows set apart."""
    plane = Plane("The rows and the cuts", data.table)
    plane.shade(growth, newest=newest)
    plane.points(train, size=7)
    plane.points(test, hollow=True, size=7)
    return plane
