"""The sheets of one class, no two alike. As in `fair`, nothing that alters a draw may change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, product
from typing import Any

from treeviz import textbook
from treeviz.analysis.trace import IMPURITIES, Trace
from treeviz.cart import Table, checkpoint
from treeviz.practice.dice import Dice
from treeviz.practice.stories import STORIES, Story
from treeviz.practice.worksheets.fair import KINDS, fair_table

UNLIKE = 120  # no tree comes twice among so many sheets in a row


@dataclass(frozen=True)
class Sheet:
    number: int
    story: Story
    table: Table
    criterion: str
    new_row: tuple[Any, ...]  # which is not in the table
    prediction: str  # the tree's, for that row

    @cached_property
    def trace(self) -> Trace:
        return Trace(self.table, self.criterion)


def series(seed: int, criterion: str, kind: str) -> Iterator[Sheet]:
    """Sheets 1, 2, 3 and so on. Each depends on those before it, and on none after."""
    stories, impurity = Dice("stories", seed).shuffled(STORIES[:6]), IMPURITIES[criterion]
    tables, trees = list[object](), list[object]()
    for number in count(1):
        checkpoint()
        dice, story = Dice("sheet", seed, criterion, kind, number), stories[number % len(stories)]
        while True:
            columns, rows = fair_table(dice, story, KINDS[kind], impurity)
            names = [column.name for column in columns]
            X, y = [row.cells for row in rows], [row.target for row in rows]
            # Neither the order of its rows nor that of its columns makes a table different.
            content = sorted(
                (sorted(zip(names, row.cells, strict=True)), row.target) for row in rows
            )
            tree = textbook.grow(X, y, impurity)
            if content not in tables and _outline(tree, names) not in trees[-UNLIKE:]:
                break
        tables.append(content)
        trees.append(_outline(tree, names))
        unseen = [row for row in product(*(column.values for column in columns)) if row not in X]
        new_row = dice.pick(unseen)
        table = story.table(columns, X, y, regression=impurity is textbook.variance)
        target = int(textbook.predict(tree, new_row))
        yield Sheet(number, story, table, criterion, new_row, target_name(table, target))


def target_name(table: Table, target: float) -> str:
    return table.class_names[int(target)] if table.class_names else f"{target:g}"


def _outline(node: textbook.Node, names: Sequence[str]) -> object:
    """What is equal for equal trees."""
    if not node.split:
        return node.prediction
    below = {answer: _outline(child, names) for answer, child in node.children.items()}
    return names[node.split[0]], node.split[1], below
