"""The pictures of one node in the Split lesson, with a notch for each cut on offer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from treeviz.analysis.sides import Division, Side
from treeviz.cart import Split, Table
from treeviz.figures import scan, text, theme
from treeviz.figures.growth import Growth
from treeviz.figures.numbers import means
from treeviz.figures.plane import Plane, Region, fits_a_plane
from treeviz.figures.regions import borders
from treeviz.figures.runs import lasting
from treeviz.lessons.split.board import Board
from treeviz.player import ALWAYS, Chart, Mark, mark

Patch = tuple[str, tuple[float, ...], tuple[float, ...]]  # its kind or colour, x and y


def plane(now: Board, growth: Growth, divisions: Sequence[Division]) -> tuple[Plane, Table]:
    """The node's rows, on the plane or along the one feature, with the cut that moves."""
    has_all = fits_a_plane(now.table)
    table = now.table if has_all else now.table.select([now.feature])
    picture, here = Plane("The rows in this node", table), table.take(now.rows)
    region = picture.regions(growth)[now.node] if has_all else picture.whole
    splits = [split for _, split in now.offers]

    marks: dict[str, list[Mark]] = defaultdict(list)
    frames = (_patches(picture, region, *each) for each in zip(splits, divisions, strict=True))
    for (kind, x, y), on in lasting(frames):
        marks[kind].append(mark(x, y, on))
    cuts, means_drawn = marks.pop("cut", []), marks.pop("mean", [])
    for color, boxes in marks.items():
        picture.chart.draw(theme.area(f"{color}-tint"), boxes)
    if has_all and now.node:
        picture.backdrop(table)
    picture.points(here, size=7)
    picture.chart.draw(theme.line("ink", 3), means_drawn)
    picture.chart.draw(theme.area("newest"), (cut | {"width": 4} for cut in cuts))

    if splits and now.table.features[now.feature].levels is None:
        across = picture.is_across(now.feature)
        sides = ([part[not across] for part in picture.divide(region, split)] for split in splits)
        places = [next(iter(borders(*pair)), None) for pair in sides]
        picture.chart.drag = {"x" if across else "y": places}
    return picture, here


def _patches(picture: Plane, region: Region, split: Split, division: Division) -> Iterator[Patch]:
    parts = picture.divide(region, split)
    for part, side in zip(parts, (division.left, division.right), strict=True):
        if picture.steps:
            yield from (("mean", x, (side.value, side.value)) for x in part[0])
        else:
            yield from product([picture.paint.color(side.value)], *part)
    # A threshold is one line. The tint of their strip shows where missing values go.
    line = split if split.threshold is None else replace(split, missing_left=False)
    for cut in picture.cuts(region, line, ALWAYS):
        yield "cut", tuple(cut["x"]), tuple(cut["y"])


def gains(now: Board, node: Side, divisions: Sequence[Division]) -> Chart:
    notches = [(now.offers[k][0], now.gain(k, each)) for k, each in enumerate(divisions)]
    X = now.table.X[now.rows]
    return scan.gains(now.tree, now.node, X, now.scans, now.feature, notches, now.hidden)


def sides(now: Board, node: Side, divisions: Sequence[Division]) -> Chart:
    tree, bars = now.tree, []
    frames = [[each.node, each.yes, each.no] for each in divisions] or [[node]]
    for k, frame in enumerate(frames):
        values = means((side.value for side in frame), tree.impurity[0])
        for place, (name, side) in enumerate(zip(("Node", "Yes", "No"), frame, strict=False)):
            if k and not place:
                continue
            rows = text.count(side.rows, "row")
            heading = f"{name}: {rows}, {text.impurity(tree.criterion, side.impurity)}"
            detail = f"mean {values[place]}"
            if tree.classes is not None:
                detail = text.tally(side.counts.tolist(), tree.class_names, most=3)
            bars.append((place, side.counts, heading, detail, (k, k + 1) if place else ALWAYS))
    return scan.sides(theme.Paint.of(now.table), bars)


def measures(now: Board, node: Side, divisions: Sequence[Division]) -> Chart:
    tree, present = now.tree, np.flatnonzero(node.counts).tolist()
    if len(present) != 2:
        empty = scan.impurities(tree.criterion, "one class", [])
        return replace(empty, title="Impurity, had the node two classes")
    k = present[1]
    shares = [(node.share(k), each.yes.share(k), each.no.share(k)) for each in divisions]
    return scan.impurities(tree.criterion, text.short_names(tree.class_names, 20)[k], shares)


BY_DETAIL = {"gains": gains, "sides": sides, "measures": measures}
