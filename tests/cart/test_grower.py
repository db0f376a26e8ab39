from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeRegressor

from tests.cart.reference import Reference
from tests.cart.tables import column_table, random_table, shape_of, steps_of
from treeviz import cart
from treeviz.cart import Limits
from treeviz.cart.fast import generations, nodes, search, segments


def assert_follows_the_reference(table, limits):
    steps, waiting = Reference(table, limits).grow()
    tree = cart.fit(table, limits)
    assert steps_of(tree) == [(node, split) for node, split, _ in steps]
    gains = {node: gain for node, _, gain in steps} | waiting
    expected = [gains.get(node, np.nan) for node in range(len(tree))]
    rounding = 1e-11 if limits.criterion == "entropy" else 0
    np.testing.assert_allclose(tree.weighted_gain, expected, rtol=1e-15, atol=rounding)
    np.testing.assert_array_equal(tree.weighted_gain == 0, np.array(expected) == 0)


@pytest.fixture
def rows_searched(monkeypatch):
    """The number of rows in each generation that gets searched."""
    sizes = []

    def spy(some_nodes, *rest):
        sizes.append(len(some_nodes.slots))
        return search.Search(some_nodes, *rest)

    monkeypatch.setattr(generations, "Search", spy)
    return sizes


def noisy_table(rows=3000):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, 3))
    return cart.encode(X, X[:, 0] + X[:, 1] + rng.normal(size=rows) > 0, regression=False)


@pytest.mark.parametrize("seed", range(150))
def test_random_tables_take_the_steps_of_the_naive_reference(seed):
    assert_follows_the_reference(*random_table(seed))


@pytest.mark.parametrize("seed", range(150, 195))
def test_the_shortcuts_for_large_tables_change_no_step(seed, monkeypatch):
    monkeypatch.setattr(segments, "BLOCK", 1)
    monkeypatch.setattr(search, "FEW", 0)
    assert_follows_the_reference(*random_table(seed, rows=60))


@pytest.mark.parametrize("block", [40, segments.BLOCK])
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_text_with_many_levels_and_classes_takes_the_steps_of_the_reference(
    criterion, block, monkeypatch
):
    monkeypatch.setattr(segments, "BLOCK", block)
    rng = np.random.default_rng(0)
    words = np.array([None, *"abcdefghijk"], dtype=object)
    X = words[rng.integers([12, 3, 7], size=(70, 3))]
    table = cart.encode(X, rng.integers(9, size=70), regression=False)
    assert_follows_the_reference(table, Limits(criterion, min_samples_leaf=2))


@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(
    st.lists(
        st.tuples(
            st.none() | st.floats(allow_nan=False, allow_infinity=False),
            st.sampled_from([None, "a", "b", "c"]),
            st.integers(0, 3),
        ),
        min_size=1,
        max_size=12,
    ),
    st.sampled_from(cart.CRITERIA),
)
def test_any_finite_values_take_the_steps_of_the_naive_reference(rows, criterion):
    limits = Limits(criterion)
    table = cart.encode([row[:2] for row in rows], [row[2] for row in rows], limits.regression)
    assert_follows_the_reference(table, limits)


@pytest.mark.parametrize("seed", range(30))
def test_the_order_of_the_rows_changes_not_one_bit(seed):
    table, limits = random_table(seed, rows=200)
    rng = np.random.default_rng(seed)
    if limits.regression:
        table = replace(table, y=rng.normal(size=len(table)))
    tree, other = cart.fit(table, limits), cart.fit(table.take(rng.permutation(len(table))), limits)
    assert steps_of(tree) == steps_of(other)
    for name in ("value", "impurity", "weighted_gain"):
        np.testing.assert_array_equal(getattr(tree, name), getattr(other, name))


@pytest.mark.parametrize(
    ("criterion", "y", "threshold"),
    [
        ("gini", [0, 0, 1, 0, 0, 0, 1, 0], 1.5),
        ("gini", [0, 1, 0, 0, 0, 1, 0, 0], 1.5),
        ("entropy", [0, 1, 2, 0, 0], 1.5),
        ("squared_error", [2, 1, 1, 0], 0.5),
        ("squared_error", [0.2, 0.3, 0.4], 0.5),
        ("squared_error", [1e12 + 0.2, 1e12 + 0.3, 1e12 + 0.4], 0.5),
        ("squared_error", [1e9, 1e9, 1e9 + 1, 1e9 + 1], 1.5),
        ("squared_error", [0, 0, 1e-8, 1e-8], 1.5),
        ("squared_error", [0, 0, 5e-324, 5e-324], 1.5),
        ("squared_error", [-1e150, -1e150, 1e150, 1e150], 1.5),
    ],
)
def test_small_cases_split_where_they_do_by_hand(criterion, y, threshold):
    limits = Limits(criterion)
    tree = cart.fit(column_table(y, regression=limits.regression), limits)
    assert tree.split(0).threshold == threshold


@pytest.mark.parametrize(
    ("x", "threshold"),
    [
        ([0.1, 0.7], 0.4),
        ([0.3, 0.1 + 0.2], 0.3),
        ([1e308, 1.7e308], 1.35e308),
        ([16777216, 16777217], 16777216.5),
    ],
)
def test_a_threshold_is_short_and_lies_between_its_neighbours(x, threshold):
    assert cart.fit(column_table([0, 1], x), Limits()).split(0).threshold == threshold


@pytest.mark.parametrize("few", [0, search.FEW])
def test_a_lead_within_float_rounding_still_wins(few, monkeypatch):
    monkeypatch.setattr(search, "FEW", few)
    table = column_table([0, 5e8, 1_000_000_000.000001], regression=True)
    assert cart.fit(table, Limits("squared_error")).split(0).threshold == 1.5


def test_a_tie_goes_to_the_first_column():
    table = cart.encode([[1, 5], [2, 6], [5, 2], [6, 1]], [0, 0, 1, 1], regression=False)
    assert [(step.feature, step.threshold) for step in cart.grow(table, Limits())] == [(0, 3.5)]


@pytest.mark.parametrize("criterion", cart.CRITERIA)
def test_a_perfect_xor_is_solved_through_a_split_of_zero_gain(criterion):
    X, y, limits = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], Limits(criterion)
    steps = list(cart.grow(cart.encode(X, y, limits.regression), limits))
    assert [step.weighted_gain == 0 for step in steps] == [True, False, False]
    assert steps[-1].tree.predict(X).tolist() == y


def test_a_huge_target_costs_the_other_nodes_no_precision():
    tree = cart.fit(
        column_table([0, 0, 1e-9, 1e-9, 1e30], regression=True), Limits("squared_error")
    )
    assert [split.threshold for _, split in steps_of(tree)] == [3.5, 1.5]


@pytest.mark.parametrize("criterion", cart.CRITERIA)
def test_mirrored_columns_tie_in_a_node_too_large_for_floats(criterion):
    rng, limits = np.random.default_rng(1), Limits(criterion, max_depth=3)
    x = rng.permutation(30_000)
    y = (x // 10_000 + (rng.random(len(x)) < 0.3)) % 3 * (1234.567 if limits.regression else 1)
    for X in (np.c_[x, -x], np.c_[-x, x]):
        tree = cart.fit(cart.encode(X, y, limits.regression), limits)
        assert set(tree.feature[tree.split_nodes]) == {0}


def test_without_ties_the_tree_is_scikit_learns():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(5000, 4)).astype(np.float32)
    y = X[:, 0] * X[:, 1] + rng.normal(size=len(X))
    limits = Limits("squared_error", min_samples_leaf=7, max_leaf_nodes=150)
    theirs = DecisionTreeRegressor(min_samples_leaf=7, max_leaf_nodes=150).fit(X, y)
    ours = cart.fit(cart.encode(X, y, regression=True), limits)
    np.testing.assert_allclose(ours.predict(X), theirs.predict(X), atol=1e-12)


def test_a_tree_may_be_deeper_than_python_can_recurse():
    y = np.arange(1200) % 2
    table = column_table(y)
    tree = cart.fit(table, Limits())
    assert tree.depth == len(y) - 1
    assert (tree.predict(table.X) == y).all()
    assert len(tree.rules().splitlines()) == len(y)
    assert cart.prune_path(tree).leaves[-1] == 1


@pytest.mark.parametrize("limits", [Limits(max_depth=0), Limits(max_leaf_nodes=1)])
def test_the_tightest_limits_leave_the_root_alone(limits):
    table = column_table([0, 1, 1])
    assert list(cart.grow(table, limits)) == []
    assert cart.fit(table, limits).predict([[0]]).tolist() == [1]


@pytest.mark.parametrize("seed", range(15))
def test_each_step_shows_the_tree_with_that_many_leaves(seed):
    table, limits = random_table(seed)
    for leaves, step in enumerate(list(cart.grow(table, limits)), start=2):
        refit = cart.fit(table, replace(limits, max_leaf_nodes=leaves))
        assert steps_of(step.tree) == steps_of(refit)
        np.testing.assert_array_equal(step.tree.weighted_gain, refit.weighted_gain)
        assert (step.feature, step.weighted_gain) == (
            refit.feature[step.node],
            refit.weighted_gain[step.node],
        )


def test_steps_on_text_and_on_missing_values_have_no_threshold():
    for x in (["a", "b"], [1.0, None]):
        assert [step.threshold for step in cart.grow(column_table([0, 1], x), Limits())] == [None]


def test_the_first_step_does_not_wait_for_the_whole_tree(rows_searched):
    list(islice(cart.grow(noisy_table(), Limits()), 1))
    assert len(rows_searched) == 2


def test_a_limit_on_leaves_spares_the_nodes_whose_turn_cannot_come(rows_searched):
    table = noisy_table()
    tree = cart.fit(table, Limits(max_leaf_nodes=30))
    assert sum(rows_searched) < 0.85 * len(table) * (tree.depth + 1)
    assert steps_of(tree) == steps_of(cart.fit(table, Limits()))[:29]


@pytest.mark.parametrize("seed", range(24))
def test_trees_grown_together_are_those_grown_alone(seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr(nodes, "BATCH", 500)
    table, limits = random_table(seed)
    rng = np.random.default_rng(seed)
    samples = [rng.integers(len(table), size=size) for size in (1, 30, 5, 60, 20)]
    together = cart.fit_many(table, samples, limits)
    alone = [cart.fit(table.take(sample), limits) for sample in samples]
    assert list(map(shape_of, together)) == list(map(shape_of, alone))
    assert list(map(steps_of, together)) == list(map(steps_of, alone))


@pytest.mark.parametrize("seed", range(60))
def test_each_tree_of_a_forest_draws_features_as_the_naive_reference_does(seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr(nodes, "BATCH", 500)
        monkeypatch.setattr(segments, "BLOCK", 1)
    table, limits = random_table(seed)
    rng = np.random.default_rng(seed)
    limits = replace(limits, max_features=int(rng.choice([1, 1, 2, 3])))
    samples = rng.integers(len(table), size=(3, 25))
    for number, tree in enumerate(cart.fit_many(table, samples, limits, seed)):
        steps, _ = Reference(table.take(samples[number]), limits, seed, number).grow()
        assert steps_of(tree) == [(node, split) for node, split, _ in steps]


def test_the_draws_are_even_and_differ_from_node_to_node_and_from_seed_to_seed():
    table, limits = noisy_table(60), Limits(max_depth=2, max_features=1)
    trees, others = (cart.fit_many(table, [range(60)] * 900, limits, seed) for seed in (0, 1))
    roots = np.array([tree.feature[0] for tree in trees])
    assert np.bincount(roots) / 900 == pytest.approx(1 / 3, abs=0.05)
    for drawn in [tree.feature[0] for tree in others], [tree.splits.feature[1] for tree in trees]:
        assert np.mean(roots == drawn) == pytest.approx(1 / 3, abs=0.05)


def test_an_empty_sample_is_refused():
    with pytest.raises(ValueError, match="empty"):
        cart.fit_many(column_table([0, 1]), [[0, 1], []], Limits())


@pytest.mark.parametrize("regression", [False, True])
def test_a_criterion_must_suit_the_target(regression):
    with pytest.raises(ValueError, match="squared_error"):
        cart.fit(
            column_table([0, 1], regression=regression),
            Limits("gini" if regression else "squared_error"),
        )
