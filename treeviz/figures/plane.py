"""The plane: rows as points, and a tree as the boxes that it cuts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product

import numpy as np

from treeviz.analysis.grove import Grove
from treeviz.cart import UNSEEN, Split, Table, Tree, checkpoint
from treeviz.cart.arrays import Ints
from treeviz.figures import text, theme
from treeviz.figures.growth import Growth
from treeviz.figures.regions import Axis, Intervals, borders
from treeviz.player import ALWAYS, Chart, Mark, Span, mark

MOST_POINTS = 2000
MOST_SPLITS = 1000
PREDICTION = "prediction"  # the line of a step function, which stays above the points

Region = tuple[Intervals, Intervals]  # across, up
Layers = dict[str, list[Mark]]


def sample(count: int, most: int = MOST_POINTS) -> Ints:
    """All the rows, or always the same few of very many."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))


def fits_a_plane(table: Table) -> bool:
    """Whether a plane can show all that a tree on it does."""
    return len(table.features) <= 2


def chart_on(title: str, across: Axis, up: Axis) -> Chart:
    axes = (theme.axis(a.low, a.end, a.title, a.ticks()) for a in (across, up))
    return Chart(title, theme.layout(*axes))


class Plane:
    """A chart of a table's two features, the first one vertical; or of one against the target.

    Each method draws above what the earlier calls drew.
    """

    def __init__(
        self, title: str, table: Table, across: Axis | None = None, up: Axis | None = None
    ) -> None:
        self.paint = theme.Paint.of(table)
        self.one_feature = len(table.features) == 1
        self.steps = self.one_feature and table.classes is None
        self.stacked = False  # whether a point stands for several rows
        self.across = across or Axis.of(table.features[-1], table.X[:, -1])
        if up:
            self.up = up
        elif not self.one_feature:
            self.up = Axis.of(table.features[0], table.X[self.across.holds(table.X[:, -1]), 0])
        elif table.classes is None:
            self.up = Axis.of_numbers(table.target, table.y)
        else:
            self.up = Axis.of_names(table.target, table.class_names)
        self.chart = chart_on(title, self.across, self.up)
        if table.classes is None and not self.one_feature:
            self.chart.layout["legend"]["title"] = {"text": text.shorten(table.target, 16)}
        self.chart.layout["shapes"] = [
            theme.divider(name, axis.high)
            for name, axis in (("x", self.across), ("y", self.up))
            if axis.missing
        ]

    @property
    def whole(self) -> Region:
        return self.across.whole, self.up.whole

    def is_across(self, feature: int) -> bool:
        return self.one_feature or feature == 1

    def divide(self, region: Region, split: Split) -> tuple[Region, Region]:
        if self.is_across(split.feature):
            left, right = self.across.divide(region[0], split)
            return (left, region[1]), (right, region[1])
        left, right = self.up.divide(region[1], split)
        return (region[0], left), (region[0], right)

    def cuts(self, region: Region, split: Split, on: Span) -> list[Mark]:
        left, right = self.divide(region, split)
        if self.is_across(split.feature):
            return [
                mark([x, x], y, on, width=4) for x in borders(left[0], right[0]) for y in region[1]
            ]
        return [mark(x, [y, y], on, width=4) for y in borders(left[1], right[1]) for x in region[0]]

    @staticmethod
    def boxes(region: Region, on: Span, **more: str) -> list[Mark]:
        return [mark(x, y, on, **more) for x, y in product(*region)]

    @staticmethod
    def mean_lines(region: Region, value: float, on: Span) -> list[Mark]:
        return [mark(x, [value, value], on) for x in region[0]]

    def regions(self, growth: Growth) -> dict[int, Region]:
        tree, regions = growth.tree, {0: self.whole}
        for node in np.flatnonzero(growth.opens < growth.stages).tolist():
            left = int(tree.left[node])
            regions[left], regions[left + 1] = self.divide(regions[node], tree.split(node))
        return regions

    def shade(self, *growths: Growth, newest: bool = False, plain: bool = False) -> None:
        """Leaves as boxes in the colour of their prediction, or as the steps of a function.

        A `plain` plane has no cuts and does not answer to the pointer.
        """
        leaves: Layers = defaultdict(list)
        lines: Layers = defaultdict(list)
        for whole in growths:
            checkpoint()
            growth = whole.cut_short(MOST_SPLITS)
            regions = self.regions(growth)
            self._add_leaves(leaves, growth, regions)
            if not plain:
                self._add_lines(lines, growth, regions)
        self._draw_leaves(leaves)
        lit = theme.area("clear") | theme.line("accent", 6)  # a tint would pass for another class
        self.chart.draw(lit, lines["outline"], when="hovered")
        self.chart.draw(theme.area("faint" if self.steps else "muted"), lines["cuts"])
        if newest:
            self.chart.draw(theme.area("newest"), lines["newest"])
        self.lift_prediction()

    def shade_in_turn(self, trees: Sequence[Tree], hold: int = 1) -> None:
        """A plain plane of one tree after another, each for `hold` notches."""
        if self.one_feature or not (self.across.is_unbroken and self.up.is_unbroken):
            stills = (Growth.still(t, self.paint, k * hold, hold) for k, t in enumerate(trees))
            self.shade(*stills, plain=True)
            return
        # Each leaf is a single box, so all of them can be found at once.
        grove, leaves = Grove(trees), defaultdict[str, list[Mark]](list)
        nodes, bounds = grove.leaf_bounds(np.array([*self.up.whole, *self.across.whole]))
        notches = hold * (np.searchsorted(grove.roots, nodes, side="right") - 1)
        groups = self.paint.group(grove.value[nodes]).tolist()
        for k, group, (y, x) in zip(notches.tolist(), groups, bounds.tolist(), strict=True):
            leaves[self.paint.colors[group]].append(mark(x, y, (k, k + hold)))
        self._draw_leaves(leaves)

    def _add_leaves(self, leaves: Layers, growth: Growth, regions: dict[int, Region]) -> None:
        born, opens, sweeps = growth.born.tolist(), growth.opens.tolist(), self._sweeps(growth)
        for node, region in regions.items():
            if born[node] < opens[node]:
                on = growth.span(born[node], opens[node])
                if self.steps:
                    leaves[PREDICTION] += self.mean_lines(region, growth.tree.value[node], on)
                else:
                    leaves[growth.colors[node]] += self.boxes(region, on, **sweeps.get(node, {}))

    def _draw_leaves(self, leaves: Layers) -> None:
        for name, marks in sorted(leaves.items()):  # in one order, so that Plotly can keep them
            step = theme.line("ink", 4, name=PREDICTION)
            self.chart.draw(step if self.steps else theme.area(f"{name}-tint"), marks)

    def _add_lines(self, lines: Layers, growth: Growth, regions: dict[int, Region]) -> None:
        born, all_opens = growth.born.tolist(), growth.opens.tolist()
        for node, region in regions.items():
            exists = growth.span(born[node], growth.stages)
            lines["outline"] += self.boxes(region, exists, id=growth.id(node))
            if (opens := all_opens[node]) < growth.stages:
                cuts = self.cuts(region, growth.tree.split(node), growth.span(opens, opens + 1))
                if opens in growth.moving:
                    cuts = [cut | {"enters": "xy"} for cut in cuts]
                lines["newest"] += cuts
                thin = {"on": growth.span(opens, growth.stages), "width": 1.3}
                lines["cuts"] += [cut | thin for cut in cuts]

    def _sweeps(self, growth: Growth) -> dict[int, dict[str, str]]:
        """A node's box gives way to its children's, in the direction in which its cut is drawn."""
        tree, sweeps = growth.tree, defaultdict[int, dict[str, str]](dict)
        for node, opens in enumerate(growth.opens.tolist()):
            if opens in growth.moving:
                along = "y" if self.is_across(tree.feature[node]) else "x"
                left = int(tree.left[node])
                sweeps[node]["exits"] = sweeps[left]["enters"] = sweeps[left + 1]["enters"] = along
        return sweeps

    def rows(self, table: Table) -> Ints:
        """The rows that are drawn: those that the axes have a place for, or a sample of them."""
        placed = self.across.holds(table.X[:, -1]) & self.up.holds(table.X[:, 0])
        held = np.flatnonzero(placed & ((table.y != UNSEEN) | (table.classes is None)))
        return held[sample(len(held))]

    def place(self, table: Table) -> list[tuple[float, float]]:
        rng = np.random.default_rng(0)
        up = table.y.astype(float) if self.one_feature else table.X[:, 0]
        across = self.across.place(table.X[:, -1], rng)
        return list(zip(across.tolist(), self.up.place(up, rng).tolist(), strict=True))

    def points(
        self,
        table: Table,
        hollow: bool = False,
        size: float = 8,
        on: Span = ALWAYS,
    ) -> None:
        """Rows as points; one that stands for several rows is larger."""
        table = table.take(self.rows(table))
        size *= float(np.interp(len(table), [30, 150, 1500], [1.6, 1.1, 0.65]))
        groups = self.paint.group(table.y).tolist()
        stacks = Counter(zip(groups, self.place(table), strict=True))
        self.stacked |= len(stacks) < len(table)
        by_group = defaultdict(list)
        for (group, place), rows in stacks.items():
            by_group[group].append((place, rows))
        for group, stack in sorted(by_group.items()):
            color, name = self.paint.colors[group], self.paint.names[group]
            style = theme.dots(
                "paper" if hollow else color,
                round(size, 1),
                self.paint.symbol(group),
                self._name(group) if on is ALWAYS and not hollow else "",
                (color, 1.8) if hollow else ("paper", 0.8),
            )
            kind = "test row" if hollow else "row"
            points = []
            for place, rows in stack:
                larger = {"scale": round(min(rows**0.33, 2.2), 2)} if rows > 1 else {}
                points.append(mark(*place, on, tip=f"{name}: {text.count(rows, kind)}", **larger))
            self.chart.draw(style, points)
        self.lift_prediction()
        if hollow:
            self.key(theme.dots("paper", name="test row", rim=("muted", 1.8)))

    def lift_prediction(self) -> None:
        """Keep a step function above the points that were drawn after it."""
        self.chart.layers.sort(key=lambda layer: layer["trace"].get("name") == PREDICTION)

    def handle(self, row: int) -> Mark:
        """What the marks of a row carry, beside their place."""
        return {}

    def backdrop(self, table: Table) -> None:
        """Rows as faint points, for context."""
        places = self.place(table.take(self.rows(table)))
        self.chart.draw(theme.dots("edge", 4), (mark(*place) for place in dict.fromkeys(places)))

    def _name(self, group: int) -> str:
        return "" if self.one_feature else self.paint.legend(group)

    def legend(self) -> None:
        """The classes' entries, for a plane whose points come and go."""
        for group, color in enumerate(self.paint.colors):
            self.key(theme.dots(color, 8, self.paint.symbol(group), self._name(group)))

    def key(self, style: theme.Style) -> None:
        theme.add_key(self.chart, style)
