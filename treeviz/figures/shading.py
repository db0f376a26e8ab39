"""Any model on the plane, shaded from its predictions on a grid."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from treeviz.cart.arrays import Floats, Ints
from treeviz.figures import theme
from treeviz.figures.plane import PREDICTION, Plane
from treeviz.player import ALWAYS, Mark, mark

SHARES = 0, 0.6, 0.75, 0.9  # of the votes; each that a class reaches adds a coat of its colour
COAT = 0.14  # the opacity of one
NONE = -1  # the group of a cell that is left bare

# The rows of an array with a column for each box: its group, its cells and its notches.
GROUP, LEFT, RIGHT, BOTTOM, TOP, FIRST, STOP = range(7)


class Shading:
    """About `cells` cells along each side of a plane. `X` holds an encoded row for each.

    Cells also end at any `cuts` of a horizontal axis of numbers, so that every step shows.
    """

    def __init__(self, plane: Plane, cells: int, cuts: Floats | None = None) -> None:
        self.plane = plane
        self.x_edges, across = plane.across.cells(cells)
        if cuts is not None and not plane.across.names:
            inner = cuts[(plane.across.low < cuts) & (cuts < plane.across.high)]
            self.x_edges = np.union1d(self.x_edges, inner)
            across = np.where(self.x_edges[1:] > plane.across.high, np.nan, self.x_edges[1:])
        self.y_edges, up = plane.up.cells(1 if plane.one_feature else cells)
        x, y = np.meshgrid(across, up)
        self.X = across[:, None] if plane.one_feature else np.column_stack([y.ravel(), x.ravel()])

    def shade(self, predictions: Sequence[Floats]) -> None:
        """Draw predictions for X: one array for each notch, or a single one for all."""
        if self.plane.steps:
            self.steps(predictions, theme.line("ink", 4, name=PREDICTION))
            return
        for color, boxes in self._boxes(self.plane.paint.group(predictions)).items():
            self.plane.chart.draw(theme.area(f"{color}-tint"), boxes)

    def steps(
        self, predictions: Sequence[Floats] | Floats, style: theme.Style, stay: bool = False
    ) -> None:
        """The same as lines over a single feature. Those that `stay` pile up, notch by notch."""
        lines = []
        for k, values in enumerate(predictions):
            y = self.plane.up.coarse(np.append(values, values[-1]))
            turns = [0, *(np.flatnonzero(np.diff(y)) + 1).tolist(), -1]  # only these are sent
            on = k, ALWAYS[1] if stay or len(predictions) == 1 else k + 1
            lines.append(mark(self.x_edges[turns].tolist(), y[turns].tolist(), on))
        self.plane.chart.draw(style | {"line": style["line"] | {"shape": "hv"}}, lines)

    def shade_votes(self, winners: Sequence[Ints], shares: Sequence[Floats]) -> None:
        """For each notch, the class that wins each cell: the deeper, the larger its share."""
        groups, share = np.array(winners), np.array(shares)
        for least in SHARES:
            ahead = np.where(share >= least, groups, NONE)
            for color, boxes in self._boxes(ahead).items():
                self.plane.chart.draw(theme.area(color) | {"opacity": COAT}, boxes)
        # Beside one another in the plane, coats are easy to tell apart. Swatches need larger steps.
        for least, opacity in zip(SHARES, np.linspace(0.15, 0.9, len(SHARES)), strict=True):
            name = f"{least:.0%}+" if least else f"< {SHARES[1]:.0%}"
            self.plane.key(theme.dots("ink", 14, "square", name) | {"opacity": round(opacity, 2)})

    def _boxes(self, groups: Ints) -> dict[str, list[Mark]]:
        """By colour, boxes that cover the cells of each group: (notches, cells)."""
        x, y = self.x_edges.tolist(), self.y_edges.tolist()
        fills: dict[str, list[Mark]] = defaultdict(list)
        grids = groups.reshape(len(groups), len(y) - 1, -1)
        boxes = _joined(_joined(_strips(grids), FIRST, STOP), BOTTOM, TOP)
        for group, left, right, bottom, top, first, stop in boxes.T.tolist():
            on = (first, stop) if len(grids) > 1 else ALWAYS
            box = mark([x[left], x[right]], [y[bottom], y[top]], on)
            fills[self.plane.paint.colors[group]].append(box)
        return fills


def _strips(grids: Ints) -> Ints:
    """A box for each run of equal cells along a row of (notches, rows, columns) groups."""
    begins = np.ones(grids.shape, dtype=bool)
    begins[..., 1:] = grids[..., 1:] != grids[..., :-1]
    notch, row, left = begins.nonzero()
    right = np.roll(left, -1)
    right[right == 0] = grids.shape[-1]
    boxes = np.array([grids[begins], left, right, row, row + 1, notch, notch + 1])
    return boxes[:, boxes[GROUP] != NONE]


def _joined(boxes: Ints, start: int, end: int) -> Ints:
    """The boxes, with any made into one that meet at these two sides and are otherwise alike."""
    others = [side for side in range(len(boxes)) if side not in (start, end)]
    boxes = boxes[:, np.lexsort(boxes[[start, *others]].astype(np.int16))]  # quick to sort
    begins = np.ones(boxes.shape[1], dtype=bool)
    begins[1:] = np.diff(boxes[others]).any(axis=0) | (boxes[start, 1:] != boxes[end, :-1])
    joined = boxes[:, begins]
    joined[end] = boxes[end, np.roll(begins, -1)]
    return joined
