"""A built-in table as a drawing: which two of its columns, and the sheet that they make."""

from dataclasses import replace

import numpy as np

from treeviz.cart import Table
from treeviz.cart.arrays import Floats
from treeviz.datasets import Dataset
from treeviz.datasets.drawing import CLASSES, Drawing, Point, Ruler
from treeviz.figures.plane import sample
from treeviz.figures.regions import Axis
from treeviz.lessons.common.axes import HORIZONTAL, VERTICAL, AxisFeature, axes, labels
from treeviz.lessons.common.data import DATA, DRAWN, UPLOAD
from treeviz.lessons.common.drawing import LONGEST_NAME
from treeviz.lessons.common.settings import Settings

MOST_COPIED = 400  # which leaves room to add some


def _is_copied(data: Dataset, settings: Settings) -> bool:
    return settings[DATA] not in (DRAWN, UPLOAD) and len(_numeric(data.table)) > 1


def _has_up(data: Dataset, settings: Settings) -> bool:
    return _is_copied(data, settings) and data.table.classes is not None


def _numeric(table: Table) -> list[str]:
    return [f.label for f in table.features if not (f.levels or f.order or f.is_date or f.is_empty)]


class NumberFeature(AxisFeature):
    """Points can be dragged only along numbers, so another feature gives way to one of those."""

    def in_use(self, data: Dataset, settings: Settings) -> dict[AxisFeature, str]:
        usual, offered = axes(data, settings), self.offered(data.table)
        wanted = [usual[HORIZONTAL], usual[VERTICAL], *offered]
        chosen = list(dict.fromkeys(name for name in wanted if name in offered))
        return dict(zip((HORIZONTAL, VERTICAL), chosen, strict=False))

    def offered(self, table: Table) -> list[str]:
        return _numeric(table)


ACROSS = replace(NumberFeature(**vars(HORIZONTAL)), applies=_is_copied)
UP = replace(NumberFeature(**vars(VERTICAL)), applies=_has_up)


def copy_of(data: Dataset, settings: Settings) -> Drawing | None:
    """Its rows as points, unless it lacks two columns of numbers or has too many classes."""
    table = data.table
    names = ACROSS.in_use(data, settings).values()
    columns = [(name, table.X[:, labels(table).index(name)]) for name in names]
    if table.classes is None:  # a point's height is then what is predicted
        columns = [*columns[:1], (table.target, table.y)]
    if len(columns) < 2 or len(table.class_names) > len(CLASSES):
        return None
    (x_name, x), (y_name, y) = columns
    known = np.flatnonzero(~np.isnan(x) & ~np.isnan(y))
    if not len(known):
        return None
    rows = known[sample(len(known), MOST_COPIED)]
    across, up = _ruler(x_name, x), _ruler(y_name, y)
    if table.classes is None:
        return Drawing(across, up, "", (), tuple(map(Point, x[rows].tolist(), y[rows].tolist())))
    points = tuple(map(Point, x[rows].tolist(), y[rows].tolist(), table.y[rows].tolist()))
    return Drawing(across, up, _fit_for_a_link(table.target), _four_classes(table), points)


def _ruler(name: str, values: Floats) -> Ruler:
    axis = Axis.of_numbers(_fit_for_a_link(name), values)
    return Ruler(axis.title, axis.low, axis.high)


def _four_classes(table: Table) -> tuple[str, ...]:
    """The table's own. The rest keep their usual letters, or take others if those are in use."""
    own = [_fit_for_a_link(name) for name in table.class_names]
    spare = [letter for letter in (*CLASSES[len(own) :], *CLASSES[: len(own)]) if letter not in own]
    return (*own, *spare)[: len(CLASSES)]


def _fit_for_a_link(name: str) -> str:
    return name.replace("~", "-")[:LONGEST_NAME] or "?"
