import numpy as np
import pytest

from tests.cart.reference import Reference
from tests.cart.tables import column_table, random_table, shape_of, steps_of
from treeviz import cart
from treeviz.cart import Limits, Split


def at(threshold):
    return Split(0, threshold, None, True)


@pytest.mark.parametrize("seed", range(30))
def test_a_tree_begun_with_its_own_first_steps_ends_the_same(seed):
    table, limits = random_table(seed)
    tree = cart.fit(table, limits)
    for count in (1, tree.n_leaves // 2, tree.n_leaves):
        again = cart.fit(table, limits, steps_of(tree)[:count])
        assert steps_of(again) == steps_of(tree)
        assert shape_of(again) == shape_of(tree)
        np.testing.assert_array_equal(again.weighted_gain, tree.weighted_gain)


@pytest.mark.parametrize("seed", range(45))
def test_a_split_is_completed_as_the_engine_would(seed):
    table, limits = random_table(seed)
    rows = np.arange(0, len(table), 2)
    for option in Reference(table, limits).options(rows.tolist()):
        split = option.split
        levels = None if split.levels is None else split.levels & set(table.X[rows, split.feature])
        assert cart.split_at(table, rows, split.feature, split.threshold, levels, limits) == split


def test_first_splits_keep_their_order_and_ignore_the_limits_on_depth_and_rows():
    first = [(0, at(2.5)), (2, at(4.5)), (1, at(0.5))]
    limits = Limits(max_depth=1, min_samples_leaf=3)
    tree = cart.fit(column_table([0, 0, 0, 1, 0, 1]), limits, first)
    assert steps_of(tree) == first
    assert tree.rows.tolist() == [6, 3, 3, 2, 1, 1, 2]
    assert tree.weighted_gain[1] == 0


def test_the_algorithm_goes_on_from_a_poor_first_split():
    steps = list(cart.grow(column_table([0, 0, 0, 1, 1, 1]), Limits(), [(0, at(0.5))]))
    assert [step.threshold for step in steps] == [0.5, 2.5]
    assert [step.weighted_gain for step in steps] == [0.1, 0.4]


def test_a_limit_on_leaves_can_stop_at_the_first_splits():
    tree = cart.fit(column_table([0, 0, 0, 1, 1, 1]), Limits(max_leaf_nodes=2), [(0, at(0.5))])
    assert tree.n_leaves == 2
    assert tree.weighted_gain[2] == 0.4


@pytest.mark.parametrize(
    ("first", "cause"),
    [
        ([(1, at(0.5))], "not a leaf"),
        ([(0, at(0.5)), (0, at(1.5))], "not a leaf"),
        ([(0, at(9.0))], "one side empty"),
        ([(0, Split(3, 0.5, None, True))], "no feature 3"),
        ([(0, Split(0, None, frozenset({0}), True))], "is a number"),
    ],
)
def test_an_impossible_first_split_is_refused(first, cause):
    with pytest.raises(ValueError, match=cause):
        cart.fit(column_table([0, 1, 0]), Limits(), first)


def test_text_is_split_by_its_own_levels_only():
    table = column_table([0, 1], ["a", "b"])
    with pytest.raises(ValueError, match="is text"):
        cart.split_at(table, [0, 1], 0, threshold=0.5)
    with pytest.raises(ValueError, match="only 2 levels"):
        cart.split_at(table, [0, 1], 0, levels=[2])


def test_a_threshold_that_no_date_could_name_is_refused():
    with pytest.raises(ValueError, match="no date"):
        cart.split_at(column_table([0, 1], ["2024-01-01", None]), [0, 1], 0, threshold=1e30)
