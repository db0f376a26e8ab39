"""Split: why the tree chose this cut, and whether a student can do better."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from treeviz.cart import Table, Tree, impurity, question
from treeviz.cart.arrays import Floats, Ints
from treeviz.datasets import Dataset
from treeviz.figures import scan, text, theme
from treeviz.figures.diagram import diagram, hovers
from treeviz.figures.growth import Growth
from treeviz.figures.plane import Plane
from treeviz.figures.regions import borders
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.axes import (
    ALL_FEATURES,
    AXES,
)
from treeviz.lessons.common.growing import (
    CRITERION,
    MIN_SAMPLES_LEAF,
)
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Settings
from treeviz.lessons.split.board import (
    CATEGORIES,
    CUTS,
    FEATURE,
    FINISH,
    MOST_LEAVES,
    NODE,
    Board,
    act,
    board,
    take_back,
)
from treeviz.lessons.split.contest import contest
from treeviz.lessons.split.cuts import MOST_CUTS
from treeviz.player import ALWAYS, Action, Chart, Mark, Notes, Scene, Slider


@dataclass(frozen=True)
class Side:
    """Some rows: how many have each colour, their impurity, and what they would predict."""

    counts: Ints
    impurity: float
    value: float

    @classmethod
    def of(cls, y: Floats, paint: theme.Paint, criterion: str) -> "Side":
        counts = np.bincount(paint.group(y), minlength=len(paint.names))
        if criterion == "squared_error":
            return cls(counts, float((y - y[0]).var()), float(y.mean()))
        return cls(counts, float(impurity(criterion, counts)), int(counts.argmax()))

    @property
    def rows(self) -> int:
        return int(self.counts.sum())


def scene(data: Dataset, settings: Settings) -> Scene:
    now = board(data, settings)
    tree, paint, here = now.tree, theme.Paint.of(now.table), now.table.take(now.rows)
    growth = Growth.still(tree, paint, hold=max(len(now.offers), 1))
    parent = Side.of(here.y, paint, tree.criterion)
    pairs = []
    for _, split in now.offers:
        left = split.goes_left(here.X[:, now.feature])
        yes, no = (Side.of(here.y[rows], paint, tree.criterion) for rows in (left, ~left))
        pairs.append((yes, no))
    decreases = [
        _decrease(parent, pair) if i is None else float(now.scans[now.feature].decrease[i])
        for (i, _), pair in zip(now.offers, pairs, strict=True)
    ]
    share = len(here) / len(now.table)
    notches = [
        (i, share * decrease) for (i, _), decrease in zip(now.offers, decreases, strict=True)
    ]

    whose = "Your tree" if now.own else "The algorithm's tree"
    panels: dict[str, Chart | Notes] = {
        "plane": _plane(now, here, growth, pairs),
        "sides": _sides(tree, paint, parent, pairs),
        "tree": diagram(whose, growth),
        "gains": scan.gains(now.table.features, now.scans, share, now.feature, notches),
    }
    if tree.classes is not None:
        panels["measures"] = _measures(tree, parent, pairs)
    if now.own:
        panels["contest"] = Notes("", contest(now, settings[FINISH]))
    corner = "measures" if "measures" in panels else "gains"
    row = '"contest contest contest" auto' if now.own else ""

    captions = [_caption(now, k, parent, pairs[k], decreases[k]) for k in range(len(pairs))]
    values = [text.shorten(question(split, tree.features)[1], 22) for _, split in now.offers]
    actions = [
        Action("cut", "Cut here", bool(now.offers) and len(now.own) < MOST_CUTS),
        Action("finish", "Let the algorithm finish", bool(now.own) and not settings[FINISH]),
    ]
    tips, chains = hovers(growth)
    return Scene(
        guide="Drag the threshold to lower the impurity.",
        slider=Slider("Threshold", values or ["none"], now.start),
        captions=captions or [_no_cut(now)],
        panels=panels,
        grid=f'"plane sides tree" 10fr "gains gains {corner}" 7fr {row} / 11fr 9fr 11fr',
        footnotes=_footnotes(data, settings, now, here),
        tips=tips,
        chains=chains,
        focus=[growth.id(now.node)] * growth.hold,
        picks="Click a node or a feature to move there.",
        actions=actions,
    )


def _decrease(parent: Side, pair: tuple[Side, Side]) -> float:
    return max(parent.impurity - sum(side.rows / parent.rows * side.impurity for side in pair), 0)


def _plane(now: Board, here: Table, growth: Growth, pairs: list[tuple[Side, Side]]) -> Chart:
    """The node's rows, on the plane or along the one feature, with the cut that moves."""
    flat = len(now.table.features) <= 2
    columns = list(range(len(now.table.features))) if flat else [now.feature]
    plane = Plane("The rows in this node", now.table.select(columns))
    region = plane.regions(growth)[now.node] if flat else plane.whole
    marks: dict[str, list[Mark]] = defaultdict(list)
    places: list[float | None] = []
    across = plane.is_across(now.feature)
    for k, ((_, split), pair) in enumerate(zip(now.offers, pairs, strict=True)):
        parts = plane.divide(region, split)
        for part, side in zip(parts, pair, strict=True):
            if plane.steps:
                marks["means"] += plane.levels(part, side.value, (k, k + 1))
            else:
                marks[plane.paint.color(side.value)] += plane.boxes(part, (k, k + 1))
        marks["cut"] += plane.cuts(region, split, (k, k + 1))
        places.append(next(iter(borders(*(part[not across] for part in parts))), None))
    cuts, means = marks.pop("cut", []), marks.pop("means", [])
    for color, boxes in marks.items():
        plane.chart.draw(theme.area(f"{color}-tint"), boxes)
    if flat and now.node:
        plane.backdrop(now.table)
    plane.points(here.select(columns), size=7)
    plane.chart.draw(theme.line("ink", 3), means)
    plane.chart.draw(theme.area("newest"), cuts)
    if places and now.table.features[now.feature].levels is None:
        plane.chart.drag = {"x" if across else "y": places}
    return plane.chart


def _sides(tree: Tree, paint: theme.Paint, parent: Side, pairs: list[tuple[Side, Side]]) -> Chart:
    def labelled(name: str, side: Side) -> tuple[Ints, str, str]:
        heading = (
            f"{name}: {text.count(side.rows, 'row')}, "
            f"{text.CRITERIA[tree.criterion]} {text.amount(side.impurity)}"
        )
        if tree.classes is None:
            return side.counts, heading, f"mean {text.number(side.value)}"
        return side.counts, heading, text.tally(side.counts.tolist(), tree.class_names, most=3)

    bars = [(0, *labelled("Node", parent), ALWAYS)]
    for k, (yes, no) in enumerate(pairs):
        bars += [(1, *labelled("Yes", yes), (k, k + 1)), (2, *labelled("No", no), (k, k + 1))]
    return scan.sides(paint, bars)


def _measures(tree: Tree, parent: Side, pairs: list[tuple[Side, Side]]) -> Chart:
    present = np.flatnonzero(parent.counts)
    if len(present) != 2:
        return replace(
            scan.impurities(tree.criterion, "one class", []),
            title="Impurity, had the node two classes",
        )
    k = present[1]
    shares = [tuple(side.counts[k] / side.rows for side in (parent, *pair)) for pair in pairs]
    return scan.impurities(tree.criterion, text.shorten(tree.class_names[k], 20), shares)


def _caption(
    now: Board, notch: int, parent: Side, pair: tuple[Side, Side], decrease: float
) -> tuple[str, str]:
    index, split = now.offers[notch]
    # A small decrease needs more digits in its terms, or the sum would not come out.
    lost = np.log10(parent.impurity / decrease) if 0 < decrease < parent.impurity else 0
    node, yes, no = (
        text.amount(side.impurity, int(min(max(lost - 1, 0), 5))) for side in (parent, *pair)
    )
    weighted = f"{pair[0].rows}/{parent.rows} × {yes} + {pair[1].rows}/{parent.rows} × {no}"
    sums = f"Decrease = {node} − ({weighted}) = {text.amount(decrease)}."
    gain = text.amount(parent.rows / len(now.table) * decrease)
    sums += f" Gain = {parent.rows}/{len(now.table)} × {text.amount(decrease)} = {gain}."
    best = max(float(s.decrease.max(initial=0)) for s in now.scans)
    ties = sum(int(s.best.sum()) for s in now.scans) - 1
    if index is not None and now.scans[now.feature].best[index]:
        verdict = (
            f"No split gains more; {text.count(ties, 'other ties', 'others tie')} exactly."
            if ties
            else "This is the best split."
        )
    else:
        verdict = f"The search's best gains {text.amount(parent.rows / len(now.table) * best)}."
    return f"{text.shorten(text.asked(split, now.table.features), 80)}?", f"{sums} {verdict}"


def _no_cut(now: Board) -> tuple[str, str]:
    if now.tree.impurity[now.node] == 0:
        return "This node is pure.", "No split can gain anything. Click another node in the tree."
    name = now.table.features[now.feature].label
    if any(len(s.decrease) for s in now.scans):
        return f"No cut on {name} is possible here.", "Click another feature in the chart of gains."
    why = (
        "the limits on rows allow none"
        if now.limits.min_samples_leaf > 1
        else "its rows share one point"
    )
    return "This node cannot be split:", f"{why}."


def _footnotes(data: Dataset, settings: Settings, now: Board, here: Table) -> list[str]:
    notes = [*footnotes.on_features(data, now.table), *footnotes.on_sample(here)]
    if len(now.offers) < (total := len(now.scans[now.feature].decrease)):
        notes.append(
            f"The slider stops at {len(now.offers)} of {total:,} thresholds, the best among them."
        )
    if now.tree.n_leaves == MOST_LEAVES:
        notes.append(f"This lesson stops at {MOST_LEAVES} leaves.")
    if len(now.own) == MOST_CUTS:
        notes.append(f"A tree takes at most {MOST_CUTS} cuts by hand.")
    if len(now.own) < len(settings[CUTS]):
        notes.append("Some of the cuts do not fit these rows and features, and were left out.")
    return notes


LESSON = Lesson(
    "Split",
    "iris",
    scene,
    shown=(*AXES, ALL_FEATURES, FEATURE, CATEGORIES, CRITERION),
    folded=(MIN_SAMPLES_LEAF,),
    picked=(NODE, CUTS, FINISH),
    act=act,
    take_back=take_back,
    keeps_notch=False,
)
