from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import accuracy_score, r2_score

from tests.cart.tables import column_table, random_table
from treeviz import analysis, cart


@pytest.mark.parametrize(
    ("n", "share", "train"),
    [(768, 0.3, 537), (90, 0.3, 63), (10, 0.1 + 0.2, 7), (2, 0.9, 1), (5, 0, 4), (1, 0.3, 1)],
)
def test_a_holdout_trains_on_the_first_rows_of_a_shuffle(n, share, train):
    rows = analysis.holdout(n, share, seed=3)
    assert len(rows[0]) == train
    assert (np.concatenate(rows) == np.random.default_rng(3).permutation(n)).all()


def test_a_share_beyond_one_is_refused():
    with pytest.raises(ValueError, match="test_share"):
        analysis.holdout(10, 30)


def test_scores_are_accuracy_and_r_squared():
    y, predicted = [0, 1, 2, 2], np.array([0, 2, 2, 1])
    assert analysis.score(column_table(y), predicted) == accuracy_score(y, predicted)
    table = column_table(y, regression=True)
    assert analysis.score(table, predicted) == pytest.approx(r2_score(y, predicted))


def test_a_constant_target_scores_all_or_nothing():
    table = column_table([0.1, 0.1, 0.1], regression=True)
    assert [analysis.score(table, table.y + error) for error in (0, 1)] == [1, 0]


@pytest.mark.parametrize("seed", range(18))
def test_curves_by_depth_equal_refits(seed):
    table, limits = random_table(seed, rows=80)
    limits = replace(limits, max_leaf_nodes=None, max_depth=None)
    train, test = map(table.take, analysis.holdout(len(table)))
    tree = cart.fit(train, limits)
    refits = [cart.fit(train, replace(limits, max_depth=d)) for d in range(tree.depth + 2)]
    for given, rows in ((None, train), (train, train), (test, test)):
        expected = [analysis.score(rows, each.value[each.leaves_of(rows.X)]) for each in refits]
        assert analysis.depth_scores(tree, given, tree.depth + 1) == pytest.approx(expected)
        assert analysis.depth_scores(tree, given, 1) == pytest.approx(expected[:2])
    assert analysis.depth_leaves(tree).tolist() == [each.n_leaves for each in refits[:-1]]
    staged = analysis.values_by_stage(tree, test.X, tree.node_depth + 1, len(refits))
    for values, each in zip(staged, refits, strict=True):
        assert (values == each.value[each.leaves_of(test.X)]).all()


@pytest.mark.parametrize("seed", range(9))
def test_a_curve_by_step_scores_the_tree_of_each_step(seed):
    table, limits = random_table(seed)
    tree = cart.fit(table, limits)
    trees = [step.tree for step in cart.grow(table, limits)]
    expected = [analysis.score(table, each.value[each.leaves_of(table.X)]) for each in trees]
    assert analysis.curve(tree, table, tree.step, tree.n_leaves)[1:] == pytest.approx(expected)


def test_a_perfect_regression_fit_scores_exactly_one():
    table = column_table(np.random.default_rng(0).normal(size=50), regression=True)
    assert analysis.depth_scores(cart.fit(table, cart.Limits("squared_error")), table)[-1] == 1
