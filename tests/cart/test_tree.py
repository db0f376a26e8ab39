from dataclasses import replace

import numpy as np
import pytest

from tests.cart.tables import column_table, random_table, shape_of, steps_of
from treeviz import cart
from treeviz.cart import Limits


@pytest.mark.parametrize("seed", range(18))
def test_each_node_describes_the_rows_that_its_splits_lead_to(seed):
    table, limits = random_table(seed)
    tree = cart.fit(table, limits)
    rows, leaves = {0: np.arange(len(table))}, tree.leaves_of(table.X)
    for node in range(len(tree)):
        y = table.y[rows[node]]
        assert tree.rows[node] == len(y)
        if limits.regression:
            assert tree.value[node] == pytest.approx(y.mean(), rel=1e-14)
            assert tree.impurity[node] == pytest.approx(np.var(y - y[0]), rel=1e-12, abs=0)
        else:
            counts = np.bincount(y, minlength=len(table.classes))
            assert (tree.counts[node] == counts).all()
            assert tree.value[node] == counts.argmax()
            assert tree.impurity[node] == cart.impurity(limits.criterion, counts)
        if not tree.step[node]:
            assert (tree.left[node], tree.right[node], tree.feature[node]) == (-1, -1, -1)
            assert (leaves[rows[node]] == node).all()
            continue
        left = tree.split(node).goes_left(table.X[rows[node], tree.feature[node]])
        for child, side in ((tree.left[node], left), (tree.right[node], ~left)):
            rows[child] = rows[node][side]
            assert (tree.parent[child], tree.node_depth[child]) == (node, tree.node_depth[node] + 1)


@pytest.mark.parametrize("seed", range(18))
def test_a_mask_by_depth_or_by_step_equals_a_refit(seed):
    table, limits = random_table(seed)
    limits = replace(limits, max_leaf_nodes=None)
    tree = cart.fit(table, limits)
    pairs = [(tree.node_depth < depth, {"max_depth": depth}) for depth in range(tree.depth)]
    pairs += [(tree.step < leaves, {"max_leaf_nodes": leaves}) for leaves in (1, 3, 6)]
    for mask, setting in pairs:
        kept, refit = tree.keep(mask), cart.fit(table, replace(limits, **setting))
        assert steps_of(kept) == steps_of(refit)
        assert shape_of(kept) == shape_of(refit)


def test_dropping_a_split_drops_all_below_it():
    tree = cart.fit(column_table([0, 1, 0, 1, 0]), Limits())
    assert len(tree.keep(np.arange(len(tree)) > 0)) == 1


@pytest.mark.parametrize(
    ("x", "y", "unknown", "expected"),
    [
        ([1, 2, 3], [0, 1, 1], None, 1),
        ([1, 2, 3], [0, 0, 1], None, 0),
        ([1, 2], [1, 0], None, 1),
        (["a", "b", "b"], [0, 1, 1], "new", 1),
        (["a", "a", "b"], [0, 0, 1], "new", 0),
    ],
)
@pytest.mark.filterwarnings("ignore:.*never saw")
def test_what_a_node_never_saw_goes_to_its_larger_child_or_else_left(x, y, unknown, expected):
    assert cart.fit(column_table(y, x), Limits()).predict([[unknown]]).tolist() == [expected]


def test_the_layout_of_an_array_does_not_matter():
    X = np.random.default_rng(0).normal(size=(50, 6))
    y = X[:, 2] * X[:, 4] > 0
    for view in (X[:, ::2], np.asfortranarray(X), X[:, ::-1]):
        assert (cart.fit(cart.encode(view, y, False), Limits()).predict(view) == y).all()


def test_a_lone_leaf_has_no_split_and_no_importance():
    tree = cart.fit(column_table([0.1, 0.1, 0.1], regression=True), Limits("squared_error"))
    assert (tree.depth, tree.importances.tolist(), tree.value.tolist()) == (0, [0], [0.1])
    assert len(tree.predict(np.empty((0, 1)))) == 0
    with pytest.raises(ValueError, match="leaf"):
        tree.split(0)


@pytest.mark.parametrize("scale", [1, 1e-20, 1e12])
def test_a_float32_at_a_threshold_goes_where_the_decimal_that_it_prints_as_goes(scale):
    x = np.append(np.random.default_rng(0).normal(size=300).round(2) * scale, [-1e300, 1e300])
    tree = cart.fit(column_table(x.argsort().argsort() % 2, x.tolist()), Limits())
    near = tree.splits.threshold.clip(-1e15, 1e15).astype(np.float32)
    values = np.concatenate([near, np.nextafter(near, -np.inf), np.nextafter(near, np.inf)])
    printed = values.astype(str).astype(float)
    assert (tree.leaves_of(values[:, None]) == tree.leaves_of(printed[:, None])).all()
    assert (tree.predict(values[:, None]) == tree.predict(printed[:, None])).all()


def test_probabilities_are_the_shares_of_the_classes_in_a_leaf():
    tree = cart.fit(column_table(list("baabbb"), [1, 1, 1, 2, 2, 2]), Limits())
    assert tree.predict_proba([[0], [5]]).tolist() == [[2 / 3, 1 / 3], [0, 1]]


def test_a_regression_tree_has_no_probabilities():
    tree = cart.fit(column_table([0.5, 1.5], regression=True), Limits("squared_error"))
    with pytest.raises(ValueError, match="no probabilities"):
        tree.predict_proba([[0]])


def test_the_score_of_classes_is_accuracy_and_a_new_class_is_wrong():
    tree = cart.fit(column_table(list("ab"), [1, 2]), Limits())
    assert tree.score([[1], [2], [2], [2]], list("abac")) == 0.5


@pytest.mark.parametrize(
    ("x", "y", "expected"), [([1, 2], [0, 4], 0.5), ([1, 1], [0, 0], 1), ([1, 2], [0, 0], 0)]
)
def test_the_score_of_numbers_is_r_squared(x, y, expected):
    tree = cart.fit(column_table([0, 2], [1, 2], regression=True), Limits("squared_error"))
    assert tree.score({0: x}, y) == expected
