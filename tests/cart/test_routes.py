import numpy as np
import pytest

from tests.cart.tables import random_table
from treeviz import cart
from treeviz.cart import routes


def way_of(tree, row):
    way = [0]
    while tree.step[node := way[-1]]:
        left = tree.split(node).goes_left(row[[tree.feature[node]]])[0]
        way.append(tree.left[node] if left else tree.right[node])
    return way


@pytest.mark.parametrize("seed", range(24))
def test_rows_sent_down_together_go_where_each_would_alone(seed, monkeypatch):
    monkeypatch.setattr(routes, "BLOCK", 7)
    monkeypatch.setattr(routes, "STRIDE", 2 + seed % 3)
    table, limits = random_table(seed, rows=120)
    tree, rng = cart.fit(table, limits), np.random.default_rng(seed)
    X = np.array(rng.permuted(table.X, axis=0), order="CF"[seed % 2])
    X[-1, rng.integers(X.shape[1])] = np.nan  # so that only some blocks have a gap
    ways = [[] for _ in X]
    for rows, nodes in tree.descend(X):
        for row, node in zip(rows, nodes, strict=True):
            ways[row].append(node)
    assert ways == [way_of(tree, row) for row in X]
    assert tree.leaves_of(X).tolist() == [way[-1] for way in ways]
    assert tree.leaves_of(X[:0]).tolist() == []
