"""The tables on which a student's function is tried, and what is right on each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations

import numpy as np

from treeviz import textbook
from treeviz.analysis.trace import IMPURITIES, Trace
from treeviz.cart import Feature, Table
from treeviz.practice.dice import Dice
from treeviz.textbook import Split, Values

CASES = 300
CLOSE = 1e-6  # of the node's impurity: room for a student's rounding, or an epsilon in a logarithm
# What chance seldom draws: a threshold of 0, which Python takes for false, as a midpoint and as
# the lower value; and a feature that has one value beside one that has two.
RARE = ((-1.0,), (1.0,)), ((0.0,), (1.0,)), ((1.0, 1.0), (1.0, 2.0))


@dataclass(frozen=True)
class Case:
    X: tuple[tuple[float, ...], ...]  # an impurity function's rows are empty
    y: tuple[float, ...]  # classes are numbered from 0
    criterion: str

    @property
    def regression(self) -> bool:
        return self.criterion == "squared_error"

    @property
    def has_features(self) -> bool:
        """Whether it is for a function that finds a split, and not for an impurity."""
        return bool(self.X[0])

    @property
    def size(self) -> tuple[int, int]:
        return len(self.y), len(self.X[0])

    @cached_property
    def columns(self) -> list[tuple[float, ...]]:
        return list(zip(*self.X, strict=True))

    @cached_property
    def impurity(self) -> float:
        return IMPURITIES[self.criterion](self.y)

    @cached_property
    def sides(self) -> dict[Split, list[Values]]:
        """For each candidate, the targets on its left and on its right."""
        splits = textbook.candidates(self.X)
        return {split: list(textbook.divide(self.X, self.y, split).values()) for split in splits}

    @cached_property
    def gains(self) -> dict[Split, float]:
        impurity = IMPURITIES[self.criterion]
        return {split: textbook.score(self.X, self.y, split, impurity) for split in self.sides}

    @cached_property
    def right(self) -> set[Split | None]:
        return self.best(self.gains)

    def best(self, scores: Mapping[Split, float]) -> set[Split | None]:
        """All that tie for the highest score, and "no split" if that is not above zero."""
        least = max(scores.values(), default=0) - CLOSE * self.impurity
        best: set[Split | None] = {split for split in scores if scores[split] >= least}
        return best if least > 0 else best | {None}

    def candidate(self, feature: int, threshold: float, left: str) -> Split | None:
        """The one that divides the rows as this threshold does, unless that leaves a side empty."""
        values = self.columns[feature]
        low = [each for each in values if each < threshold or (each == threshold and left == "<=")]
        high = [each for each in values if each not in low]
        return (feature, textbook.halfway(max(low), min(high))) if low and high else None

    def take(self, rows: Values) -> "Case":
        return Case(tuple(self.X[r] for r in rows), tuple(self.y[r] for r in rows), self.criterion)

    def in_order(self) -> "Case":
        return self.take(sorted(range(len(self.y)), key=self.X.__getitem__))

    def trace(self) -> Trace:
        features = tuple(Feature(column) for column in range(self.size[1]))
        classes = None if self.regression else np.arange(int(max(self.y)) + 1)
        names = () if classes is None else tuple(f"class {each}" for each in classes)
        table = Table(np.array(self.X, float), np.array(self.y), features, classes, names, "y")
        return Trace(table, self.criterion)


@cache
def cases(criterion: str, with_features: bool) -> list[Case]:
    """Each trait, such as a third class, is in some and not in others, so that it can be blamed."""
    dice = Dice("check")
    y = (0.0, 1.0) if criterion == "squared_error" else (0, 1)
    rare = [Case(X, y, criterion) for X in RARE if with_features]
    return [_drawn(dice, criterion, with_features) for _ in range(CASES - len(rare))] + rare


def _drawn(dice: Dice, criterion: str, with_features: bool) -> Case:
    rows = dice.pick([1, 2, 3, 4, 5, 6, 6, 7, 7, 8, 8, 9, 10, 11, 12, 14, 16, 24])
    values = dice.pick([range(1, 3), range(1, 5), range(1, 10), range(1, 30), range(-15, 15)])
    unit = dice.pick([1, 1, 10])
    columns = [
        dice.shuffled(values)[:rows]
        if len(values) > 24
        else [dice.pick(values) for _ in range(rows)]
        for _ in range(dice.pick([1, 1, 2, 2, 3]) if with_features else 0)
    ]
    X = tuple(tuple(column[row] / unit for column in columns) for row in range(rows))
    if criterion == "squared_error":
        low, high, unit = dice.pick([(0, 2, 1), (0, 9, 1), (0, 9, 10), (-20, 60, 1)])
        return Case(X, tuple(dice.roll(low, high) / unit for _ in range(rows)), criterion)
    last = dice.pick([1, 1, 1, 2, 2, 3])
    return Case(X, tuple(dice.roll(0, last) for _ in range(rows)), criterion)


def simpler(case: Case) -> Iterator[Case]:
    """With a column or some rows fewer, or with plainer numbers. No chain of these is endless."""
    rows, features = case.size
    for gone in range(features) if features > 1 else ():
        yield replace(case, X=tuple(row[:gone] + row[gone + 1 :] for row in case.X))
    for fewer in (1, 2) if rows <= 10 else (1,):
        for kept in combinations(range(rows), rows - fewer) if rows > fewer else ():
            yield case.take(kept)
    ranked = replace(case, X=tuple(zip(*(_ranks(c, 1.0) for c in case.columns), strict=True)))
    plainer = [replace(case, y=_ranks(case.y, 0.0 if case.regression else 0))]
    if features:
        plainer += [ranked, case.in_order()]
    yield from (each for each in plainer if each != case)


def _ranks(values: Values, first: float) -> tuple[float, ...]:
    return tuple(first + sorted(set(values)).index(value) for value in values)
