"""Points that someone has drawn on a sheet: how they are edited, and how they become a Dataset."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from treeviz.cart import Feature, Table

from .dataset import Dataset
from .task import Task

MOST_POINTS = 500  # their link is then under the 8,000 characters that web servers take
CLASSES = "A", "B", "C", "D"

Place = tuple[float, float]


class Point(NamedTuple):
    x: float
    y: float
    label: int = 0  # its class, by position


class Ruler(NamedTuple):
    """One side of a sheet."""

    name: str
    low: float
    high: float

    def snap(self, value: float) -> float:
        """The nearest value on the ruler, which has 100 to 1,000 round ones."""
        decimals = 2 - math.floor(math.log10(self.high - self.low))
        return min(max(round(value, decimals) + 0.0, self.low), self.high)


@dataclass(frozen=True)
class Drawing:
    """Points in classes or, on a sheet with no classes, points whose height is to be predicted."""

    across: Ruler = Ruler("x", 0, 100)  # noqa: RUF009
    up: Ruler = Ruler("y", 0, 100)  # noqa: RUF009
    target: str = "class"
    classes: tuple[str, ...] = CLASSES
    points: tuple[Point, ...] = ()

    def added(self, places: Iterable[Place], label: int) -> "Drawing":
        """With a point at each place that has none of this class, for as long as there is room."""
        new = dict.fromkeys(Point(*self._snap(place), label) for place in places)
        points = (*self.points, *(point for point in new if point not in self.points))
        return replace(self, points=points[:MOST_POINTS])

    def moved(self, start: Place, end: Place) -> "Drawing":
        """Of several points at `start`, the last one moves."""
        points = list(self.points)
        there = [k for k, point in enumerate(points) if point[:2] == start]
        if there and end != start:
            points[there[-1]] = Point(*self._snap(end), points[there[-1]].label)
        return replace(self, points=tuple(points))

    def erased(self, places: Iterable[Place]) -> "Drawing":
        gone = set(places)
        return replace(self, points=tuple(p for p in self.points if p[:2] not in gone))

    def _snap(self, place: Place) -> Place:
        return self.across.snap(place[0]), self.up.snap(place[1])

    @cached_property
    def table(self) -> Table:
        """A class with no points keeps its place before others, so that they keep their colours."""
        x, y, labels = np.array(self.points, dtype=float).reshape(-1, 3).T
        across, up = Feature(self.across.name), Feature(self.up.name)
        if not self.classes:
            return Table(x[:, None], y, (across,), None, (), self.up.name)
        names = self.classes[: int(labels.max(initial=0)) + 1]
        X = np.column_stack([y, x])  # a plane draws the first feature upright
        classes = np.array(names, dtype=object)
        return Table(X, labels.astype(np.intp), (up, across), classes, names, self.target)

    def dataset(self, name: str) -> Dataset:
        table = self.table
        X = {feature.name: table.X[:, k] for k, feature in enumerate(table.features)}
        y = table.y if table.classes is None else table.classes[table.y]
        task: Task = "classes" if self.classes else "regression"
        about = "Points that you can add, drag and erase on the Draw page."
        return Dataset(name, X, {table.target: y}, task, about, encoded=table)


BLANK = Drawing()
BLANK_CURVE = Drawing(target="", classes=())


def _starter() -> Drawing:
    """Two clouds that overlap a little, so that there is a tree to play with from the start."""
    rng = np.random.default_rng(47)  # in which a few of the points can change the root
    first, second = (rng.normal(centre, 14, (12, 2)).tolist() for centre in ((36, 62), (64, 38)))
    return BLANK.added(first, 0).added(second, 1)


STARTER = _starter()
