"""A tree as a picture for paper, made without a browser. It grows until every label fits."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np

from treeviz import cart
from treeviz.cart import Tree
from treeviz.figures import labels, text
from treeviz.figures.diagram import MOST_SPLITS
from treeviz.figures.growth import Growth
from treeviz.figures.lettering import writable
from treeviz.figures.poster import Box, Poster
from treeviz.figures.theme import Paint

GLANCE = 20  # splits, at most, in a notebook
CELL, SMALLEST = 880, 0.85  # a cell's width on a laptop, and the least scale that is easy to read
SIZE = r'width="(\d+)" height="(\d+)"'
BLANKS = ("leaves", "numbers", "thresholds", "counts", "impurity")


class Svg(str):
    """The text of an SVG file. A notebook shows it as a picture."""

    def save(self, path: str | os.PathLike[str]) -> None:
        target = Path(path).expanduser()
        if target.suffix.lower() != ".svg":
            raise ValueError(f"The picture is an SVG, so its name must end in .svg, unlike {path}.")
        try:
            target.write_text(self, "utf-8")
        except OSError as error:
            raise OSError(f"Cannot write {path}: {error.strerror}.") from None

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """A notebook keeps this beside the picture, in place of all its text once more."""
        printer.text("<a decision tree, as SVG>")


class Unabridged(Growth):
    """Paper has room for the names that the screen shortens."""

    def question(self, node: int) -> tuple[str, str]:
        return cart.question(self.tree.split(node), self.tree.features)

    def prediction(self, node: int) -> str:
        tree = self.tree
        return (
            self.predictions[node] if tree.classes is None else tree.class_names[tree.value[node]]
        )


def to_svg(
    tree: Tree,
    counts: bool,
    impurity: bool,
    max_depth: int | None,
    color: bool,
    blank: str | Collection[str] | None,
    title: str,
) -> Svg:
    """See `Tree.to_svg`."""
    asked = _blanks(blank)
    blanks = {*asked, *(labels.NUMBERS if "numbers" in asked else ())}
    depth = depth_within(tree, MOST_SPLITS) if max_depth is None else _depth(max_depth)
    is_split = (tree.step > 0) & (tree.node_depth < depth)
    growth = Unabridged(tree, _paint(tree), (~is_split).astype(np.intp), 1)
    forms = labels.forms(
        growth, counts or "counts" in asked, impurity or "impurity" in asked, blanks
    )
    under = _leaves_under(tree)
    boxes = {node: _box(growth, node, under[node], forms, bool(blanks)) for node in growth.nodes}
    about = (
        f"A decision tree that predicts {text.name(tree.target)}, "
        f"with {text.count(tree.n_leaves, 'leaf', 'leaves')} and depth {tree.depth}"
    )
    title = writable(str(title or ""))
    name = f"{title}. {about}" if title else about
    poster = Poster(growth, boxes, color, exam=bool(blanks))
    return Svg(poster.svg(writable(name), title, [*map(writable, _notes(tree, depth, impurity))]))


def _notes(tree: Tree, depth: int, impurity: bool) -> Iterator[str]:
    if tree.corrects:
        yield (
            "Each leaf is a correction to the rounds before it, to be scaled by the learning rate."
        )
        if impurity:
            yield "The squared error is that of the residuals."
    elif tree.classes is None and tree.target != "y":  # which stands in for a name
        yield f"Each leaf predicts {text.name(tree.target)}."
    if depth < tree.depth:
        yield f"Cut at depth {depth} of {tree.depth}. The whole tree has {tree.n_leaves:,} leaves."


def at_a_glance(tree: Tree) -> Svg:
    """As many levels as fit a notebook's cell, which does not shrink a picture by itself."""
    for depth in range(max(depth_within(tree, GLANCE), 1), 0, -1):
        svg = tree.to_svg(max_depth=depth)
        width, height = map(int, re.findall(SIZE, svg)[0])
        if width * SMALLEST <= CELL:
            break
    scale = min(1, CELL / width)
    size = f'width="{round(width * scale)}" height="{round(height * scale)}"'
    return Svg(re.sub(SIZE, size, svg, count=1))


def depth_within(tree: Tree, splits: int) -> int:
    """The greatest depth down to which a tree has no more than so many splits."""
    so_far = np.bincount(tree.node_depth[tree.split_nodes].astype(np.intp)).cumsum()
    return int(np.searchsorted(so_far, splits, side="right"))


def _depth(given: object) -> int:
    if isinstance(given, bool) or not isinstance(given, Integral) or int(given) < 0:
        raise ValueError(f"max_depth must be a whole number from 0, or None, not {given!r}")
    return int(given)


def _blanks(given: Any) -> list[str]:
    is_several = isinstance(given, Iterable) and not isinstance(given, str)
    names = list(given) if is_several else [given] if given else []
    for name in names:
        if name not in BLANKS:
            choices = ", ".join(map(repr, BLANKS))
            raise ValueError(f"blank must be one of {choices}, or a list of them, not {name!r}")
    return names


def _paint(tree: Tree) -> Paint:
    if tree.classes is None:
        return Paint.of_numbers(tree.value[tree.step == 0])
    return Paint.of_classes(tree.class_names)


def _leaves_under(tree: Tree) -> list[int]:
    leaves = [1] * len(tree)
    for step, node in reversed(list(enumerate(tree.split_nodes.tolist()))):
        leaves[node] = leaves[2 * step + 1] + leaves[2 * step + 2]
    return leaves


def _box(
    growth: Growth, node: int, leaves: int, forms: dict[labels.Kind, labels.Form], exam: bool
) -> Box:
    if not growth.opens[node]:
        (kind, wording), fill, rim = labels.question(*growth.question(node)), "card", "edge"
    elif leaves > 1:
        kind, wording = labels.cut(growth.tree, node, f"{leaves:,} leaves")
        fill, rim = "paper", "muted"
    elif exam:  # a colour would tell of the class or the mean
        (kind, wording), fill, rim = labels.leaf(growth, node), "paper", "ink"
    else:
        (kind, wording), rim = labels.leaf(growth, node), growth.colors[node]
        fill = f"{rim}-tint"
    form = forms[kind]
    details = labels.details(growth, node) if True in form[2:] else ("", "", "")
    mix = [] if exam else labels.mix(growth, node)
    return Box.of((*wording, *details), form, fill, rim, kind == "cut", mix)
