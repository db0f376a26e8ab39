"""Pictures of the search at one node: gains by threshold, the two sides, and impurity."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from treeviz.cart import Candidates, Feature, Tree, checkpoint, impurity
from treeviz.cart.arrays import Floats, Ints
from treeviz.figures import text, theme
from treeviz.figures.numbers import printed
from treeviz.figures.ticks import round_ticks
from treeviz.player import Chart, Mark, Span, mark

MOST_POINTS = 3000  # on the curves of the features that are not under the slider
MOST_TIES = 200  # in all, though each feature may show one
MOST_NAMED = 8  # features; among more, too little of each name would be left
FOOT = 0.4  # the room for names below the curves, as a share of their height
LOW_SIDE = 0.2  # below this impurity a side has no room for a label under it
DASHES = {"gini": "solid", "entropy": "2px,3px", "misclassification": "7px,4px"}  # always drawn


def feature_id(feature: int) -> str:
    return f"f{feature}"


def thinned(scan: Candidates, most: int) -> Ints:
    """About `most` of a feature's candidates, evenly spread, always with its best."""
    if len(scan.gain) <= most:
        return np.arange(len(scan.gain))
    even = np.linspace(0, len(scan.gain) - 1, most).astype(np.intp)
    return np.unique([*even, scan.gain.argmax(), *np.flatnonzero(scan.best)[:most]])


def _positions(scan: Candidates) -> Floats:
    """Candidates from 0 to 1: at their thresholds, or else evenly in the order of the scan."""
    at, finite = scan.threshold, np.isfinite(scan.threshold)
    if finite.sum() < 2:
        return (np.arange(len(at)) + 0.5) / max(len(at), 1)
    low, high = at[finite].min() / 2, at[finite].max() / 2
    share = (at / 2 - low) / (high - low or 1)
    return share if finite.all() else np.where(finite, 0.9 * share, 1)


def _height(gain: float) -> float:
    """A gain as it is drawn: without its last digits, in which machines' logarithms differ."""
    return float(f"{gain:.6g}")


def gains(
    tree: Tree,
    node: int,
    X: Floats,
    scans: Sequence[Candidates],
    chosen: int,
    notches: Sequence[tuple[int | None, float]],
    hidden: bool = False,
) -> Chart:
    """A facet for each feature. A notch is a candidate of the chosen one, or None, and its gain.

    `X` holds the node's rows. If `hidden` there are no curves, and the scale is the node's
    impurity, which no gain can pass.
    """
    features, word = tree.features, text.gain_name(tree.criterion)
    widths = np.ones(len(features))
    widths[chosen] = max(1, len(features) / 3)
    edges = (np.concatenate([[0], widths.cumsum()]) / widths.sum()).round(5)
    facets = list(pairwise(edges.tolist()))
    across = [
        (left + (right - left) * (0.06 + 0.88 * _positions(scan))).round(5)
        for (left, right), scan in zip(facets, scans, strict=True)
    ]
    best = max([scan.gain.max(initial=0) for scan in scans] + [gain for _, gain in notches])
    top = _height(tree.impurity[node] if hidden else best) or 1
    ticks = {tick: label for tick, label in round_ticks(0, top, 3).items() if tick >= 0}
    up = theme.axis(-FOOT * top, 1.35 * top, "gain", ticks, grid=True)
    title = f"{word.capitalize()} of {'your cut' if hidden else 'each candidate'}"
    chart = Chart(title, theme.layout(theme.axis(0, 1), up))

    _add_facets(chart, features, X, facets, chosen, up["range"])
    if not hidden:
        _add_curves(chart, features, scans, across, chosen, word)
        _name_peaks(chart, features, scans, across, facets)
    known = [(k, across[chosen][i]) for k, (i, _) in enumerate(notches) if i is not None]
    places = np.interp(range(len(notches)), *zip(*known or [(0, edges[chosen])], strict=True))
    chart.drag = {"x": places.tolist()}
    now = (mark(places[k], _height(gain), (k, k + 1)) for k, (_, gain) in enumerate(notches))
    chart.draw(theme.dots("newest", 11, name="your cut"), now)
    return chart


def _add_facets(
    chart: Chart,
    features: Sequence[Feature],
    X: Floats,
    facets: Sequence[tuple[float, float]],
    chosen: int,
    height: Sequence[float],
) -> None:
    """Each feature's strip, with its name under it."""
    others = []
    names = text.short_names(feature.label for feature in features)
    for f, (name, facet) in enumerate(zip(names, facets, strict=True)):
        if f != chosen:
            others.append(mark(facet, height, id=feature_id(f), tip=name))
        if f == chosen or len(features) <= MOST_NAMED:
            wordings = [(n, "") if f == chosen else ("", n) for n in _names(features, f, X[:, f])]
            chart.card(sum(facet) / 2, height[0] / 2, wordings, fill="clear", within=facet)
    chart.draw(theme.area("card"), [mark(facets[chosen], height)])
    chart.draw(theme.area("veil"), others, when="hovered")
    if len(features) <= 60:
        chart.draw(theme.line("faint", 1), (mark([right, right], height) for _, right in facets))


def _names(features: Sequence[Feature], feature: int, values: Floats) -> Iterator[str]:
    """A facet's label in one or two lines, from the fullest wording down."""
    name, known = text.label(features, feature, 40), values[np.isfinite(values)]
    if not features[feature].levels and len(known) and known.min() < known.max():
        first, last = text.roughly(features[feature], [known.min(), known.max()])
        yield from (f"{name}:{space}{first} to {last}" for space in " \n")
    yield name
    yield from (_in_two_lines(features, feature, most) for most in (40, 28, 22, 16, 12))
    for most in 8, 6, 4:
        words = [_first_words(each.label, most) for each in features]
        if words.count(words[feature]) == 1:
            yield words[feature]
    yield from (_in_two_lines(features, feature, most) for most in (8, 5))


def _in_two_lines(features: Sequence[Feature], feature: int, most: int) -> str:
    name = text.label(features, feature, most)
    lines = name.replace("…", "…\n", 1) if "…" in name else text.wrap(name, most * 2 // 3)
    return lines if lines.count("\n") == 1 else name


def _first_words(name: str, most: int) -> str:
    """The first two, one above the other: in a narrow strip they say more than a name's ends."""
    words = re.findall(r"[^\s_]+", name)[:2] or [name]
    return "\n".join(word if len(word) <= most else f"{word[: most - 1]}." for word in words)


def _add_curves(
    chart: Chart,
    features: Sequence[Feature],
    scans: Sequence[Candidates],
    across: Sequence[Floats],
    chosen: int,
    word: str,
) -> None:
    """Each feature's gains, with its peak marked."""
    marks: dict[str, list[Mark]] = defaultdict(list)
    for feature, (scan, x) in enumerate(zip(scans, across, strict=True)):
        y, mine = scan.gain, feature == chosen
        shown = thinned(scan, 400 if mine else max(MOST_POINTS // len(features), 4))
        if not len(shown):
            continue
        marks["mine" if mine else "others"].append(
            mark(x[shown], list(map(_height, y[shown].tolist())))
        )
        tied = np.flatnonzero(scan.best)[: max(MOST_TIES - len(marks["tie"]), 1)]
        for i in tied if len(tied) else [y.argmax()]:
            checkpoint()
            rule = text.asked(scan.split(int(i)), features)
            kind = ("tie" if marks["best"] else "best") if scan.best[i] else "runner-up"
            tip = f"{text.shorten(rule, 200)}: {word} {printed(y[i])}"
            marks[kind].append(mark(x[i], _height(y[i]), tip=tip))

    chart.draw(theme.line("edge", 2), marks["others"])
    chart.draw(theme.line("accent", 2.5), marks["mine"])
    chart.draw(theme.dots("flag", 17, "star", "winner", ("ink", 1.2)), marks["best"])
    chart.draw(theme.dots("paper", 15, "star", "exact tie", ("ink", 1.2)), marks["tie"])
    chart.draw(theme.dots("muted", 8, name="best of its feature"), marks["runner-up"])


def _name_peaks(
    chart: Chart,
    features: Sequence[Feature],
    scans: Sequence[Candidates],
    across: Sequence[Floats],
    facets: Sequence[tuple[float, float]],
) -> None:
    """What the highest peaks ask, each within its strip. Among many, only the winner has words."""
    able = [scan for scan in scans if len(scan)]
    able.sort(key=lambda scan: (not scan.best.any(), -_height(scan.gain.max())))
    named = len(features) <= MOST_NAMED
    for scan in able[: 3 if named else 1]:
        f, peak = scan.feature, int((scan.best if scan.best.any() else scan.gain).argmax())
        split, place = scan.split(peak), (across[f][peak], _height(scan.gain[peak]))
        wordings = [("", text.asked_briefly(split, features, 36))]
        if named:
            wordings.append(("", text.shorten(text.question(split, features)[1], 36)))
            chart.card(*place, wordings, fill="clear", side=(0, 1), within=facets[f])
        else:
            chart.card(*place, wordings, fill="clear", side=(0, 1))


def sides(paint: theme.Paint, bars: Sequence[tuple[int, Ints, str, str, Span]]) -> Chart:
    """Stacked bars: (place from the top, rows of each colour, heading, detail, notches)."""
    total = max(int(counts.sum()) for _, counts, *_ in bars)
    layout = theme.layout(theme.axis(0, total), theme.axis(3, 0))
    chart = Chart("The node and its two sides", layout, opens=True)
    boxes: dict[str, list[Mark]] = defaultdict(list)
    for place, counts, heading, detail, on in bars:
        ends = counts.cumsum().tolist()
        for group in np.flatnonzero(counts).tolist():
            box = [ends[group] - int(counts[group]), ends[group]], [place + 0.62, place + 0.9]
            boxes[paint.colors[group]].append(mark(*box, on))
        wordings = [(heading, text.shorten(detail, most)) for most in (70, 44, 30)]
        chart.card(total / 2, place + 0.32, wordings, on, "clear")
    for color, marks in boxes.items():
        chart.draw(theme.area(color), marks)
    return chart


def impurities(criterion: str, name: str, shares: Sequence[tuple[float, float, float]]) -> Chart:
    """The three measures against one class's share; and (parent, yes, no) shares, by notch."""
    layout = theme.layout(
        theme.axis(-0.04, 1.04, f"share of {name}", {0: "0", 0.5: "½", 1: "1"}),
        theme.axis(-0.06, 1.2, "", {0: "0", 0.5: "0.5", 1: "1"}),
    )
    chart = Chart("Impurity of two classes", layout)

    def measure(kind: str, share: Sequence[float]) -> Floats:
        counts = np.column_stack([share, np.subtract(1, share)])
        return np.asarray(impurity(kind, counts)).round(4)

    x = np.linspace(0, 1, 61).round(4).tolist()
    for kind, dash in (DASHES | {criterion: DASHES.get(criterion, "solid")}).items():
        color, width = ("ink", 3) if kind == criterion else ("muted", 1.5)
        chart.draw(theme.line(color, width, dash, text.CRITERIA[kind]), [mark(x, measure(kind, x))])
    nodes = [mark(at, measure(criterion, [at])[0]) for at, *_ in shares[:1]]
    for node in nodes:  # named first, and above the curve, since a side may lie right on it
        chart.card(node["x"], node["y"], [("node", "")], side=(0, 0.8))
    chords, drops = [], []
    for k, share in enumerate(shares):
        at, height = np.round(share, 4).tolist(), measure(criterion, share).tolist()
        on, (low, high) = (k, k + 1), np.argsort(at[1:]) + 1
        mean = float(np.interp(at[0], [at[low], at[high]], [height[low], height[high]]))
        chords.append(mark(at[1:], height[1:], on))
        drops.append(mark([at[0], at[0]], [height[0], round(mean, 4)], on))
        for side, answer in (1, "yes"), (2, "no"):
            lift = 0.8 if height[side] < LOW_SIDE else -0.8
            chart.card(at[side], height[side], [(answer, "")], on, side=(0, lift))
    chart.draw(theme.line("accent", 3), drops)
    chord = theme.dots("newest", 10) | theme.line("newest", 2) | {"mode": "lines+markers"}
    chart.draw(chord, chords)
    chart.draw(theme.dots("accent", 12, "diamond"), nodes)
    return chart
