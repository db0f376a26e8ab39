"""Bar charts: named amounts, a count for each notch, and the rows of a node along one feature."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from treeviz.cart import UNSEEN, Split, Table
from treeviz.cart.arrays import Floats, Ints
from treeviz.figures import text, theme
from treeviz.figures.numbers import amount
from treeviz.figures.regions import Axis, borders
from treeviz.figures.ticks import whole_ticks
from treeviz.player import ALWAYS, Chart, Mark, Span, mark

BINS = 20
MOST_WRAPPED = 10  # names; any more have room for only a line each
DIGIT = 8  # pixels: no sign in a bar's label is wider

Bar = tuple[int, float, str, Span]

_row_ticks = lru_cache(256)(whole_ticks)  # a tree's hundreds of histograms have few heights


def ranking(
    title: str,
    names: Sequence[str],
    most: float,
    bars: Sequence[Bar],
    wrapped: bool = False,
) -> Chart:
    """A row for each name, and bars given as (row, length, label, notches).

    In a tall, narrow chart, names that are `wrapped` leave the bars room.
    """
    chart = _rows(title, names, most, wrapped)
    _add_bars(chart, names, bars, theme.area("edge"), -0.33, 0.33)
    return chart


def paired(title: str, names: Sequence[str], series: Mapping[str, Floats]) -> Chart:
    """Two bars for each name, and a legend that tells the two series apart."""
    chart = _rows(title, names, max(each.max() for each in series.values()), wrapped=True)
    chart.layout["legend"] |= {"x": 1, "xanchor": "right"}  # it may be wider than the bars
    looks = ("muted", -0.44, -0.02), ("edge", 0.02, 0.44)
    for (name, lengths), (color, top, bottom) in zip(series.items(), looks, strict=True):
        bars = [(row, each, amount(each), ALWAYS) for row, each in enumerate(lengths.tolist())]
        _add_bars(chart, names, bars, theme.area(color, name), top, bottom)
    return chart


def light_rows(chart: Chart) -> None:
    """Have the slider walk down a ranking, and turn its bar yellow: of a pair, the second."""
    *_, boxes, _labels = (layer["marks"] for layer in chart.layers)
    chart.drag = {"y": list(range(len(boxes)))}
    chart.draw(theme.area("flag"), (box | {"on": (k, k + 1)} for k, box in enumerate(boxes)))


def _rows(title: str, names: Sequence[str], most: float, wrapped: bool) -> Chart:
    width = 18 if wrapped and len(names) <= MOST_WRAPPED else 32
    ticks: dict[float, str] = {
        row: text.wrap(name, width) for row, name in enumerate(text.short_names(names, 32))
    }
    rows = theme.axis(max(len(names), 4) - 0.4, -0.6, ticks=ticks)
    chart = Chart(title, theme.layout(theme.axis(0, 1.03 * most or 1), rows))
    rows["tickfont"]["color"] = "ink"
    chart.layout["minreducedwidth"] = 24  # short of room, the bars give way and the names do not
    return chart


def _add_bars(
    chart: Chart,
    names: Sequence[str],
    bars: Sequence[Bar],
    style: theme.Style,
    top: float,
    bottom: float,
) -> None:
    # The longest bar's label stands in the margin, which keeps its width in a narrow chart.
    margin, gap = chart.layout["margin"], chart.layout["xaxis"]["range"][1] / 50
    margin["r"] = max([margin["r"], *(DIGIT * len(label) + 4 for _, _, label, _ in bars)])
    boxes = (
        mark(
            [0, length],
            [row + top, row + bottom],
            on,
            tip=f"{text.name(names[row], 120, names)}: {label}",
        )
        for row, length, label, on in bars
    )
    chart.draw(style, boxes)
    middle = (top + bottom) / 2
    labels = (mark(length + gap, row + middle, on, text=label) for row, length, label, on in bars)
    chart.draw(theme.words(position="middle right"), labels)


def columns(title: str, across: str, up: str, counts: Ints) -> Chart:
    """A bar for each notch. The slider's own is picked out, and has its count written."""
    last, tallest = len(counts) - 1, int(counts.max()) or 1
    side = max(0.5, len(counts) * 0.03)  # as in Curves, which it may stand under
    top = 1.6 * tallest
    layout = theme.layout(
        theme.axis(-side, last + side, across, whole_ticks(0, last)),
        theme.axis(0, top, up, whole_ticks(0, int(top), 4), grid=True),
    )
    chart = Chart(title, layout, drag={"x": list(range(len(counts)))})
    bars = [mark([k - 0.4, k + 0.4], [0, many]) for k, many in enumerate(counts.tolist())]
    chart.draw(theme.area("edge"), (bar | {"tip": f"{up}: {bar['y'][1]}"} for bar in bars))
    chart.draw(theme.area("accent"), (bar | {"on": (k, k + 1)} for k, bar in enumerate(bars)))
    for k, many in enumerate(counts.tolist()):
        chart.card(k, many, [(str(many), "")], (k, k + 1), "clear", side=(0, 0.6))
    return chart


def histogram(title: str, table: Table, rows: Ints, split: Split, paint: theme.Paint) -> Chart:
    """Some rows along the split's feature, stacked by target, with the cut marked."""
    if table.classes is not None:
        rows = rows[table.y[rows] != UNSEEN]  # a class that the tree never saw has no colour
    values = table.X[rows, split.feature]
    axis = Axis.of(table.features[split.feature], values)
    held = axis.holds(values)
    if not held.all():
        title += f", for the {held.sum():,} in the {len(axis.names)} commonest categories"
    cuts = borders(*axis.divide(axis.whole, split))
    width = (axis.high - axis.low) / BINS
    if axis.names:
        width = 1 if axis.codes else np.ceil(width)
    # The cut is an edge, so that no bar straddles it.
    most = np.ceil((axis.high - axis.low) / width)
    edges = (cuts or [axis.low])[0] + width * np.arange(-most, most + 1)
    edges = np.unique(np.append(edges.clip(axis.low, axis.high), (axis.high, axis.end)))
    bins = np.searchsorted(edges, axis.centres(values[held])) - 1
    counts = np.zeros((len(paint.names), len(edges) - 1), dtype=np.intp)
    np.add.at(counts, (paint.group(table.y[rows[held]]), bins.clip(0, len(edges) - 2)), 1)

    tops = counts.cumsum(axis=0)
    tallest = int(tops.max()) or 1
    name = text.name(axis.title, 36, (each.label for each in table.features))
    layout = theme.layout(
        theme.axis(axis.low, axis.end, name, axis.ticks()),
        theme.axis(0, tallest * 1.15, "rows", _row_ticks(0, tallest), grid=True),
    )
    chart = Chart(title, layout)
    stacks: dict[int, list[Mark]] = defaultdict(list)
    filled, ends = counts.nonzero(), edges.tolist()
    for group, k, many, top in np.array([*filled, counts[filled], tops[filled]]).T.tolist():
        box = ends[k : k + 2], [top - many, top]
        tip = f"{paint.names[group]}: {text.count(many, 'row')}"
        stacks[group].append(mark(*box, ALWAYS, tip=tip))
    for group, boxes in stacks.items():
        style = theme.area(paint.colors[group], paint.legend(group))
        chart.draw(theme.line("paper", 1) | style | {"mode": "lines"}, boxes)
    chart.draw(theme.line("newest", 4), (mark([x, x], [0, tallest * 1.15]) for x in cuts))
    for x in cuts[:1]:
        # The axis has 0 and 1 even where they mark a category, and so must the label.
        on_axis = [replace(each, marks=None) if each.marks else each for each in table.features]
        label = text.asked_briefly(split, on_axis, 40)
        chart.card(x, tallest * 1.08, [(label, "")], line="newest")
    return chart
