"""A plane to draw on. Its axes and colours are the sheet's, so nothing shifts under the pen."""

from dataclasses import replace

import numpy as np

from treeviz.datasets.drawing import Drawing, Ruler
from treeviz.figures import text, theme
from treeviz.figures.growth import Growth
from treeviz.figures.plane import Plane
from treeviz.figures.regions import Axis
from treeviz.player import ALWAYS, Mark, Nib, Pen, mark

RIM = 0.025  # round the sheet, as a share of it, so that a point on its edge shows whole


class Canvas(Plane):
    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        heights = np.linspace(drawing.up.low, drawing.up.high, 2 * len(theme.SHADES) + 1)
        frame = replace(drawing.table, y=heights)
        super().__init__("The sheet", frame, _axis(drawing.across), _axis(drawing.up))
        if drawing.classes:
            self.paint = theme.Paint.of_classes(drawing.classes)
        self.chart.layout["showlegend"] = False  # the pen's buttons are the legend
        for side in "xaxis", "yaxis":
            self.chart.layout[side] |= {"showgrid": not drawing.points, "mirror": True}

    def dashed(self, growth: Growth) -> None:
        """The cuts of another tree."""
        regions, tree = self.regions(growth), growth.tree
        cuts = (self.cuts(regions[node], tree.split(node), ALWAYS) for node in tree.split_nodes)
        self.chart.draw(theme.line("accent", 3, "dash"), (cut for each in cuts for cut in each))

    def grips(self) -> None:
        """The points, each with a grip for the pen."""
        for label, nib in enumerate(self._nibs()):
            own = ((k, p) for k, p in enumerate(self.drawing.points) if p.label == label)
            style = theme.dots(nib.color, self._size, nib.symbol, nib.label)
            self.chart.draw(
                style, [mark(p.x, p.y, **self.handle(k)) for k, p in own] or [mark(None, None)]
            )
        self.lift_prediction()

    def handle(self, row: int) -> Mark:
        return {"grip": row, "nib": self.drawing.points[row].label}

    def pen(self, panel: str) -> Pen:
        return Pen(panel, self._nibs(), self._size)

    @property
    def _size(self) -> float:
        return 12 if len(self.drawing.points) <= 200 else 9

    def _nibs(self) -> list[Nib]:
        if not self.drawing.classes:
            return [Nib("Point", "class0", "circle")]
        named = enumerate(zip(self.paint.names, self.paint.colors, strict=True))
        return [Nib(text.name(name, 12), color, self.paint.symbol(k)) for k, (name, color) in named]


def _axis(ruler: Ruler) -> Axis:
    rim = RIM * (ruler.high - ruler.low)
    return Axis(ruler.name, ruler.low - rim, ruler.high + rim)
