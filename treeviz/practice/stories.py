"""Settings for small made-up tables, to be worked by hand.

A seed gives the same worksheets in every release. So the names, the values and their order may not
change here, nor may the order of the stories. A new story goes at the end, where worksheets, which
use the first six, do not see it. The sentences may be reworded.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from treeviz.cart import Feature, Table
from treeviz.practice.dice import Dice

CLASSES = ("no", "yes")


@dataclass(frozen=True)
class Column:
    name: str
    values: Sequence[Any]  # whole numbers or words, from the least to the most likely to give "yes"


@dataclass(frozen=True)
class Story:
    sentence: str
    numbers: tuple[Column, ...]  # three, of nine values or more
    categories: tuple[Column, ...]  # three, of three values
    target: str  # which is no or yes
    amount: Column  # the target of a regression

    def draw(
        self, dice: Dice, rows: int, numbers: int = 2, categories: int = 0, regression: bool = False
    ) -> Table:
        """A table whose target loosely follows its features. Two rows or more hold both classes.

        Nothing else is promised: rows may repeat, and splits may tie.
        """
        columns = dice.some(self.numbers, numbers) + dice.some(self.categories, categories)
        X = [[dice.pick(column.values) for column in columns] for _ in range(rows)]
        leans = [sum(map(_lean, columns, row)) + dice.roll(0, 100) for row in X]
        if regression:
            amounts, most = self.amount.values, 100 * (len(columns) + 1)
            y = [amounts[lean * len(amounts) // (most + 1)] for lean in leans]
        else:
            noes = dice.roll((rows + 2) // 3, max(1, 2 * rows // 3))
            lowest = sorted(range(rows), key=leans.__getitem__)[:noes]
            y = [int(row not in lowest) for row in range(rows)]
        return self.table(columns, X, y, regression)

    def table(
        self,
        columns: Sequence[Column],
        X: Sequence[Sequence[Any]],
        y: Sequence[int],
        regression: bool = False,
    ) -> Table:
        """These rows of numbers and words. `y` holds 0 for no and 1 for yes, or the amounts."""
        features, held = [], []
        for column, cells in zip(columns, zip(*X, strict=True), strict=True):
            levels = tuple(sorted(set(cells))) if isinstance(cells[0], str) else None
            features.append(Feature(column.name, levels))
            held.append([levels.index(cell) for cell in cells] if levels else list(cells))
        grid = np.array(held, dtype=float).T.copy()
        if regression:
            amounts = np.array(y, dtype=float)
            return Table(grid, amounts, tuple(features), None, (), self.amount.name)
        codes = np.array(y, dtype=np.intp)
        return Table(grid, codes, tuple(features), np.array(CLASSES), CLASSES, self.target)


def _lean(column: Column, value: Any) -> int:
    """From 0 to 100. Whole numbers round alike everywhere."""
    return 100 * column.values.index(value) // (len(column.values) - 1)


def _count(name: str, worst: int, best: int) -> Column:
    step = 1 if worst < best else -1
    return Column(name, range(worst, best + step, step))


def _kinds(name: str, words: str) -> Column:
    return Column(name, tuple(words.split()))


STORIES = (
    Story(
        "A garden centre notes how each of its potted plants was kept.",
        (_count("hours of sun", 1, 12), _count("feeds", 0, 9), _count("dry days", 14, 1)),
        (
            _kinds("soil", "clay sand loam"),
            _kinds("pot", "small medium large"),
            _kinds("place", "shed porch greenhouse"),
        ),
        "flowered",
        _count("new leaves", 0, 12),
    ),
    Story(
        "A bakery keeps a record of its market stall, with one row for each day.",
        (_count("price", 12, 2), _count("rival stalls", 9, 0), _count("hours open", 2, 12)),
        (
            _kinds("weather", "rainy cloudy sunny"),
            _kinds("pitch", "back side entrance"),
            _kinds("cake", "ginger lemon chocolate"),
        ),
        "sold out",
        _count("trays sold", 1, 13),
    ),
    Story(
        "A bus company logs some journeys on its routes across town.",
        (_count("stops", 4, 16), _count("red lights", 0, 11), _count("roadworks", 0, 9)),
        (
            _kinds("time", "night noon morning"),
            _kinds("road", "dry wet icy"),
            _kinds("route", "ring harbour centre"),
        ),
        "complaint",
        _count("minutes late", 0, 14),
    ),
    Story(
        "A nature reserve checks its nest boxes at the end of spring.",
        (_count("height", 1, 10), _count("trees near", 0, 12), _count("age of box", 12, 1)),
        (
            _kinds("habitat", "field hedge wood"),
            _kinds("facing", "west north east"),
            _kinds("material", "plastic pine oak"),
        ),
        "occupied",
        _count("visits", 0, 12),
    ),
    Story(
        "A library looks at the books that it put on display last month.",
        (_count("years old", 15, 1), _count("reviews", 0, 12), _count("days shown", 3, 14)),
        (
            _kinds("genre", "poetry travel crime"),
            _kinds("shelf", "bottom top middle"),
            _kinds("cover", "plain drawn photo"),
        ),
        "reserved",
        _count("enquiries", 0, 12),
    ),
    Story(
        "A repair shop lists the second-hand bicycles that it had for sale.",
        (_count("age", 14, 1), _count("gears", 1, 12), _count("scratches", 11, 0)),
        (
            _kinds("type", "racing folding city"),
            _kinds("tyres", "worn fair new"),
            _kinds("colour", "brown green red"),
        ),
        "sold",
        _count("test rides", 0, 12),
    ),
)
