"""Overfit: train and test scores part as a limit lets the tree grow."""

from collections.abc import Iterator
from dataclasses import replace

from treeviz.cart import Table
from treeviz.cart.arrays import Floats
from treeviz.datasets import Dataset
from treeviz.figures import text, theme
from treeviz.figures.curves import Curves, log_scale
from treeviz.figures.diagram import MOST_SPLITS, diagram
from treeviz.figures.growth import Growth, sharing
from treeviz.figures.hovers import hovers
from treeviz.figures.metric import Metric
from treeviz.figures.outcomes import outcomes
from treeviz.figures.plane import MOST_SPLITS as MOST_IN_A_PLANE
from treeviz.figures.plane import fits_a_plane
from treeviz.figures.ticks import whole_ticks
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.axes import plane_columns
from treeviz.lessons.common.holdout import (
    HOLD_OUT,
    NO_TEST,
    held_out_plane,
    narrowed,
    paint_of,
    trained,
)
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Settings
from treeviz.lessons.overfit.captions import baseline, captions
from treeviz.lessons.overfit.ladder import THIN, Ladder
from treeviz.lessons.overfit.options import (
    AXES,
    DETAILS,
    GROWING,
    OUTCOMES,
    PLANE,
    SLIDER,
    SPREAD,
    pictures,
)
from treeviz.lessons.overfit.reshuffles import Spread
from treeviz.player import Chart, Scene, Slider

# Of all the notches' trees together, so that a Scene stays small.
DIAGRAM_SPLITS, PLANE_SPLITS = 520, 1200

OVERFITTING = "Overfitting is when the training score rises and the test score does not."
SPREAD_GUIDE = "Drag the depth. Do not choose by the test curve: its peak is partly luck."


def scene(data: Dataset, settings: Settings) -> Scene:
    columns = plane_columns(data, settings) if settings[PLANE] else ()
    tree, train, test = trained(data, settings, columns) if columns else narrowed(data, settings)
    table = data.table.select(columns) if columns else data.table
    spread = Spread.of(table, train, settings) if settings[SPREAD] else None
    ladder = Ladder.of(tree, train, paint_of(data), settings, spread.deepest if spread else 0)
    scores = [ladder.scores(rows) for rows in (train, test) if len(rows)]
    # A user's model, fitted to that depth, could break ties otherwise.
    label = "depth" if data.tree and ladder.is_depth else ladder.limit

    shown = pictures(data, settings, fits_a_plane(train))
    panels = {"curves": _curves(label, ladder, train, scores, spread)}
    notes = [*footnotes.on_features(data, table), *_footnotes(data, ladder, train, test)]
    if spread:
        panels["wins"] = spread.chart(label, len(ladder.values))
        notes.append(spread.footnote)
    if "outcomes" in shown:
        panels["outcomes"] = outcomes(test, ladder.predictions(test))
    if "plane" in shown:
        in_plane = sharing(ladder.growths, PLANE_SPLITS, each=MOST_IN_A_PLANE)
        plane = held_out_plane(data, train, test, *in_plane)
        panels["plane"] = plane.chart
        notes += footnotes.on_plane(plane, train, test, growth=in_plane[0])
        notes += _on_room("plane", in_plane)
    thin = 0 if spread else THIN  # yellow is then the colour of cross-validation's star
    flagged = [replace(growth, thin=thin) for growth in ladder.growths]
    in_diagram = sharing(flagged, DIAGRAM_SPLITS, each=MOST_SPLITS)
    if "tree" in shown:
        panels["tree"] = _tree(in_diagram, "plane" not in shown, settings[DETAILS])
        notes += _on_room("diagram", in_diagram)

    if spread:
        guide, told = SPREAD_GUIDE, spread.captions(ladder.growths[0], Metric.of(train), scores[-1])
    else:
        drag = "Drag the depth." if ladder.is_depth else "Drag right for a larger tree."
        guide, told = f"{drag} {OVERFITTING}", captions(ladder, train, test, scores)
    tips, chains = hovers(*in_diagram)
    return Scene(
        guide=guide if len(test) else NO_TEST,
        slider=Slider(label, [f"{value:,}" for value in ladder.values], ladder.start),
        captions=list(told),
        panels=panels,
        grid=_grid(shown),
        footnotes=notes,
        tips=tips,
        chains=chains,
    )


def _grid(shown: list[str]) -> str:
    """The curves are on the left, above any other chart of scores."""
    match shown:
        case [_, "plane", "tree"]:
            return '"curves plane tree" 1fr / 5fr 7fr 6fr'
        case [_, "wins", beside]:
            return f'"curves {beside}" 4fr "wins {beside}" 3fr / 6fr 11fr'
        case _:
            return f'"curves {shown[-1]}" 3fr "{shown[-2]} {shown[-1]}" 2fr / 6fr 11fr'


def _curves(
    label: str, ladder: Ladder, table: Table, scores: list[Floats], spread: Spread | None
) -> Chart:
    """`scores` are those of the training rows and, if there are any, of the test rows."""
    metric, train, test = Metric.of(table), scores[0], scores[-1]
    bands = [band[:, : len(train)] for band in spread.shuffles.bands] if spread else []
    places, ticks = (
        ([], whole_ticks(0, len(train) - 1)) if ladder.is_depth else log_scale(ladder.values)
    )
    curves = Curves(
        f"{'Train and test' if scores[1:] else 'Training'} {metric.name}",
        label if ladder.is_depth else f"{label} (log scale)",
        ticks,
        metric,
        [train, test, *bands],
        floor=0.14,
        places=places,
    )
    if spread:
        curves.band(bands[0], "haze")
        curves.band(bands[1], "veil")
    curves.baseline(f"always {baseline(ladder)}", test[0])
    curves.cursor()
    if scores[1:]:
        curves.gap(train, test)
    for name, each, side in zip(("train", "test"), scores, (1, -1), strict=False):
        curves.series(name, each, side)
    return curves.chart


def _tree(growths: list[Growth], legend: bool, detailed: bool) -> Chart:
    chart = diagram("The tree", *growths, legend=legend, detailed=detailed)
    if any(growth.tree.rows.min() <= growth.thin for growth in growths):
        theme.add_key(chart, theme.dots("flag", name="one or two rows"))
    return chart


def _footnotes(data: Dataset, ladder: Ladder, train: Table, test: Table) -> Iterator[str]:
    yield f"{text.count(len(train), 'training row')}, {text.count(len(test), 'test row')}."
    yield "The dashed line is the baseline."
    first, *others = ladder.growths
    yield from footnotes.on_trained(data, first)
    if data.tree:
        yield "Each tree is yours, cut short: nothing is fitted again."
    if others:
        yield "Each value grows a new tree."
        yield from footnotes.on_depth(others[-1])


def _on_room(picture: str, growths: list[Growth]) -> Iterator[str]:
    if room := growths[-1].room:
        yield f"The {picture} has room for {room:,} splits of each tree; the scores use them all."


LESSON = Lesson(
    "Overfit",
    "pima",
    scene,
    shown=(SLIDER, PLANE, *AXES, OUTCOMES, SPREAD, DETAILS),
    folded=(*HOLD_OUT, *GROWING),
)
