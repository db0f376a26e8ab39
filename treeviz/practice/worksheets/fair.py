"""Tables that are each as much work as the others, and have one right answer.

Every tree has two splits: one branch of the root is split again, and all the others are pure.
A table is built to have such a tree, and is kept if the textbook agrees by a clear margin.

A seed gives the same sheets in every release. So nothing may change here that alters a draw, the
order of the draws, or which tables are kept. A new kind may be added.
"""

from collections.abc import Iterator, Sequence
from math import pi
from typing import Any, NamedTuple

from treeviz import textbook
from treeviz.practice.dice import Dice
from treeviz.practice.stories import Column, Story
from treeviz.textbook import Values

MARGIN = pi / 300  # about 0.01. No gap can equal it, so rounding never decides.
TRIES = 20  # at one plan, which may have no fair table


class Kind(NamedTuple):
    numbers: tuple[int, ...]  # how many different values each column of numbers has
    categories: tuple[int, ...]  # and each column of categories
    leaves: tuple[int, ...]  # the rows in the root's pure branches
    rest: int  # and in the branch that is split again
    branches: tuple[int, int]  # of all the candidates together, at the root and in that branch
    impure: tuple[int, int]  # how many of those take a calculation: for classes, and for amounts


KINDS = {
    "numbers": Kind((4, 4), (), (5,), 7, (12, 8), (12, 12)),
    "categories": Kind((), (3, 3, 3), (3, 4), 6, (9, 6), (7, 8)),
    "mixed": Kind((5,), (2, 2), (5,), 7, (12, 8), (13, 13)),
}


class Leaf(NamedTuple):
    size: int
    choices: list[Values]  # for each column, what its cells are drawn from
    target: int
    deep: bool  # whether it is below the second split


class Row(NamedTuple):
    cells: tuple[Any, ...]
    target: int
    deep: bool


def fair_table(
    dice: Dice, story: Story, kind: Kind, impurity: textbook.Impurity
) -> tuple[list[Column], list[Row]]:
    """The columns hold just the values that occur."""
    wholes = [
        *dice.shuffled(story.numbers)[: len(kind.numbers)],
        *dice.shuffled(story.categories)[: len(kind.categories)],
    ]
    columns = dice.shuffled(
        Column(whole.name, dice.some(whole.values, size))
        for whole, size in zip(wholes, kind.numbers + kind.categories, strict=True)
    )
    # These are drawn once, or the column that most easily wins would be the root too often.
    root, second = dice.shuffled(range(len(columns)))[:2]
    amounts = story.amount.values
    targets = (amounts[:6], amounts[6:]) if impurity is textbook.variance else ([0], [1])
    while True:
        plan = list(_plan(dice, kind, [each.values for each in columns], root, second, targets))
        for _ in range(TRIES):
            rows = [
                Row(tuple(map(dice.pick, leaf.choices)), leaf.target, leaf.deep)
                for leaf in plan
                for _ in range(leaf.size)
            ]
            if _is_fair(rows, kind, impurity):
                return columns, dice.shuffled(rows)


def _plan(
    dice: Dice, kind: Kind, values: list[Values], root: int, second: int, targets: Sequence[Values]
) -> Iterator[Leaf]:
    """Values that lean to "no" lead to a "no", so that the tree fits the story."""

    def leaf(size: int, label: int, at_root: Values, at_second: Values, deep: bool = False) -> Leaf:
        choices = list(values)
        choices[root], choices[second] = at_root, at_second
        return Leaf(size, choices, dice.pick(targets[label]), deep)

    top, below, label = values[root], _cut(dice, values[second]), dice.roll(0, 1)
    if len(kind.leaves) == 2:  # of three categories, one is all no and one is all yes
        rest: Values = [dice.pick(top)]
        pure = [value for value in top if value not in rest]
        for size, each in zip(kind.leaves, (label, 1 - label), strict=True):
            yield leaf(size, each, [pure[each]], values[second])
    else:
        if not isinstance(top[0], str):  # for one shape, the leaf is on the threshold's lower side
            label = int(top[0] > top[-1])
        sides = _cut(dice, top)
        rest = sides[1 - label]
        # Mostly where the second split would misjudge them, or that would win at the root.
        misjudged = [*below[1 - label]] * 5 + [*values[second]]
        yield leaf(kind.leaves[0], label, sides[label], misjudged)
    # Were the last two leaves always of one size, the whole class would have the same gains.
    size = dice.roll(1, 4)
    yield leaf(size, label, rest, below[label], deep=True)
    yield leaf(kind.rest - size, 1 - label, rest, below[1 - label], deep=True)


def _cut(dice: Dice, values: Values) -> tuple[Values, Values]:
    at = dice.roll(1, len(values) - 1)
    return values[:at], values[at:]


def _is_fair(rows: list[Row], kind: Kind, impurity: textbook.Impurity) -> bool:
    nodes = rows, [row for row in rows if row.deep]
    tried = [list(_candidates(node)) for node in nodes]
    branches = [[branch for candidate in each for branch in candidate] for each in tried]
    if tuple(map(len, branches)) != kind.branches:
        return False
    impure = sum(len({row.target for row in branch}) > 1 for each in branches for branch in each)
    for_classes, for_amounts = kind.impure
    if impure != (for_amounts if impurity is textbook.variance else for_classes):
        return False
    # Nothing can beat the second split, whose branches are pure. It only has to be alone in that.
    first, second = (_winner(*each, impurity) for each in zip(nodes, tried, strict=True))
    return nodes[1] in first and bool(second)


def _candidates(rows: list[Row]) -> Iterator[list[list[Row]]]:
    """The branches of each."""
    X = [row.cells for row in rows]
    for split in textbook.candidates(X):
        yield list(textbook.divide(X, rows, split).values())


def _winner(
    rows: list[Row], candidates: list[list[list[Row]]], impurity: textbook.Impurity
) -> list[list[Row]]:
    """The branches of the best candidate, or none if the next is too close."""

    def after(branches: list[list[Row]]) -> float:
        weighted = (len(each) * impurity([row.target for row in each]) for each in branches)
        return sum(weighted) / len(rows)

    best, runner_up = sorted(candidates, key=after)[:2]
    margin = MARGIN * max(1, after([rows]))  # a large variance needs a larger lead
    return best if after(runner_up) - after(best) > margin else []
