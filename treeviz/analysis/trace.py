"""A run of `textbook.grow`, with every candidate at every node and the figures behind its score.

The Worked lesson, Practice's solutions and a worksheet's key all show this.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, fsum
from typing import Any

import numpy as np

from treeviz import textbook
from treeviz.cart import Feature, Table, checkpoint
from treeviz.cart.impurities import SYNONYMS

IMPURITIES: dict[str, textbook.Impurity] = {
    "gini": textbook.gini,
    "entropy": textbook.entropy,
    "misclassification": textbook.misclassification,
    "squared_error": textbook.variance,
}
OTHER_NAMES = {"variance": "squared_error", "mse": "squared_error", **SYNONYMS}


def criterion_named(typed: str) -> str:
    """Our name for a criterion that a user has typed, which may still be an unknown one."""
    name = typed.lower().replace(" ", "_")
    return OTHER_NAMES.get(name, name)


@dataclass(frozen=True)
class Group:
    """The rows of a node, or of one branch of a candidate."""

    answer: str  # that leads to it: yes, no or a category; "" at the root
    rows: tuple[int, ...]  # places in the table
    counts: tuple[int, ...]  # by class; none in a regression
    impurity: float


@dataclass(frozen=True, eq=False)
class Candidate:
    feature: int
    threshold: float | None  # as the table holds it; None for one branch for each category
    branches: tuple[Group, ...]
    after: float  # the branches' impurity, weighted by their rows
    gain: float
    split_information: float
    score: float  # the gain, or the gain ratio


@dataclass(frozen=True, eq=False)
class Node:
    parent: int  # its place in the trace; -1 for the root
    group: Group
    prediction: float  # a class's code, or the mean
    candidates: tuple[Candidate, ...]  # in the order tried; none if it is pure
    winner: Candidate | None

    def ties(self, one: Candidate, other: Candidate) -> bool:
        return abs(one.score - other.score) <= textbook.TIE * self.group.impurity

    def ranked(self, first: int | None = None) -> list[Candidate]:
        """The candidates, or the first few, from the best down. Of equals, the earlier leads."""
        left, ranked = list(self.candidates[:first]), []
        while left:
            top = max(left, key=lambda candidate: candidate.score)
            ranked += [candidate for candidate in left if self.ties(candidate, top)]
            left = [candidate for candidate in left if not self.ties(candidate, top)]
        return ranked


class Trace:
    """The textbook's tree on a small table with no gaps. Its `nodes` are in the order visited."""

    def __init__(self, table: Table, criterion: str, ratio: bool = False) -> None:
        self.table, self.criterion, self.ratio = table, criterion, ratio
        self._impurity = IMPURITIES[criterion]
        self._X = [list(map(_plain, table.features, row)) for row in table.X.tolist()]
        self._y = table.y.tolist()
        self.nodes: list[Node] = []
        tree = textbook.grow(self._X, self._y, self._impurity, ratio)
        self._visit(tree, -1, self._group("", range(len(table))))

    def path(self, node: int) -> list[int]:
        """From the root down to a node."""
        return [*self.path(self.nodes[node].parent), node] if node >= 0 else []

    def _visit(self, grown: textbook.Node, parent: int, group: Group) -> None:
        checkpoint()
        X, y = ([column[row] for row in group.rows] for column in (self._X, self._y))
        splits = textbook.candidates(X) if grown.split else ()
        tried = {split: self._try(X, y, group, split) for split in splits}
        winner, here = tried[grown.split] if grown.split else None, len(self.nodes)
        self.nodes.append(Node(parent, group, grown.prediction, tuple(tried.values()), winner))
        for branch in winner.branches if winner else ():
            self._visit(grown.children[branch.answer], here, branch)

    def _try(
        self, X: textbook.Rows, y: textbook.Values, group: Group, split: textbook.Split
    ) -> Candidate:
        branches = [self._group(*each) for each in textbook.divide(X, group.rows, split).items()]
        gain = textbook.score(X, y, split, self._impurity)
        gain = gain if gain > textbook.TIE * group.impurity else 0.0
        information = textbook.entropy([textbook.answer(row, split) for row in X])
        feature, threshold = split
        if threshold is not None and (steps := self.table.features[feature].resolution):
            threshold = floor(threshold) / steps  # a date or a category that can be named
        after = fsum(len(branch.rows) * branch.impurity for branch in branches) / len(X)
        score = gain / information if self.ratio else gain
        return Candidate(feature, threshold, tuple(branches), after, gain, information, score)

    def _group(self, answer: str, rows: Sequence[int]) -> Group:
        y, classes = [self._y[row] for row in rows], len(self.table.class_names)
        counts = np.bincount(y, minlength=classes).tolist() if classes else ()
        return Group(answer, tuple(rows), tuple(counts), self._impurity(y))


def _plain(feature: Feature, value: float) -> Any:
    """Text as its name; a date or an ordered category as a whole number of its unit."""
    if feature.levels:
        return feature.levels[int(value)]
    return round(value * feature.resolution) if feature.resolution else value
