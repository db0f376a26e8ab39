"""A student who reads what an exercise shows and works in fractions, with no code of ours."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from html import unescape


def rows_of(html):
    """A table's rows, as dicts by heading."""
    heads, *rows = (
        [unescape(cell).replace("\n", " ") for cell in re.findall(r"<t[hd]\b[^>]*>([^<]*)", row)]
        for row in html.split("<tr")[1:]
    )
    return [dict(zip(heads, row, strict=True)) for row in rows]


def targets(rows):
    return [list(row.values())[-1] for row in rows]


def exactly(value):
    return value


def to_three(value):
    return Fraction(math.floor(Fraction(value) * 1000 + Fraction(1, 2)), 1000)


def to_two(value):
    return Fraction(math.floor(Fraction(value) * 100 + Fraction(1, 2)), 100)


def shares(y):
    return [Fraction(count, len(y)) for count in Counter(y).values()]


def gini(y, keep=exactly):
    return 1 - sum(keep(keep(p) ** 2) for p in shares(y))


def entropy(y, keep=exactly, base=2):
    return sum(keep(keep(p) * keep(Fraction(-math.log(keep(p), base)))) for p in shares(y))


def squares(y, keep=exactly):
    mean = keep(Fraction(sum(map(int, y)), len(y)))
    return sum(keep((int(value) - mean) ** 2) for value in y)


def variance(y, keep=exactly):
    return squares(y, keep) / len(y)


def branches(rows, question, strictly=False):
    """The targets on each side of "age ≤ 3", or for each value of "soil"."""
    name, _, threshold = question.partition(" ≤ ")
    groups = {}
    for row, target in zip(rows, targets(rows), strict=True):
        side = row[name]
        if threshold:
            side = int(side) < Fraction(threshold) if strictly else int(side) <= Fraction(threshold)
        groups.setdefault(side, []).append(target)
    return list(groups.values())


def left_in(parts, measure, keep=exactly):
    rows = sum(map(len, parts))
    return sum(keep(keep(Fraction(len(part), rows)) * keep(measure(part))) for part in parts)


def gain(parts, measure, keep=exactly):
    return keep(measure([y for part in parts for y in part])) - left_in(parts, measure, keep)


@dataclass
class Drawn:
    head: str
    note: str
    children: list

    def all(self):
        return [self, *(node for child in self.children for node in child.all())]

    def leaves(self):
        return [node for node in self.all() if not node.children]


def tree_in(chart):
    """The root of the tree in a picture, as the eye would join its cards up."""
    cards = sorted((c for c in chart.cards if "dot" in c), key=lambda c: (-c["y"], c["x"]))
    root, *waiting = nodes = [Drawn(*card["wordings"][0], []) for card in cards]
    for node in nodes:
        if "≤" in node.head + node.note:
            node.children = [waiting.pop(0), waiting.pop(0)]
    assert not waiting
    return root


def leaf_of(node, row, strictly=False):
    while node.children:
        value, threshold = int(row[node.head]), Fraction(node.note.removeprefix("≤ "))
        node = node.children[value >= threshold if strictly else value > threshold]
    return node.head


def links(root):
    """For each lettered branch, the rows that it saves and its number of leaves."""

    def wrong(node):
        return int(node.note.split()[0])

    return {
        node.head[0]: (wrong(node) - sum(map(wrong, node.leaves())), len(node.leaves()))
        for node in root.all()
        if node.children
    }


def curves_in(chart):
    return {layer["trace"]["name"]: layer["marks"][0]["y"] for layer in chart.layers}
