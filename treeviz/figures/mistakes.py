"""The rows that a growing tree gets wrong: outlined, and on top so that none is hidden."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from treeviz.cart import Table
from treeviz.figures import theme
from treeviz.figures.growth import Growth
from treeviz.figures.plane import Plane
from treeviz.player import Mark, mark

NAME = "misclassified"
MARKS_A_TRACE = 200
MOST_TRACES = 6  # of one class


def outline_mistakes(plane: Plane, growth: Growth, table: Table) -> None:
    """From the first split on. Before it, every row but those of one class would be outlined."""
    if table.classes is None:
        return
    table = table.take(plane.rows(table))
    wrong: dict[int, list[Mark]] = defaultdict(list)
    rows = zip(table.y.tolist(), plane.place(table), _wrong_runs(growth, table), strict=True)
    for row, (label, place, runs) in enumerate(rows):
        spans = (growth.span(max(start, 1), stop) for start, stop in runs if stop > 1)
        wrong[label] += [mark(*place, on, **plane.handle(row)) for on in spans]
    size, width = (
        float(np.interp(len(table), [150, 1500], ends)) for ends in ((11.5, 7), (2.2, 1.4))
    )
    for label, marks in sorted(wrong.items()):
        color, symbol = plane.paint.colors[label], plane.paint.symbol(label)
        # A split changes the mistakes of one box only, so many go in strips, a trace each.
        marks.sort(key=lambda each: each["x"])
        for strip in np.array_split(
            np.array(marks), min(1 + len(marks) // MARKS_A_TRACE, MOST_TRACES)
        ):
            plane.chart.draw(theme.dots(color, size, symbol, rim=("ink", width)), strip)
    plane.key(theme.dots("paper", name=NAME, rim=("ink", 3)) | {"legendrank": 2000})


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
