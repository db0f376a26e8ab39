"""The pictures of a forest, with a notch for each tree that joins it."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

import numpy as np

from treeviz.analysis.forest import Forest, votes
from treeviz.analysis.grove import answers
from treeviz.cart import Table
from treeviz.cart.arrays import Array, Floats, Ints
from treeviz.figures import text, theme
from treeviz.figures.curves import SERIES, WORST_R2, Curves
from treeviz.figures.diagram import diagram
from treeviz.figures.growth import Growth
from treeviz.figures.metric import Metric
from treeviz.figures.numbers import number, percent
from treeviz.figures.plane import PREDICTION, Plane, sample
from treeviz.figures.regions import Axis
from treeviz.figures.shading import Shading
from treeviz.figures.ticks import round_ticks, whole_ticks
from treeviz.player import ALWAYS, Chart, Mark, Span, mark

CELLS = 48  # along each side of a plane
STEPS = 400  # along a single feature
MOST_POINTS = 600  # of a sample, which is drawn anew at each notch
FEW_POINTS = 120  # which have room to be larger
SIZES = {"drawn once": 5.5, "twice": 8, "more": 11}  # of a row's point
DEPTH = 2  # of a diagram
BINS = 24
MOST_TICKS = 4  # of the scores, whose chart may be low


def tree_on_plane(forest: Forest, train: Table) -> Chart:
    """The newest tree's boxes, or its steps, under its sample."""
    plane = Plane("The newest tree, on its bootstrap sample", train)
    if not plane.steps:
        plane.shade_in_turn(forest.trees)
    rows = _rows_on(plane, train)
    places = np.array(plane.place(train.take(rows))).reshape(-1, 2)
    _add_sample(plane.chart, plane.paint, places, train.y[rows], forest.drawn[:, rows])
    if plane.steps:
        grid = Shading(plane, STEPS, np.concatenate([tree.threshold for tree in forest.trees]))
        grid.steps(answers(forest.trees, grid.X), theme.line("ink", 1.5))
    plane.chart.layout["legend"].pop("title", None)
    return plane.chart


def rows_over_tree(forest: Forest, train: Table) -> Chart:
    """Where no plane would be true: the newest sample, above its tree's first questions."""
    paint = theme.Paint.of(train)
    growths = Growth.in_turn(forest.trees, paint)
    top = diagram("", *(replace(growth, deepest=DEPTH) for growth in growths))
    chart = Chart(
        "The newest bootstrap sample, and the top of its tree",
        theme.layout(theme.axis(0, 1), theme.axis(-0.2, 2.35)),
        [layer for layer in top.layers if layer["when"] == "always"],
        [{key: value for key, value in card.items() if key != "zoom"} for card in top.cards],
        top.bars,
    )
    rows = sample(len(train), MOST_POINTS)
    rows = rows[np.argsort(train.y[rows], kind="stable")]
    lines = math.ceil(math.sqrt(len(rows) / 3))
    column, line = np.divmod(np.arange(len(rows)), lines)
    places = np.column_stack([(column + 0.5) / (column[-1] + 1), 2.3 - (line + 0.5) / lines])
    _add_sample(chart, paint, places.round(3), train.y[rows], forest.drawn[:, rows])
    for group, color in enumerate(paint.colors):
        theme.add_key(chart, theme.dots(color, 8, paint.symbol(group), paint.legend(group)))
    return chart


def _rows_on(plane: Plane, train: Table) -> Ints:
    rows = plane.rows(train)
    return rows[sample(len(rows), MOST_POINTS)]


def _add_sample(chart: Chart, paint: theme.Paint, places: Floats, y: Array, drawn: Ints) -> None:
    """Every row as a hollow point, and over it a solid one, as large as it was often drawn."""
    groups, times = paint.group(y), drawn.clip(0, len(SIZES))
    scale = 1.5 if len(y) <= FEW_POINTS else 1
    for count, (name, usual) in enumerate({"left out": 4.5, **SIZES}.items()):
        size = scale * usual
        for group in np.unique(groups).tolist():
            color, symbol, own = paint.colors[group], paint.symbol(group), groups == group
            shown = enumerate(own & (times == count))
            solid = (_points(places[rows], (k, k + 1)) for k, rows in shown if rows.any())
            points = solid if count else [_points(places[own])]
            chart.draw(_dots(color, size, symbol, hollow=not count), points)
        theme.add_key(chart, _dots("muted", size, "circle", hollow=not count) | {"name": name})
    chart.layout["legend"]["itemsizing"] = "trace"


def _points(places: Floats, on: Span = ALWAYS) -> Mark:
    """Many points as one mark, which keeps the Scene small."""
    return mark(places[:, 0].tolist(), places[:, 1].tolist(), on)


def _dots(color: str, size: float, symbol: str, hollow: bool) -> theme.Style:
    return theme.dots("paper" if hollow else color, size, symbol, rim=(color, 1))


def vote_on_plane(forest: Forest, train: Table) -> Plane:
    """Classes by their share of the votes, or the mean of the trees' numbers."""
    regression = train.classes is None
    plane = Plane("The mean of the trees" if regression else "The share of the votes", train)
    grid = Shading(plane, STEPS if plane.one_feature else CELLS)
    said = answers(forest.trees, grid.X)
    winners, shares = zip(*votes(train, said), strict=True)
    if plane.steps:
        grid.steps(said, theme.line("edge", 1, name="each tree") | {"opacity": 0.6}, stay=True)
        grid.steps(winners, theme.line("ink", 2, name=PREDICTION))
    elif regression:
        grid.shade(winners)
    else:
        grid.shade_votes(winners, shares)
    plane.points(train.take(_rows_on(plane, train)), size=7)
    return plane


def scores(forests: Mapping[str, Forest], forest: Forest, one: float, metric: Metric) -> Chart:
    """A forest's two scores, beside the test scores of `one` tree and of the other `forests`."""
    lines = {f"{kind}, test": (f.test, "edge") for kind, f in forests.items() if f is not forest}
    lines["out-of-bag"] = forest.out_of_bag, SERIES["cross-validation"][0]
    (own,) = (kind for kind, f in forests.items() if f is forest)
    lines[f"{own}, test" if len(forests) > 1 else "test"] = forest.test, SERIES["test"][0]
    known = [each[~np.isnan(each)] for each, _ in reversed(lines.values())]
    ticks = {n - 1: label for n, label in whole_ticks(1, len(forest), about=5).items()}
    curves = Curves("The scores as trees join", "trees", ticks, metric, [*known, one])
    up = curves.chart.layout["yaxis"]
    if len(up["tickvals"]) > MOST_TICKS:
        up |= {part: up[part][::2] for part in ("tickvals", "ticktext")}
    curves.baseline("one tree, test", one)
    curves.cursor()
    for rank, (name, (each, color)) in enumerate(lines.items(), 1):
        # There is no out-of-bag score until a row has been left out.
        x = np.flatnonzero(~np.isnan(each)).tolist()
        y = np.maximum(each[x], WORST_R2).round(5).tolist()
        style = theme.line(color, 2.5, name=name) | {"legendrank": len(lines) - rank + 1}
        curves.chart.draw(style, [mark(x, y)])
        now = (mark(k, score, (k, k + 1)) for k, score in zip(x, y, strict=True))
        curves.chart.draw(theme.dots(color, 12, rim=("paper", 2)), now)
    return curves.chart


def disagreement(forests: Mapping[str, Forest], chosen: Forest, test: Table) -> Chart:
    """For each forest, a histogram of the distances between its trees so far, and their mean."""
    regression = test.classes is None
    write, edges = number if regression else percent, _bin_edges(forests.values(), test)
    ticks = {
        at: label if regression else f"{number(100 * at)}%"
        for at, label in round_ticks(edges[0], edges[-1]).items()
        if at >= 0 and (regression or at <= 1)
    }
    title = "mean difference on the test rows" if regression else "test rows on which they disagree"
    names = {row + 0.4: text.wrap(name, 8) for row, name in enumerate(forests)}
    room = (edges[-1] - edges[0]) / 25  # for the label of a tick at the very end
    across = theme.axis(edges[0], edges[-1] + room, title, ticks)
    chart = Chart(
        "How much each pair of trees differs",
        theme.layout(across, theme.axis(0, len(forests), "", names)),
    )
    for row, forest in enumerate(forests.values()):
        _add_histograms(chart, forest, edges, row, forest is chosen, write)
    chart.card(edges[0] / 2 + edges[-1] / 2, 1, [("", "It takes two trees to disagree.")], (0, 1))
    return chart


def _bin_edges(forests: Iterable[Forest], test: Table) -> Floats:
    every = np.concatenate([pairs for forest in forests for pairs in forest.pairs])
    axis = Axis.of_numbers("", every)
    if test.classes is None:
        return np.linspace(axis.low, axis.high, BINS + 1)
    rows = math.ceil(len(test) * (axis.high - axis.low) / BINS)  # so many whole counts in each bin
    edges = (round(every.min() * len(test)) - 0.5 + rows * np.arange(BINS + 1)) / len(test)
    return np.asarray(edges[: np.searchsorted(edges, every.max()) + 1].round(5))


def _add_histograms(
    chart: Chart,
    forest: Forest,
    edges: Floats,
    row: int,
    chosen: bool,
    write: Callable[[float], str],
) -> None:
    """One for each notch from the second, between the heights `row` and `row` + 1."""
    color, fill = ("accent", "veil") if chosen else ("muted", "haze")
    counts = np.cumsum([np.histogram(pairs, edges)[0] for pairs in forest.pairs], axis=0)
    x, shapes, means = np.repeat(edges, 2).tolist(), [], []
    for k in range(1, len(forest)):
        on, mean = (k, k + 1), forest.apart(k + 1)
        tops = (row + 0.85 * counts[k] / counts[k].max()).round(2).repeat(2).tolist()
        shapes.append(mark(x, [row, *tops, row], on))
        means.append(mark([mean, mean], [row, row + 0.92], on))
        chart.card(mean, row + 0.3, [(write(mean), "")], on, line=color)
        roots = f"{text.count(forest.roots(k + 1), 'feature')}\nat the roots"
        chart.card(edges[-1], row + 0.65, [("", roots)], on, fill="clear")
    chart.draw(theme.area(fill) | theme.line(color, 1), shapes)
    chart.draw(theme.line(color, 3), means)
