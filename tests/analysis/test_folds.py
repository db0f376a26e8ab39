from dataclasses import replace

import numpy as np
import pytest

from tests.cart.tables import column_table, random_table
from treeviz import analysis, cart
from treeviz.cart import Limits


def alone(table, rows, limits):
    """The tree of some rows, in a table from which every trace of the other targets is gone."""
    y = table.y[rows] if table.classes is None else table.classes[table.y[rows]]
    own = cart.encode(table.X[rows], y, limits.regression)
    return cart.fit(replace(own, features=table.features), limits)


def score_of(tree, table, rows):
    values = tree.value[tree.leaves_of(table.X[rows])]
    if table.classes is not None:
        values = table.classes.searchsorted(tree.classes[values])
    return analysis.score(table.take(rows), values)


def test_every_row_is_held_out_once_and_never_trains_its_own_fold():
    divisions = analysis.fold_rows(23, folds=5, seed=1)
    assert sorted(np.concatenate([test for _, test in divisions])) == list(range(23))
    assert sorted(len(test) for _, test in divisions) == [4, 4, 5, 5, 5]
    assert all(sorted([*train, *test]) == list(range(23)) for train, test in divisions)


@pytest.mark.parametrize("seed", range(12))
def test_scores_by_depth_are_those_of_trees_that_never_saw_the_held_out_rows(seed):
    table, limits = random_table(seed, rows=60)
    limits = replace(limits, max_leaf_nodes=None, max_depth=None)
    expected = [
        [score_of(alone(table, train, replace(limits, max_depth=d)), table, test) for d in range(4)]
        for train, test in analysis.fold_rows(len(table), 3, seed)
    ]
    scores = analysis.cross_validate_depths(table, limits, 3, folds=3, seed=seed)
    np.testing.assert_allclose(scores, expected, atol=1e-9)


@pytest.mark.parametrize("seed", range(12))
def test_scores_along_the_path_are_those_of_trees_pruned_between_the_alphas(seed):
    table, limits = random_table(seed, rows=60)
    path = cart.prune_path(cart.fit(table, limits))
    ends = np.sqrt(path.least_alphas())
    alphas, expected = [*(ends[:-1] * ends[1:]), np.inf], []
    for train, test in analysis.fold_rows(len(table), 3, seed):
        tree = alone(table, train, limits)
        expected.append([score_of(cart.prune(tree, alpha), table, test) for alpha in alphas])
    scores = analysis.cross_validate_path(table, limits, path, "impurity", folds=3, seed=seed)
    np.testing.assert_allclose(scores, expected, atol=1e-9)


def test_a_held_out_target_cannot_break_a_tie_in_its_fold():
    table = column_table([0.2, 0.3, 0.4, np.pi * 1e20], regression=True)
    (tree,) = cart.fit_many(table, [[0, 1, 2]], Limits("squared_error"))
    assert tree.split(0).threshold == 0.5


def test_reshuffles_are_holdouts_with_other_seeds():
    table, limits = random_table(1, rows=60)[0], Limits(max_depth=2)
    train, test = analysis.reshuffled_depths(table, limits, 3, 0.4, seeds=[5, 9])
    assert train.shape == test.shape == (2, 4)
    for i, seed in enumerate([5, 9]):
        division = analysis.holdout(len(table), 0.4, seed)
        tree = alone(table, division[0], limits)
        assert [train[i, 3], test[i, 3]] == [score_of(tree, table, rows) for rows in division]


def test_few_rows_and_a_rare_class_make_fewer_folds():
    table = column_table(["a", "a", "rare"])
    scores = analysis.cross_validate_depths(table, Limits(), 1)
    assert sorted(scores[:, 1]) == [0, 1, 1]
    path = cart.prune_path(cart.fit(table, Limits()), "misclassification")
    assert analysis.cross_validate_path(table, Limits(), path, "misclassification").shape == (3, 2)


@pytest.mark.parametrize(
    ("y", "limits", "folds", "cause"),
    [
        ([0], Limits(), 5, "at least 2 rows"),
        ([0, 1], Limits(), 1, "folds"),
        ([0, 1], Limits(max_leaf_nodes=2), 2, "max_leaf_nodes"),
    ],
)
def test_impossible_cross_validation_is_refused(y, limits, folds, cause):
    with pytest.raises(ValueError, match=cause):
        analysis.cross_validate_depths(column_table(y), limits, 2, folds)
