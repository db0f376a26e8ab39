"""Predictions against the truth: a confusion matrix, or a scatter for regression."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from treeviz.analysis.scores import confusion
from treeviz.cart import Table
from treeviz.cart.arrays import Floats, Ints
from treeviz.figures import text, theme
from treeviz.figures.plane import sample
from treeviz.figures.regions import Axis
from treeviz.figures.runs import lasting
from treeviz.player import Chart, Mark, mark

MOST_POINTS = 300
MOST_LABELLED = 12  # classes whose cells still have room for a count
MOST_CELLS = MOST_LABELLED**2


def outcomes(table: Table, predictions: Iterable[Floats]) -> Chart:
    """How the rows of `table` fare under one array of predicted values for each notch."""
    return (_scatter if table.classes is None else _confusion)(table, predictions)


def _confusion(table: Table, predictions: Iterable[Floats]) -> Chart:
    names = text.short_names(table.class_names, 30)
    size, ticks = len(names), Axis.of_names("", names).ticks()
    layout = theme.layout(
        theme.axis(-0.5, size - 0.5, "predicted", ticks),
        theme.axis(size - 0.5, -0.5, "actual", ticks),
    )
    chart = Chart("Confusion matrix of the test rows", layout)

    def fullest(counts: Ints) -> Iterator[tuple[int, int]]:
        if np.count_nonzero(counts) > MOST_CELLS:
            chart.title = f"Confusion matrix of the test rows: its {MOST_CELLS} fullest cells"
        for cell in np.argsort(-counts, kind="stable")[:MOST_CELLS].tolist():
            yield cell, int(counts[cell])

    cells: dict[str, list[Mark]] = defaultdict(list)
    largest = np.bincount(table.y).max()
    for (cell, rows), on in lasting(fullest(confusion(table, v).ravel()) for v in predictions):
        actual, said = divmod(cell, size)
        half = round(0.48 * (rows / largest) ** 0.5, 3)  # the area shows the count
        box = [said - half, said + half], [actual - half, actual + half]
        tip = f"{names[actual]}, predicted {names[said]}: {text.count(rows, 'row')}"
        if rows:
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
    scale = Axis.of_numbers("", np.concatenate([actual, said.ravel()]))
    axes = (
        theme.axis(scale.low, scale.high, name, scale.ticks()) for name in ("actual", "predicted")
    )
    shown = "the test rows" if len(rows) == len(table) else f"{len(rows)} of the test rows"
    chart = Chart(f"Predicted against actual, for {shown}", theme.layout(*axes))
    chart.draw(theme.line("muted", 1.5, "dash"), [mark(scale.whole[0], scale.whole[0])])
    points = lasting(enumerate(values) for values in said.tolist())
    chart.draw(theme.dots("accent", 6), (mark(actual[row], y, on) for (row, y), on in points))
    return chart
