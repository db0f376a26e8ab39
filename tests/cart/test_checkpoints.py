from unittest.mock import Mock

import numpy as np
import pytest

import treeviz
from tests.cart.tables import column_table
from treeviz import cart
from treeviz.cart import watching


def test_a_watcher_can_end_a_fit_and_is_forgotten_afterwards():
    iris, watcher = treeviz.load("iris"), Mock(side_effect=[None, None, TimeoutError])
    with pytest.raises(TimeoutError), watching(watcher):
        treeviz.fit(iris.X, iris.y)
    assert treeviz.fit(iris.X, iris.y).depth == 5
    assert watcher.call_count == 3


@pytest.mark.parametrize(
    "work",
    [
        lambda table, tree: cart.prune_path(tree),
        lambda table, tree: tree.leaves_of(table.X),
        lambda table, tree: tree.rules(),
        lambda table, tree: cart.rivals(table, tree, cart.Limits("squared_error")),
    ],
)
def test_work_on_a_large_tree_can_be_ended_too(work):
    table = column_table(np.arange(2000), regression=True)
    tree = cart.fit(table, cart.Limits("squared_error"))
    with pytest.raises(TimeoutError), watching(Mock(side_effect=TimeoutError)):
        work(table, tree)
