"""The tree diagram: a card for each node, and edges as wide as the rows that pass."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import TypeVar

import numpy as np

from treeviz.cart import checkpoint
from treeviz.cart.arrays import Ints
from treeviz.figures import text, theme
from treeviz.figures.layout import Place, eras, tidy
from treeviz.figures.stages import Shape, Stages
from treeviz.player import Chart, Mark, Span, mark

MOST_SPLITS = 255
THINNEST, THICKEST = 1.0, 11.0  # edges, in pixels
MARGIN = 0.075  # above the root and below the deepest leaves, as a share of the height

NEVER: Span = (0, 0)

Wordings = list[tuple[str, str]]
S = TypeVar("S", bound=Stages[Shape])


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
) -> Chart:
    """Draw trees through their stages.

    `newest` marks each split in the stage that opens it, and `ghosts` keeps the outline of the
    whole tree at every stage. `flagged` leaves are yellow; so are `pinned` nodes, which also come
    first for a label. A `legend` names the leaves' colours. A node whose branch there is no room
    for is hollow. `flat` labels take one line, and so leave a deep tree room for its edges' words.
    """
    chart = Chart(title, theme.layout(theme.axis(0, 1), theme.axis(-MARGIN, 1 + MARGIN)))
    edges: dict[str, list[Mark]] = defaultdict(list)
    for whole in growths:
        growth = drawn(whole)
        order = np.argsort(growth.opens, kind="stable")[: growth.splits[-1]].tolist()
        mirrored = set(filter(growth.is_mirrored, order))
        for era in eras(growth.leaves.tolist()):
            checkpoint()
            live = growth.splits[era[-1]]
            places = tidy(growth.tree, order[:live], order[live:] if ghosts else [], mirrored)
            _add_cards(chart, growth, whole.opens, era, places, newest, flagged, pinned)
            _add_edges(chart, edges, growth, era, places)
    for card in chart.cards if legend else ():
        if card.get("solid"):  # its colour names a leaf better than a few letters do
            del card["wordings"][2:]
    for card in chart.cards if flat else ():
        form = "{} ({})" if card.get("solid") else "{} {}"  # a leaf's counts, or a condition
        card["wordings"] = [_one_line(form, *wording) for wording in card["wordings"]]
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
    growth: Stages[Shape],
    really_opens: Ints,
    era: range,
    places: dict[int, Place],
    newest: bool,
    flagged: Collection[int],
    pinned: Collection[int],
) -> None:
    tree = growth.tree
    boxes, nodes = _branch_boxes(tree, places), list(places)
    stages = np.column_stack([growth.born[nodes], really_opens[nodes], growth.opens[nodes]])
    for (node, (x, y)), (born, grows, opens) in zip(places.items(), stages.tolist(), strict=True):
        if born >= era.stop:
            continue
        about: Mark = {"id": growth.id(node)}
        about |= {"first": True} if node in pinned else {"needs": growth.id(tree.parent[node])}
        if (on := _during(growth, era, born, grows)) != NEVER:
            color = "flag" if node in pinned or node in flagged else growth.colors[node]
            dot, wordings = 12 if color == "flag" else 9, _leaf_wordings(growth, node)
            chart.card(x, y, wordings, on, f"{color}-tint", color, dot=dot, solid=True, **about)
        if (on := _during(growth, era, grows, opens)) != NEVER:
            wordings = [("…", text.count(tree.rows[node], "row"))]
            chart.card(x, y, wordings, on, "paper", "muted", dot=9, **about)
        if opens < era.stop:
            fill, rim, dot = ("flag-tint", "flag", 12) if node in pinned else ("card", "edge", 4)
            about |= {"dot": dot} | ({"zoom": boxes[node]} if node else {})
            if node in pinned:
                about["solid"] = True
            wordings, settled = _question_wordings(*growth.question(node)), opens + newest
            for start, stop, line in (opens, settled, "newest"), (settled, era.stop, rim):
                chart.card(x, y, wordings, _during(growth, era, start, stop), fill, line, **about)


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
        width = round(THINNEST + THICKEST * float(tree.rows[node] / tree.rows[0]) ** 0.7, 1)
        edges["all"].append(mark(*path, on, width=width))
        edges["lit"].append(mark(*path, on, id=id, width=width + 2.5))
        edges["newest"].append(mark(*path, _during(growth, era, born, born + 1), width=width + 1))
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


def _one_line(form: str, bold: str, plain: str) -> tuple[str, str]:
    whole = form.format(bold, plain) if plain else bold
    return (" ".join(whole.split()), "") if bold else ("", plain)


def _question_wordings(name: str, condition: str) -> Wordings:
    return [
        (text.shorten(name, 60), text.shorten(condition, 60)),
        (text.wrap(text.shorten(name, 60), 16), text.wrap(text.shorten(condition, 60), 20)),
        (text.wrap(text.shorten(name, 40), 9), text.wrap(text.shorten(condition, 40), 11)),
        (text.shorten(name, 9), text.shorten(condition, 10)),
    ]


def _leaf_wordings(growth: Stages[Shape], node: int) -> Wordings:
    tree, name = growth.tree, growth.prediction(node)
    rows = tree.rows[node]
    if tree.counts is None:
        return [(name, text.count(rows, "row")), (name, "")]
    right = tree.counts[node].max()
    return [
        (text.shorten(name, 40), f"{right:,} of {rows:,}"),
        (text.wrap(text.shorten(name, 30), 10), f"{right}/{rows}"),
        (text.shorten(name, 4), f"{right}/{rows}"),
    ]
