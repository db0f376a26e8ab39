from itertools import combinations, product

import numpy as np
from scipy.optimize import linprog

from treeviz.analysis.by_eye import is_parted_by_a_line, perfect_at_depth_two
from treeviz.cart import Limits, fit
from treeviz.datasets.drawing import BLANK, Drawing, Point


def small_tables(count, classes):
    """On a coarse grid, so that points often line up or coincide."""
    rng = np.random.default_rng(0)
    for _ in range(count):
        rows = rng.integers((5, 5, classes), size=(rng.integers(2, 9), 3)).tolist()
        yield Drawing(points=tuple(Point(*row) for row in rows)).table


def can_be_right(X, y, depth):
    if len(set(y)) <= 1 or depth == 0:
        return len(set(y)) <= 1
    sides = (X[:, feature] <= at for feature, at in product(range(2), range(4)))
    return any(all(can_be_right(X[s], y[s], depth - 1) for s in (low, ~low)) for low in sides)


def test_a_perfect_tree_of_depth_two_is_found_just_when_trying_every_tree_finds_one():
    beaten = impossible = 0
    for table in small_tables(400, 3):
        if len(set(table.y)) == 1:
            continue
        tree = perfect_at_depth_two(table)
        assert (tree is not None) == can_be_right(table.X, table.y, 2)
        impossible += tree is None
        if tree:
            assert tree.depth <= 2
            assert (tree.values_of(table.X) == table.y).all()
            beaten += (fit(table, Limits(max_depth=2)).values_of(table.X) != table.y).any()
    assert beaten > 5
    assert impossible > 50


def test_a_line_parts_two_classes_just_when_linear_programming_finds_one():
    found = []
    for table in small_tables(200, 2):
        sides = np.c_[table.X, np.ones(len(table))] * (2 * table.y[:, None] - 1)
        line = linprog(np.zeros(3), sides, -np.ones(len(table)), bounds=(None, None))
        found.append(line.success and len(set(table.y)) == 2)
        assert is_parted_by_a_line(table) == found[-1]
    assert 40 < sum(found) < 160


def test_one_line_does_not_part_three_classes():
    drawing = BLANK
    for label, place in enumerate(combinations([10, 50, 90], 2)):
        drawing = drawing.added([place], label)
    assert not is_parted_by_a_line(drawing.table)
