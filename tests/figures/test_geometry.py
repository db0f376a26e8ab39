from itertools import pairwise

import numpy as np
import pytest

import treeviz
from tests.lessons.test_walk import AWKWARD
from treeviz import cart
from treeviz.analysis import bootstrap
from treeviz.cart import Limits, fit
from treeviz.cart.paths import follow, path_of
from treeviz.figures.diagram import diagram
from treeviz.figures.growth import Growth
from treeviz.figures.layout import tidy
from treeviz.figures.plane import Plane
from treeviz.figures.theme import Paint


@pytest.mark.parametrize("name", ["pima", "xor", "cars"])
def test_nodes_of_a_level_stand_apart_in_the_order_of_their_branches(name):
    data = treeviz.load(name)
    tree = fit(data.table, Limits("squared_error" if data.task == "regression" else "gini"))
    places, level = tidy(tree, np.flatnonzero(tree.step).tolist()), [0]
    while level:
        assert all(places[a][0] < places[b][0] for a, b in pairwise(level))
        assert all(0 < places[node][0] < 1 and 0 <= places[node][1] <= 1 for node in level)
        level = [child for n in level if tree.step[n] for child in (tree.left[n], tree.right[n])]


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("penguins", [0, 1]),
        ("penguins", [5, 2]),
        ("cars", [2, 0]),
        ("weather", [0, 2]),
        *((name, [0, 1]) for name in ("dates", "ordered", "many categories")),
    ],
)
def test_every_point_is_drawn_inside_the_box_of_its_leaf(name, columns):
    data = AWKWARD.get(name) or treeviz.load(name)
    table = data.table.select(columns)
    tree = fit(table, Limits("squared_error" if data.task == "regression" else "gini"))
    plane = Plane("", table)
    regions = plane.regions(Growth.still(tree, plane.paint))
    table = table.take(plane.rows(table))
    assert len(table) > 10
    for place, leaf in zip(plane.place(table), tree.leaves_of(table.X), strict=True):
        for value, intervals in zip(place, regions[leaf], strict=True):
            assert any(low <= value <= high for low, high in intervals)


@pytest.mark.parametrize("data", ["penguins", "weather"])
def test_yes_is_always_on_the_left_and_the_rules_are_in_the_diagrams_order(data):
    table = treeviz.load(data).table
    tree = fit(table, Limits("gini"))
    assert not tree.yes_is_left.all()
    cards = diagram("", Growth.still(tree, Paint.of(table))).cards
    across = {int(card["id"][1:]): card["x"] for card in cards if "id" in card}
    for node in tree.split_nodes.tolist():
        left = cart.yes_is_left(tree.split(node), tree.features)
        yes, no = [tree.left[node], tree.right[node]][:: 1 if left else -1]
        assert across[yes] < across[no]
    words = {card["wordings"][0][1]: card["side"][0] for card in cards if "side" in card}
    assert words["yes"] < 0 < words["no"]
    first = min(tree.left[0], tree.right[0], key=across.get)
    assert first in follow(tree, path_of(tree, tree.leaves_in_order()[0]))


@pytest.mark.parametrize("name", ["moons", "cars", "penguins"])
def test_many_trees_at_once_have_the_boxes_that_each_has_alone(name):
    table = treeviz.load(name).table
    table = table.select(np.flatnonzero(~table.is_text)[:2])
    trees = bootstrap(table, Limits("squared_error" if table.classes is None else "gini"), 4)
    together, alone = Plane("", table), Plane("", table)
    together.shade_in_turn(trees)
    alone.shade(*Growth.in_turn(trees, alone.paint), plain=True)

    def boxes(plane):
        layers = plane.chart.layers
        return sorted(
            (each["trace"]["fillcolor"], *box["x"], *box["y"], *box["on"])
            for each in layers
            for box in each["marks"]
        )

    assert len(boxes(together)) > 50
    assert boxes(together) == boxes(alone)
