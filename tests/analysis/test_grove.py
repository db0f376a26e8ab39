import numpy as np
import pytest

import treeviz
from treeviz.analysis import bootstrap, grove, node_losses
from treeviz.analysis.scores import node_losses_of_each
from treeviz.cart import Limits, fit


def mixed_trees(name):
    """A table, and trees on it of many sizes, with single leaves at the start and in between."""
    table = treeviz.load(name).table
    criterion = "squared_error" if table.classes is None else "gini"
    leaf, trees = fit(table, Limits(criterion, max_depth=0)), bootstrap(table, Limits(criterion), 6)
    return table, [leaf, *trees[:3], leaf, *trees[3:]]


@pytest.mark.parametrize("name", ["moons", "penguins", "cars", "weather"])
@pytest.mark.parametrize("most", [1, 1000, 1 << 14])
def test_rows_reach_the_leaves_that_they_reach_in_each_tree_alone(name, most, monkeypatch):
    monkeypatch.setattr(grove, "MOST_TRIPS", most)
    table, trees = mixed_trees(name)
    together = [leaves.tolist() for leaves in grove.leaves_in_each(trees, table.X)]
    assert together == [tree.leaves_of(table.X).tolist() for tree in trees]


@pytest.mark.parametrize("name", ["penguins", "cars"])
def test_each_tree_is_judged_on_its_own_rows(name):
    table, trees = mixed_trees(name)
    rows = [np.arange(k, len(table), k + 2) for k in range(len(trees))]
    for tree, own, lost in zip(trees, rows, node_losses_of_each(trees, table, rows), strict=True):
        assert lost.tolist() == node_losses(tree, table.take(own)).tolist()
