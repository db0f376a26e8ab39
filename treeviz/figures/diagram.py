"""The tree diagram: a card for each node, and edges as wide as the rows that pass."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple, TypeVar

import numpy as np

from treeviz.cart import checkpoint
from treeviz.figures import labels, poster, text, theme
from treeviz.figures.layout import Place, eras, thickness, tidy
from treeviz.figures.stages import Shape, Stages
from treeviz.player import Chart, Mark, Span, mark

MOST_SPLITS = 255
MOST_STRAIGHT = 4  # edges from one node
DOT, SPECK = 10, 4  # a node with no room for words; a speck only holds its place
MARGIN = 0.075  # above the root and below the deepest leaves, as a share of the height

CHOICES = ("Counts and impurity", "Blank leaves", "Blank numbers")

S = TypeVar("S", bound=Stages[Shape])
Stroke = tuple[list[float], list[float]]  # the x and the y of its two ends


@dataclass
class Diagram(Chart):
    """A chart that can be saved with every label in full. `labels` explains forms and details.

    A node's card names its `form`, and has its `full` wording unless that is its first.
    """

    choices: tuple[str, ...] = CHOICES  # the switches in its Save menu
    ticked: tuple[str, ...] = ()  # those of them that match the screen
    # By the state of those, such as "100": whether it is for an exam, and the forms.
    versions: dict[str, tuple[bool, dict[labels.Kind, labels.Form]]] = field(default_factory=dict)
    nodes: dict[str, tuple[Any, ...]] = field(default_factory=dict)  # parent, thickness, details
    measures: dict[str, int | str] = field(default_factory=poster.MEASURES.copy)
    cut: str = ""  # the note under a picture in which some branches are not drawn


class Style(NamedTuple):
    """See `diagram`."""

    newest: bool
    ghosts: bool
    flagged: Collection[int]
    pinned: Collection[int]
    one_line: bool
    detailed: bool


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
    one_line: bool = False,
    detailed: bool = False,
) -> Chart:
    """Draw trees through their stages.

    `newest` marks each split in the stage that opens it, and `ghosts` keeps the outline of the
    whole tree at every stage. `flagged` leaves are yellow; so are `pinned` nodes, which also come
    first for a label. A `legend` names the leaves' colours. A node whose branch there is no room
    for is hollow. Labels in `one_line` leave a deep tree room for its edges' words.
    `detailed` ones add counts and impurity, where there is room.
    """
    chart = Diagram(title, theme.layout(theme.axis(0, 1), theme.axis(-MARGIN, 1 + MARGIN)))
    chart.hangs = not ghosts
    chart.ticked = CHOICES[:1] if detailed else ()
    edges: dict[str, list[Mark]] = defaultdict(list)  # by colour
    style = Style(newest, ghosts, flagged, pinned, one_line, detailed)
    for growth in growths:
        Sketch(chart, edges, growth, style).add()
    _add_versions(chart, growths[0])
    for color in "ghost", "edge", "newest":
        chart.draw(theme.area(color), edges[color])
    chart.draw(theme.area("accent"), edges["accent"], when="lit")
    paint = growths[0].paint
    for group, color in enumerate(paint.colors if legend else ()):
        theme.add_key(chart, theme.dots(color, name=paint.legend(group)))
    return chart


class Sketch:
    """One tree of a diagram. It has a layout for each era, and its words are made once for all."""

    def __init__(
        self, chart: Diagram, edges: dict[str, list[Mark]], whole: Stages[Shape], style: Style
    ) -> None:
        self.chart, self.edges, self.whole, self.style = chart, edges, whole, style
        self.growth = growth = drawn(whole)
        self.parent: list[int] = growth.tree.parent.tolist()
        self.born: list[int] = growth.born.tolist()
        self.opens: list[int] = growth.opens.tolist()
        self.grows: list[int] = whole.opens.tolist()  # whether or not there is room to show that
        self.splits = np.argsort(growth.opens, kind="stable")[: growth.splits[-1]].tolist()
        self.widths = {node: thickness(growth.tree, node) for node in growth.nodes}

        questions = {node: growth.question(node) for node in sorted(self.splits)}
        names = tuple(dict.fromkeys(name for name, _ in questions.values()))
        self.questions = {
            node: labels.question_card(growth, node, asked, names, style.one_line, style.detailed)
            for node, asked in questions.items()
        }
        self.leaves = {
            node: labels.leaf_card(growth, node, style.one_line, style.detailed)
            for node in growth.nodes
            if self.born[node] < self.grows[node]
        }
        self.answers = {node: growth.answer(node) for node in growth.nodes[1:]}

    def add(self) -> None:
        chart, growth, splits = self.chart, self.growth, self.splits
        mirrored = set(filter(growth.is_mirrored, splits))
        for era in eras(growth.leaves.tolist()):
            checkpoint()
            live = growth.splits[era[-1]]
            ghosts = splits[live:] if self.style.ghosts else []
            places = tidy(growth.tree, splits[:live], ghosts, mirrored)
            self._add_cards(era, places)
            self._add_edges(era, places)
        for node in growth.nodes:
            id, above = growth.id(node), growth.id(self.parent[node]) if node else ""
            chart.nodes[id] = above, self.widths[node], *labels.details(growth, node)
            if mix := labels.mix(growth, node):
                chart.bars[id] = mix
        if len(splits) < self.whole.splits[-1]:
            most = text.count(len(splits), "split")
            chart.cut = f"Cut to at most {most}: each dashed node hides more."

    def _during(self, era: range, start: int, stop: int) -> Span | None:
        """The notches of these stages that lie in the era, if any do."""
        if start >= stop or start >= era.stop or stop <= era.start:
            return None
        return self.growth.span(max(start, era.start), min(stop, era.stop))

    def _enters(self, era: range, node: int) -> bool:
        return self.born[node] >= era.start and self.born[node] in self.growth.moving

    def _add_cards(self, era: range, places: dict[int, Place]) -> None:
        """A node is a leaf, then hollow if there is no room for its branch, or else a question."""
        chart, growth, style = self.chart, self.growth, self.style
        zooms = dict(_branch_boxes(self.parent, places))
        for node, (x, y) in places.items():
            if self.born[node] >= era.stop:
                continue
            grows, opens, is_pinned = self.grows[node], self.opens[node], node in style.pinned
            about: Mark = {"id": growth.id(node), "dot": DOT}
            about |= {"first": True} if is_pinned else {"needs": growth.id(self.parent[node])}
            if on := self._during(era, self.born[node], grows):
                color = "flag" if is_pinned or node in style.flagged else growth.colors[node]
                leaf = about | self.leaves[node]
                if self._enters(era, node):
                    leaf["enters"] = True
                chart.card(x, y, on=on, fill=f"{color}-tint", line=color, solid=True, **leaf)
            if on := self._during(era, grows, opens):
                chart.card(x, y, on=on, line="muted", **about, **labels.cut_card(growth, node))
            if opens < era.stop:
                fill, rim = ("flag-tint", "flag") if is_pinned else ("card", "edge")
                about |= self.questions[node] | ({"solid": True} if is_pinned else {"dot": SPECK})
                if node:
                    about["zoom"] = zooms[node]
                settled = opens + style.newest
                for start, stop, line in (opens, settled, "newest"), (settled, era.stop, rim):
                    if on := self._during(era, start, stop):
                        chart.card(x, y, on=on, fill=fill, line=line, **about)

    def _add_edges(self, era: range, places: dict[int, Place]) -> None:
        edges, nodes = self.edges, list(places)[1:]
        children = Counter(self.parent[node] for node in nodes)
        for node in nodes:
            born, parent = self.born[node], self.parent[node]
            (x0, y0), (x1, y1) = places[parent], places[node]
            if self.style.ghosts and (on := self._during(era, era.start, born)):
                edges["ghost"].append(mark([x0, x1], [y0, y1], on, width=1.6))
            if not (on := self._during(era, born, era.stop)):
                continue
            id, width = self.growth.id(node), self.widths[node]
            motion = {"enters": "xy"} if self._enters(era, node) else {}
            strokes, middle, side = _route(places[parent], places[node], children[parent])
            for x, y in strokes:
                edges["edge"].append(mark(x, y, on, width=width, **motion))
                edges["accent"].append(mark(x, y, on, id=id, width=width + 2.5))
                if self.style.newest and (new := self._during(era, born, born + 1)):
                    edges["newest"].append(mark(x, y, new, width=width + 1, **motion))

            about: Mark = {"needs": id, "side": (side, 0)}
            if children[parent] == 2:
                about["beside"] = self.growth.id(parent)
            self.chart.card(*middle, labels.answer_wordings(self.answers[node]), on, **about)


def _route(start: Place, end: Place, branches: int) -> tuple[list[Stroke], Place, float]:
    """An edge's strokes, the place of its word, and how far the word leans to one side.

    A wide fan has no room between its edges. So each bends above its node, and the word goes there.
    """
    (x0, y0), (x1, y1) = start, end
    if branches <= MOST_STRAIGHT:
        middle = round(x0 + (x1 - x0) / 2, 5), round(y0 + (y1 - y0) / 2, 5)
        return [([x0, x1], [y0, y1])], middle, 0.3 if x1 > x0 else -0.3 if x1 < x0 else 0
    bend, word = (round(y0 + share * (y1 - y0), 5) for share in (0.47, 0.62))
    return [([x0, x1], [y0, bend]), ([x1, x1], [bend, y1])], (x1, word), 0


def _add_versions(chart: Diagram, growth: Stages[Shape]) -> None:
    for details, leaves, numbers in product((False, True), repeat=len(CHOICES)):
        blank = [*labels.NUMBERS] if numbers else []
        if leaves:
            blank.append("leaves")
        forms = labels.forms(growth, details, details, blank)
        chart.versions[f"{details:d}{leaves:d}{numbers:d}"] = bool(blank), forms


def _branch_boxes(parent: list[int], places: dict[int, Place]) -> Iterator[tuple[int, list[float]]]:
    """Each node that has children, and the view [x0, x1, y0, y1] that holds its branch."""
    reach: dict[int, tuple[float, float, float]] = {}  # left, right and bottom
    for node in sorted(places, reverse=True)[:-1]:
        (x, y), above = places[node], parent[node]
        left, right, bottom = reach.get(node) or (x, x, y)
        if others := reach.get(above):  # a parent lies between its children, and above them
            left, right = min(left, others[0]), max(right, others[1])
            bottom = min(bottom, others[2])
        reach[above] = left, right, bottom
    for node, (left, right, bottom) in reach.items():
        top = places[node][1]
        side, rise = (right - left) * 0.12, (top - bottom) * 0.12
        yield node, [round(v, 5) for v in (left - side, right + side, bottom - rise, top + rise)]
