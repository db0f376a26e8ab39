"""The sum of the trees so far, beside the training rows."""

from collections.abc import Callable, Sequence

import numpy as np

from treeviz.cart import Table
from treeviz.cart.arrays import Floats
from treeviz.figures import theme
from treeviz.figures.boosting.swarms import Places, scatter, size, swarm
from treeviz.figures.plane import PREDICTION, Plane, chart_on, fits_a_plane
from treeviz.figures.regions import Axis
from treeviz.figures.shading import Shading
from treeviz.player import Chart, mark

Predict = Callable[[Floats], Sequence[Floats]]  # for encoded X, the predictions at each notch

CELLS = 60  # along each side of a plane
STEPS = 500  # along a single feature, which is about one a pixel


def sum_chart(title: str, rows: Table, predict: Predict) -> Chart:
    if not fits_a_plane(rows):
        return (_against_actual if rows.classes is None else _by_class)(title, rows, predict)
    plane = Plane(title, rows)
    grid = Shading(plane, STEPS if plane.one_feature else CELLS)
    said = predict(grid.X)
    if rows.classes is not None:
        grid.shade_votes([p.argmax(axis=1) for p in said], [p.max(axis=1) for p in said])
    elif not plane.one_feature:
        grid.shade([each[:, 0] for each in said])
    plane.points(rows, size=6)
    if plane.steps:
        grid.steps([each[:, 0] for each in said], theme.line("ink", 2.5, name=PREDICTION))
    return plane.chart


def _against_actual(title: str, rows: Table, predict: Predict) -> Chart:
    said = [each[:, 0] for each in predict(rows.X)]
    everything = np.concatenate([rows.y, *said])
    across, up = (
        Axis.of_numbers(f"{w} {rows.target}", everything) for w in ("actual", "predicted")
    )
    chart = chart_on(title, across, up)
    chart.draw(
        theme.line("muted", 1.2, "dash", "exactly right"), [mark(across.whole[0], up.whole[0])]
    )
    _draw_rows(chart, rows, across, up, [(rows.y, each) for each in said])
    return chart


def _by_class(title: str, rows: Table, predict: Predict) -> Chart:
    """A strip for each class, along which its rows move as the sum grows sure of them."""
    across = Axis("probability of the row's own class", -0.04, 1.04)
    up = Axis.of_names(rows.target, rows.class_names)
    chart = chart_on(title, across, up)
    chart.layout["xaxis"]["showgrid"] = True
    y, every = rows.y + 0.33 * scatter(len(rows)), np.arange(len(rows))
    _draw_rows(chart, rows, across, up, [(each[every, rows.y], y) for each in predict(rows.X)])
    return chart


def _draw_rows(chart: Chart, rows: Table, across: Axis, up: Axis, places: Places) -> None:
    """In their targets' colours."""
    paint = theme.Paint.of(rows)
    groups = paint.group(rows.y)
    for group in np.unique(groups).tolist():
        these = groups == group
        chart.draw(
            theme.dots(paint.colors[group], size(len(rows)), paint.symbol(group)),
            (swarm(across, x[these], up, y[these], k) for k, (x, y) in enumerate(places)),
        )
