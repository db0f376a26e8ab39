"""The tree diagram: a card for each node, and edges as wide as the rows that pass."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import product
from typing import Any, Literal, TypeVar

import numpy as np

from treeviz.cart import checkpoint
from treeviz.cart.arrays import Ints
from treeviz.figures import labels, text, theme
from treeviz.figures.layout import Place, eras, tidy
from treeviz.figures.stages import Shape, Stages
from treeviz.player import Chart, Mark, Span, mark

MOST_SPLITS = 255
THINNEST, THICKEST = 1.0, 11.0  # edges, in pixels
MARGIN = 0.075  # above the root and below the deepest leaves, as a share of the height

NEVER: Span = (0, 0)

CHOICES = ("Counts and impurity", "Blank leaves", "Blank numbers")

S = TypeVar("S", bound=Stages[Shape])


@dataclass
class Diagram(Chart):
    """A chart that can be saved with every label in full. `labels` explains forms and details.

    A node's card names its `form`, and has its `full` wording unless that is its first.
    """

    choices: tuple[str, ...] = CHOICES  # the switches in its Save menu
    # By the state of those, such as "100": whether it is for an exam, and the forms.
    versions: dict[str, tuple[bool, dict[labels.Kind, labels.Form]]] = field(default_factory=dict)
    nodes: dict[str, tuple[Any, ...]] = field(default_factory=dict)  # parent, thickness, details
    cut: str = ""  # the note under a picture in which some branches are not drawn


class Words:
    """The wordings of a tree's cards, each made once for all the layouts that it is in."""

    def __init__(self, growth: Stages[Shape], flat: bool, detailed: bool) -> None:
        self.growth, self.flat, self.detailed = growth, flat, detailed
        splits = np.flatnonzero(growth.opens < growth.stages).tolist()
        self.questions = {node: growth.question(node) for node in splits}
        self.features = tuple(dict.fromkeys(name for name, _ in self.questions.values()))
        self.made: dict[tuple[str, int], Mark] = {}

    def of(self, role: Literal["leaf", "cut", "question"], node: int) -> Mark:
        if (role, node) not in self.made:
            growth = self.growth
            if role == "leaf":
                wordings = labels.leaf_wordings(growth, node, self.flat)
                form, full = labels.leaf(growth, node)
            elif role == "cut":
                form, full = labels.cut(growth.tree, node, "more splits")
                wordings = [("…", full[1])]
            else:
                asked = self.questions[node]
                wordings = labels.question_wordings(*asked, self.flat, self.features)
                form, full = labels.question(*asked)
            if self.detailed and role != "cut":
                # A leaf's counts by class say all that its usual words do.
                wordings[:0] = labels.detailed(
                    growth, node, (wordings[0][0], "") if role == "leaf" else wordings[0]
                )
            longer = {} if full == wordings[0] else {"full": full}
            self.made[role, node] = {"wordings": wordings, "form": form, **longer}
        return self.made[role, node]


def drawn(growth: S) -> S:
    """As much of a tree as a diagram holds."""
    return growth.cut_short(MOST_SPLITS)


def diagram(
    title: str,
    *growths: Stages[Shape],
    newest: bool = False,
    ghosts: bool = False,
    flagged: Collection[int] = (),
    pinned: Collection[int] = (),
    legend: bool = False,
    flat: bool = False,
    detailed: bool = False,
) -> Chart:
    """Draw trees through their stages.

    `newest` marks each split in the stage that opens it, and `ghosts` keeps the outline of the
    whole tree at every stage. `flagged` leaves are yellow; so are `pinned` nodes, which also come
    first for a label. A `legend` names the leaves' colours. A node whose branch there is no room
    for is hollow. `flat` labels take one line, and so leave a deep tree room for its edges' words.
    `detailed` ones add counts and impurity, where there is room.
    """
    chart = Diagram(title, theme.layout(theme.axis(0, 1), theme.axis(-MARGIN, 1 + MARGIN)))
    chart.hangs = not ghosts
    edges: dict[str, list[Mark]] = defaultdict(list)
    for whole in growths:
        growth = drawn(whole)
        order = np.argsort(growth.opens, kind="stable")[: growth.splits[-1]].tolist()
        mirrored = set(filter(growth.is_mirrored, order))
        words = Words(growth, flat, detailed)
        for era in eras(growth.leaves.tolist()):
            checkpoint()
            live = growth.splits[era[-1]]
            places = tidy(growth.tree, order[:live], order[live:] if ghosts else [], mirrored)
            _add_cards(chart, words, whole.opens, era, places, newest, flagged, pinned)
            _add_edges(chart, edges, growth, era, places)
        _add_details(chart, growth)
        if (most := growth.splits[-1]) < whole.splits[-1]:
            chart.cut = f"Cut to at most {text.count(most, 'split')}: each dashed node hides more."
    _add_versions(chart, growths[0])
    if ghosts:
        chart.draw(theme.area("ghost"), edges["ghost"])
    chart.draw(theme.area("edge"), edges["all"])
    if newest:
        chart.draw(theme.area("newest"), edges["newest"])
    chart.draw(theme.area("accent"), edges["lit"], when="lit")
    paint = growths[0].paint
    for group, color in enumerate(paint.colors if legend else ()):
        chart.draw(theme.dots(color, name=paint.legend(group)), [mark(None, None)])
    return chart


def _during(growth: Stages[Shape], era: range, start: int, stop: int) -> Span:
    """The notches of these stages that lie in the era; often there are none."""
    start, stop = max(start, era.start), min(stop, era.stop)
    return growth.span(start, stop) if start < stop else NEVER


def _add_cards(
    chart: Chart,
    words: Words,
    really_opens: Ints,
    era: range,
    places: dict[int, Place],
    newest: bool,
    flagged: Collection[int],
    pinned: Collection[int],
) -> None:
    growth, tree = words.growth, words.growth.tree
    boxes, nodes = _branch_boxes(tree, places), list(places)
    stages = np.column_stack([growth.born[nodes], really_opens[nodes], growth.opens[nodes]])
    for (node, (x, y)), (born, grows, opens) in zip(places.items(), stages.tolist(), strict=True):
        if born >= era.stop:
            continue
        about: Mark = {"id": growth.id(node)}
        about |= {"first": True} if node in pinned else {"needs": growth.id(tree.parent[node])}
        if (on := _during(growth, era, born, grows)) != NEVER:
            color = "flag" if node in pinned or node in flagged else growth.colors[node]
            own: Mark = about | words.of("leaf", node) | {"dot": 10}
            if born in growth.moving and born >= era.start:
                own["enters"] = True
            chart.card(x, y, on=on, fill=f"{color}-tint", line=color, solid=True, **own)
        if (on := _during(growth, era, grows, opens)) != NEVER:
            chart.card(x, y, on=on, line="muted", dot=10, **about, **words.of("cut", node))
        if opens < era.stop:
            fill, rim, dot = ("flag-tint", "flag", 10) if node in pinned else ("card", "edge", 4)
            about |= {"dot": dot} | ({"zoom": boxes[node]} if node else {})
            if node in pinned:
                about["solid"] = True
            about |= words.of("question", node)
            settled = opens + newest
            for start, stop, line in (opens, settled, "newest"), (settled, era.stop, rim):
                chart.card(
                    x, y, on=_during(growth, era, start, stop), fill=fill, line=line, **about
                )


def _add_details(chart: Diagram, growth: Stages[Shape]) -> None:
    tree = growth.tree
    for node in growth.nodes:
        parent = growth.id(tree.parent[node]) if node else ""
        chart.nodes[growth.id(node)] = parent, thickness(tree, node), *labels.details(growth, node)
        if mix := labels.mix(growth, node):
            chart.bars[growth.id(node)] = mix


def _add_versions(chart: Diagram, growth: Stages[Shape]) -> None:
    for details, leaves, numbers in product((False, True), repeat=len(CHOICES)):
        blank = ("leaves",) * leaves + labels.NUMBERS * numbers
        forms = labels.forms(growth, details, details, blank)
        chart.versions[f"{details:d}{leaves:d}{numbers:d}"] = bool(blank), forms


def thickness(tree: Shape, node: int) -> float:
    """Of the edge that leads to a node."""
    return round(THINNEST + THICKEST * math.pow(tree.rows[node] / tree.rows[0], 0.7), 1)


def _add_edges(
    chart: Chart,
    edges: dict[str, list[Mark]],
    growth: Stages[Shape],
    era: range,
    places: dict[int, Place],
) -> None:
    tree = growth.tree
    siblings = Counter(tree.parent[list(places)].tolist())
    for node, (x, y) in list(places.items())[1:]:
        born, id = int(growth.born[node]), growth.id(node)
        on = _during(growth, era, born, era.stop)
        parent = int(tree.parent[node])
        path = [places[parent][0], x], [places[parent][1], y]
        edges["ghost"].append(mark(*path, _during(growth, era, era.start, born), width=1.6))
        if born >= era.stop:
            continue
        width = thickness(tree, node)
        grows = {"enters": "xy"} if born in growth.moving and born >= era.start else {}
        edges["all"].append(mark(*path, on, width=width, **grows))
        edges["lit"].append(mark(*path, on, id=id, width=width + 2.5))
        edges["newest"].append(
            mark(*path, _during(growth, era, born, born + 1), width=width + 1, **grows)
        )
        answer, outwards = growth.answer(node), 0.3 * float(np.sign(x - places[parent][0]))
        along = 0.62 if siblings[parent] > 4 else 0.5  # many edges have more room lower down
        middle_x, middle_y = (round(top + along * (end - top), 5) for top, end in path)
        chart.card(
            middle_x,
            middle_y,
            [("", text.name(answer, most)) for most in (30, 10)],
            on,
            needs=id,
            side=(outwards, 0),
            **({"beside": growth.id(parent)} if siblings[parent] == 2 else {}),
        )


def _branch_boxes(tree: Shape, places: dict[int, Place]) -> dict[int, list[float]]:
    """The view [x0, x1, y0, y1] that holds each node and all below it."""
    reach = {node: [x, x, y] for node, (x, y) in places.items()}
    for node in sorted(places, reverse=True)[:-1]:
        above, own = reach[int(tree.parent[node])], reach[node]
        above[:] = min(above[0], own[0]), max(above[1], own[1]), min(above[2], own[2])
    boxes = {}
    for node, (left, right, bottom) in reach.items():
        top = places[node][1]
        side, rise = (right - left) * 0.12, (top - bottom) * 0.12
        boxes[node] = [round(v, 5) for v in (left - side, right + side, bottom - rise, top + rise)]
    return boxes
