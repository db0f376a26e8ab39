"""The arithmetic that a lesson's figures open into: a sheet for each node and cut."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from treeviz.analysis.sides import Division, Side, node_divisions, node_sides
from treeviz.cart import Split, Table, checkpoint
from treeviz.figures import arithmetic, text
from treeviz.figures.blackboard import Line, board_row, gain_lines
from treeviz.figures.growth import Growth
from treeviz.figures.numbers import means
from treeviz.player import Html, Working, powers

MOST_CLASSES = 6  # that get a term each
NUMBER = re.compile(r"(\d+(?:\.\d+)?(?:e[-+]?\d+)?)")
BLANK = "9999"  # with two more digits: a blank is typeset as a number, which no formula then holds

Pattern = tuple[tuple[str, ...], bool]  # what lies between a line's numbers, and if it is a result


class Caption(NamedTuple):
    head: str
    text: str
    figures: dict[str, str]  # words of the text (or ""), and their sheets; the first shows unasked


class Sheets:
    """Gathers the sheets of one tree. A `weighted` sheet goes on to the weighted gain."""

    def __init__(self, growth: Growth, weighted: bool = False) -> None:
        self.growth, self.tree, self.weighted = growth, growth.tree, weighted
        self.name = text.CRITERIA[self.tree.criterion]
        self._sheets: dict[str, tuple[str, list[int]]] = {}
        self._lines: dict[Line, int] = {}
        self._sums: dict[tuple[object, ...], tuple[str, str]] = {}

    def add(self, id: str, title: str, lines: Sequence[Line]) -> None:
        known = self._lines
        self._sheets[id] = title, [known.setdefault(line, len(known)) for line in lines]

    def add_nodes(self, table: Table, waiting: Mapping[int, tuple[Split, Division]] = {}) -> None:
        """Each node's split, be it made or `waiting`; or else its impurity alone."""
        sides = node_sides(self.tree, table)
        divisions = node_divisions(self.tree, sides) | dict(waiting)
        self.add_impurity("root", "all the rows", sides[0])
        for node, side in enumerate(sides):
            id = self.growth.id(node)
            if node in divisions:
                self.add_gain(id, *divisions[node], float(self.tree.gain[node]))
            else:
                self.add_impurity(id, "this leaf", side)

    def add_impurity(self, id: str, what: str, side: Side) -> None:
        self._add_with_formula(
            id, f"The {self.name} of {what}", [self._line("Node", side, result=True)]
        )

    def add_gain(self, id: str, split: Split, division: Division, gain: float) -> None:
        checkpoint()
        tree, node, yes, no = self.tree, division.node, division.yes, division.no
        sizes, impurities = [yes.rows, no.rows], [yes.impurity, no.impurity]
        after, fall = gain_lines(tree.criterion, node.impurity, sizes, impurities, gain)
        heads = (
            text.shorten(text.question(split, tree.features, left)[1], 24)
            for left in (division.yes_is_left, not division.yes_is_left)
        )
        lines = [
            *map(self._line, ("Node", *heads), (node, yes, no)),
            after._replace(detail="sides, by share of rows"),
            fall,
        ]
        if self.weighted:
            total = int(tree.rows[0])
            formula = arithmetic.weighted_gain(node.rows, total, gain, gain * node.rows / total)
            lines.append(Line("Weighted gain", "share of all rows × gain", formula, True))
        asked = text.shorten(text.asked(split, tree.features), 80)
        self._add_with_formula(id, f"The {text.gain_name(tree.criterion)} of {asked}", lines)

    def working(self, grid: str, captions: Sequence[Caption]) -> Working:
        patterns: dict[Pattern, int] = {}
        lines: list[list[int | str]] = []
        for head, detail, formula, result in self._lines:
            parts = NUMBER.split(formula)
            form = patterns.setdefault((tuple(parts[::2]), result), len(patterns))
            lines.append([form, escape(head), escape(detail), *map(powers, parts[1::2])])
        figures = [caption.figures for caption in captions]
        return Working(grid, figures, self._sheets, lines, [_form(*each) for each in patterns])

    def _add_with_formula(self, id: str, title: str, lines: Sequence[Line]) -> None:
        """A sheet that begins with the criterion's formula."""
        has_classes = self.tree.classes is not None
        symbols = "pₖ is the share of class k" if has_classes else "of n rows, with targets yᵢ"
        general = Line(self.name.capitalize(), symbols, arithmetic.FORMULAS[self.tree.criterion])
        self.add(id, title, [general, *lines])

    def _line(self, head: str, side: Side, result: bool = False) -> Line:
        """The same rows come up as a node and as a side, so each sum is worked once."""
        key = side.counts.tobytes(), side.impurity, side.value, side.targets
        if key not in self._sums:
            self._sums[key] = self._sum(side)
        return Line(head, *self._sums[key], result)

    def _sum(self, side: Side) -> tuple[str, str]:
        """What the rows hold, and their impurity."""
        tree, counts = self.tree, side.counts.tolist()
        if tree.classes is not None:
            many = len(counts) - counts.count(0) > MOST_CLASSES
            write = arithmetic.impurity_by_sums if many else arithmetic.impurity
            held = text.tally(counts, tree.class_names, most=3 if many else MOST_CLASSES)
            return held, write(tree.criterion, counts, side.impurity)
        held = f"{text.count(side.rows, 'row')}, mean {means([side.value], tree.impurity[0])[0]}"
        if side.targets:
            return held, arithmetic.variance(side.targets, side.impurity)
        return held, arithmetic.variance_by_sums(side.rows, side.impurity)


@lru_cache(512)
def _form(between: tuple[str, ...], result: bool) -> Html:
    """A row of the board with blanks: its head, its detail, and then each number."""
    first, *rest = between
    formula = first + "".join(f"{BLANK}{k:02}{part}" for k, part in enumerate(rest, 2))
    row = board_row(Line("{0}", "{1}", formula, result))
    return Html(re.sub(rf"{BLANK}(\d\d)", lambda found: f"{{{int(found[1])}}}", row))
