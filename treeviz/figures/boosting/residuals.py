"""What the trees so far get wrong, and the next tree, which is fitted to that."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from treeviz.analysis.boosting import with_residuals
from treeviz.cart import Table, Tree, checkpoint
from treeviz.cart.arrays import Floats
from treeviz.figures import text, theme
from treeviz.figures.boosting.swarms import Places, scatter, short, size, swarm
from treeviz.figures.growth import Growth
from treeviz.figures.plane import Plane, Region, chart_on
from treeviz.figures.regions import Axis
from treeviz.player import Chart, Mark, Span, mark

SIZES = 4.5, 7, 9.5, 12, 15  # of points on a plane, from the smallest residuals to the largest
STRIP = 0.03, 0.05, 0.67, 0.82, 0.97  # up a strip: its foot, the mean's ends, the rule, its top
MOST_RULES = 8  # strips that have room for words
SIGNS = {  # by whether a residual is positive: its colour, its symbol and its name
    True: ("above", "triangle-up", "positive"),
    False: ("below", "triangle-down", "negative"),
}
ZERO = theme.line("muted", 1.2, "dash")
TREE = theme.line("newest", 4)


@dataclass(frozen=True)
class Fit:
    """One notch: the residuals of the rows that are drawn, and their tree if there is one yet."""

    notch: int
    residuals: Floats
    tree: Tree | None = None

    @property
    def on(self) -> Span:
        return self.notch, self.notch + 1

    @cached_property
    def leaves(self) -> dict[int, str]:
        """What leads to each leaf."""
        if not self.tree:
            return {}
        checkpoint()
        leaves = self.tree.leaves_in_order()
        regions = text.regions(self.tree, leaves)
        return {leaf: text.shorten(each, 240) for leaf, each in zip(leaves, regions, strict=True)}

    def id(self, leaf: int) -> str:
        return f"t{self.notch}n{leaf}"

    def mean(self, leaf: int) -> float:
        assert self.tree
        return float(self.tree.value[leaf])

    def regions(self, plane: Plane) -> dict[int, Region]:
        """The part of a plane that each node covers."""
        return plane.regions(Growth.still(self.tree, plane.paint)) if self.tree else {}


def residual_chart(title: str, rows: Table, fits: Sequence[Fit]) -> Chart:
    draw = {1: _steps, 2: _boxes}.get(len(rows.features), _strips)
    return draw(title, rows, fits)


def leaf_tips(fits: Sequence[Fit]) -> dict[str, str]:
    return {
        fit.id(leaf): f"{region}\n{text.rows(fit.tree, leaf)} · mean residual {_signed(fit, leaf)}"
        for fit in fits
        if fit.tree
        for leaf, region in fit.leaves.items()
    }


def _signed(fit: Fit, leaf: int) -> str:
    return ("+" if fit.mean(leaf) > 0 else "") + short(fit.mean(leaf))


def _reach(fits: Sequence[Fit]) -> Floats:
    """The ends of one scale for all the notches, on which the residuals can be seen to shrink."""
    means = [fit.mean(leaf) for fit in fits for leaf in fit.leaves]
    everything = np.concatenate([[0], means, *(fit.residuals for fit in fits)])
    return np.array([everything.min(), everything.max()])


def _draw_rows(
    chart: Chart, across: Axis, up: Axis, fits: Sequence[Fit], places: Places, graded: bool = False
) -> None:
    """Each row points the way that its prediction should go. If `graded`, its size says how far."""
    marks, most = defaultdict(list), np.abs(_reach(fits)).max() or 1
    for fit, (x, y) in zip(fits, places, strict=True):
        grades = np.minimum(np.abs(fit.residuals) / most * len(SIZES), len(SIZES) - 1)
        sizes = np.take(SIZES, grades.astype(np.intp)) if graded else np.full(len(x), size(len(x)))
        for width, positive in product(np.unique(sizes).tolist(), SIGNS):
            if (these := ((fit.residuals > 0) == positive) & (sizes == width)).any():
                marks[width, positive].append(swarm(across, x[these], up, y[these], fit.notch))
    for (width, positive), each in sorted(marks.items()):
        color, symbol, _ = SIGNS[positive]
        chart.draw(theme.dots(color, width + 2, symbol, rim=("paper", 0.5)), each)


def _name_signs(chart: Chart) -> None:
    for color, symbol, name in SIGNS.values():
        theme.add_key(chart, theme.dots(color, 9, symbol, name))


def _steps(title: str, rows: Table, fits: Sequence[Fit]) -> Chart:
    """With one feature, the tree is a step function through the residuals."""
    across = Axis.of(rows.features[0], rows.X[:, 0])
    plane = Plane(title, with_residuals(rows.take([0, 0]), _reach(fits)), across)
    chart, up = plane.chart, plane.up
    boxes, lines = [], []
    for fit in fits:
        regions, steps = fit.regions(plane), []
        for leaf in fit.leaves:
            boxes += plane.boxes(regions[leaf], fit.on, id=fit.id(leaf))
            steps += [(ends, fit.mean(leaf)) for ends in regions[leaf][0]]
        corners = [(x, mean) for ends, mean in sorted(steps) for x in ends]
        lines.append(
            mark([x for x, _ in corners], up.coarse([y for _, y in corners]).tolist(), fit.on)
        )
        if steps:  # a legend would name it before there is one
            ends, mean = max(steps, key=lambda step: step[0][1] - step[0][0])
            label = [("", "new tree")]
            chart.card(sum(ends) / 2, mean, label, fit.on, line="newest", side=(0, 1))
    chart.draw(theme.area("veil"), boxes, when="hovered")
    chart.draw(ZERO, [mark(across.whole[0], [0, 0])])
    x = across.place(rows.X[:, 0], np.random.default_rng(0))
    _draw_rows(chart, across, up, fits, [(x, fit.residuals) for fit in fits])
    chart.draw(TREE, lines)
    _name_signs(chart)
    return chart


def _boxes(title: str, rows: Table, fits: Sequence[Fit]) -> Chart:
    """With two, it cuts the plane into boxes, each labelled with its mean residual."""
    plane = Plane(title, rows)
    chart, (x, y) = plane.chart, np.array(plane.place(rows)).T
    chart.layout["legend"].pop("title", None)
    boxes: dict[bool, list[Mark]] = {positive: [] for positive in SIGNS}
    cuts = []
    for fit in fits:
        for node, region in fit.regions(plane).items():
            if fit.tree and node not in fit.leaves:
                cuts += plane.cuts(region, fit.tree.split(node), fit.on)
            elif all(region):
                boxes[fit.mean(node) > 0] += plane.boxes(region, fit.on, id=fit.id(node))
                (left, right), (low, high) = (max(side, key=np.ptp) for side in region)
                middle, words = ((left + right) / 2, (low + high) / 2), [(_signed(fit, node), "")]
                chart.card(*middle, words, fit.on, line="newest", within=[left, right])
    for positive, (color, _, _) in SIGNS.items():
        chart.draw(theme.area(f"{color}-tint"), boxes[positive])
    _draw_rows(chart, plane.across, plane.up, fits, [(x, y)] * len(fits), graded=True)
    chart.draw(theme.area("newest"), (cut | {"width": 3} for cut in cuts))
    _name_signs(chart)
    return chart


def _strips(title: str, rows: Table, fits: Sequence[Fit]) -> Chart:
    """With more, each leaf is a strip of its rows' residuals, under the rule that leads to it."""
    across, up = Axis.of_numbers("residual", _reach(fits)), Axis("", 0, 1)
    chart = chart_on(title, across, up)
    chart.layout["yaxis"]["visible"] = False
    offsets, places, boxes, means = scatter(len(rows)), [], [], []
    for fit in fits:
        y = 0.5 + 0.4 * offsets
        reached = fit.tree.leaves_of(rows.X) if fit.tree else None
        for k, (leaf, rule) in enumerate(fit.leaves.items()):
            foot, low, high, words, top = 1 - (k + 1 - np.array(STRIP)) / len(fit.leaves)
            y = np.where(reached == leaf, low + (high - low) * (0.5 + 0.36 * offsets), y)
            boxes.append(
                mark(across.whole[0], up.coarse([foot, top]).tolist(), fit.on, id=fit.id(leaf))
            )
            means.append(swarm(across, [fit.mean(leaf)] * 2, up, [low, high], fit.notch))
            if len(fit.leaves) <= MOST_RULES:
                wordings = [("", text.name(rule, most)) for most in (120, 90, 75, 65, 55, 45, 30)]
                chart.card(
                    (across.low + across.high) / 2, round(words, 3), wordings, fit.on, "card"
                )
        places.append((fit.residuals, y))
    chart.draw(theme.area("card"), boxes)
    chart.draw(ZERO, [mark([0, 0], [0, 1])])
    chart.draw(TREE | {"name": "mean of a leaf"}, means)
    _draw_rows(chart, across, up, fits, places)
    return chart
