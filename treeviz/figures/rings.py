"""Rings round the rows that a growing tree gets wrong."""

from collections.abc import Iterator

import numpy as np

from treeviz.cart import Table
from treeviz.figures import theme
from treeviz.figures.growth import Growth
from treeviz.figures.plane import Plane
from treeviz.player import mark

RINGS_A_TRACE = 200
MOST_TRACES = 12


def ring_errors(plane: Plane, growth: Growth, table: Table) -> None:
    if table.classes is None:
        return
    table = table.take(plane.rows(table))
    rings = {
        (place, tuple(growth.span(*stages)))
        for place, runs in zip(plane.place(table), _wrong_runs(growth, table), strict=True)
        for stages in runs
    }
    marks = [mark(x, y, on) for (x, y), on in sorted(rings)]
    size = float(np.interp(len(table), [150, 1500], [18, 10]))
    # A split changes the rings of one box only, so many rings go in strips, a trace each.
    strips = np.array_split(np.array(marks), min(1 + len(marks) // RINGS_A_TRACE, MOST_TRACES))
    for k, strip in enumerate(strips):
        style = theme.dots("clear", size, name="" if k else "misclassified", rim=("ring", 1.4))
        plane.chart.draw(style | {"legendrank": 2000}, strip)


def _wrong_runs(growth: Growth, table: Table) -> Iterator[list[tuple[int, int]]]:
    """For each row, the runs of stages (start, stop) in which its leaf predicts another class."""
    tree = growth.tree
    parent, value = tree.parent.tolist(), tree.value.tolist()
    born, opens = growth.born.tolist(), growth.opens.tolist()
    for node, label in zip(tree.leaves_of(table.X).tolist(), table.y.tolist(), strict=True):
        runs: list[tuple[int, int]] = []
        while node >= 0:
            if value[node] != label and born[node] < opens[node]:
                joins = runs and runs[-1][0] == opens[node]
                runs.append((born[node], runs.pop()[1] if joins else opens[node]))
            node = parent[node]
        yield runs
