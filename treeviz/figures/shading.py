"""Any model on the plane, shaded from its predictions on a grid."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from treeviz.cart.arrays import Floats, Ints
from treeviz.figures import theme
from treeviz.figures.plane import PREDICTION, Plane
from treeviz.figures.runs import lasting
from treeviz.player import ALWAYS, Mark, mark

SHARES = 0, 0.6, 0.75, 0.9  # of the votes; each that a class reaches adds a coat of its colour
COAT = 0.11  # the opacity of one
NONE = -1  # the group of a cell that is left bare


class Shading:
    """About `cells` cells along each side of a plane. `X` holds an encoded row for each."""

    def __init__(self, plane: Plane, cells: int) -> None:
        self.plane = plane
        self.x_edges, across = plane.across.cells(cells)
        self.y_edges, up = plane.up.cells(1 if plane.flat else cells)
        x, y = np.meshgrid(across, up)
        self.X = across[:, None] if plane.flat else np.column_stack([y.ravel(), x.ravel()])

    def shade(self, predictions: Sequence[Floats]) -> None:
        """Draw predictions for X: one array for each notch, or a single one for all."""
        chart, paint, still = self.plane.chart, self.plane.paint, len(predictions) == 1
        if self.plane.steps:
            ends = np.repeat(self.x_edges, 2)[1:-1]
            lines = (
                mark(ends, np.repeat(values, 2), ALWAYS if still else (k, k + 1))
                for k, values in enumerate(predictions)
            )
            chart.draw(theme.line("ink", 4, name=PREDICTION), lines)
            return
        for color, boxes in self._boxes(paint.group(predictions)).items():
            chart.draw(theme.area(f"{color}-tint"), boxes)

    def shade_votes(self, winners: Sequence[Ints], shares: Sequence[Floats]) -> None:
        """For each notch, the class that wins each cell: the deeper, the larger its share."""
        for least in SHARES:
            ahead = np.where(np.array(shares) >= least, winners, NONE)
            for color, boxes in self._boxes(ahead).items():
                self.plane.chart.draw(theme.area(color) | {"opacity": COAT}, boxes)
        for coats, least in enumerate(SHARES, 1):
            swatch = theme.dots("muted", 12, "square", f"{least:.0%}+" if least else "close")
            self.plane.key(swatch | {"opacity": round(1 - (1 - COAT) ** coats, 2)})

    def _boxes(self, groups: Ints) -> dict[str, list[Mark]]:
        """By colour, boxes that cover the cells of each group: (notches, cells)."""
        x, y = self.x_edges.tolist(), self.y_edges.tolist()
        fills: dict[str, list[Mark]] = defaultdict(list)
        grids = groups.reshape(len(groups), len(y) - 1, -1)
        for (group, row, left, right), on in lasting(map(_strips, grids)):
            if group != NONE:
                box = mark([x[left], x[right]], y[row : row + 2], on if len(grids) > 1 else ALWAYS)
                fills[self.plane.paint.colors[group]].append(box)
        return fills


def _strips(grid: Ints) -> Iterator[tuple[int, ...]]:
    """Runs of equal cells along a grid's rows, as (value, row, first column, end column)."""
    row, start = np.nonzero(np.diff(grid, prepend=NONE - 1))
    stop = np.roll(start, -1)
    stop[stop == 0] = grid.shape[1]
    return zip(*(part.tolist() for part in (grid[row, start], row, start, stop)), strict=True)
