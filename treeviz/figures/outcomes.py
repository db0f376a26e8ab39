"""Predictions against the truth: a confusion matrix, or a scatter for regression."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from treeviz.cart import Table
from treeviz.cart.arrays import Floats
from treeviz.figures import text, theme
from treeviz.figures.plane import sample
from treeviz.figures.regions import Axis
from treeviz.player import Chart, Mark, mark

MOST_POINTS = 300
MOST_LABELLED = 12  # classes whose cells still have room for a count


def outcomes(table: Table, predictions: Iterable[Floats]) -> Chart:
    """How the rows of `table` fare under one array of predicted values for each notch."""
    return (_scatter if table.classes is None else _confusion)(table, predictions)


def _confusion(table: Table, predictions: Iterable[Floats]) -> Chart:
    names = table.class_names
    size = len(names)
    ticks = Axis("", 0, 1, names).ticks()
    layout = theme.layout(
        theme.axis(-0.5, size - 0.5, "predicted", ticks),
        theme.axis(size - 0.5, -0.5, "actual", ticks),
    )
    chart = Chart("Confusion matrix of the test rows", layout)
    cells: dict[str, list[Mark]] = defaultdict(list)
    largest = np.bincount(table.y).max()
    for notch, values in enumerate(predictions):
        counts = np.bincount(table.y * size + values.astype(np.intp), minlength=size * size)
        for cell in range(size * size) if size <= MOST_LABELLED else np.flatnonzero(counts):
            actual, said = divmod(int(cell), size)
            rows, on = int(counts[cell]), (notch, notch + 1)
            half = round(0.48 * (rows / largest) ** 0.5, 3)  # the area shows the count
            box = [said - half, said + half], [actual - half, actual + half]
            tip = f"{names[actual]}, predicted {names[said]}: {text.count(rows, 'row')}"
            cells["veil" if actual == said else "haze"].append(mark(*box, on, tip=tip))
            if size <= MOST_LABELLED:
                chart.card(said, actual, [(f"{rows:,}", "")], on, "clear", tip=tip)
    for color, boxes in cells.items():
        chart.draw(theme.area(color), boxes)
    if size <= MOST_LABELLED:
        rules = [([k + 0.5] * 2, [-0.5, size - 0.5]) for k in range(size - 1)]
        grid = [mark(*ends) for rule in rules for ends in (rule, rule[::-1])]
        chart.draw(theme.line("faint", 1), grid)
    return chart


def _scatter(table: Table, predictions: Iterable[Floats]) -> Chart:
    rows = sample(len(table), MOST_POINTS)
    actual = table.y[rows].tolist()
    said = np.array([values[rows] for values in predictions])
    scale = Axis.of("", np.concatenate([actual, said.ravel()]))
    axes = (
        theme.axis(scale.low, scale.high, name, scale.ticks()) for name in ("actual", "predicted")
    )
    shown = "the test rows" if len(rows) == len(table) else f"{len(rows)} of the test rows"
    chart = Chart(f"Predicted against actual, for {shown}", theme.layout(*axes))
    chart.draw(theme.line("muted", 1.5, "dash"), [mark(scale.whole[0], scale.whole[0])])
    points = []
    for x, history in zip(actual, said.T, strict=True):
        changes = [0, *np.flatnonzero(np.diff(history)) + 1, len(history)]
        points += [mark(x, history[a], (a, b)) for a, b in pairwise(changes)]
    chart.draw(theme.dots("accent", 6), points)
    return chart
