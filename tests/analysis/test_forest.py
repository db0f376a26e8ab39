from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.metrics import r2_score

import treeviz
from tests.cart.tables import column_table, shape_of
from treeviz import analysis
from treeviz.analysis.forest import Forest, samples, votes
from treeviz.cart import Limits


def halves(name):
    """Training and test rows of numbers with no gaps, and the limits of a full tree."""
    table = treeviz.load(name).table
    table = table.select(np.flatnonzero(~table.is_text))
    table = table.take(~np.isnan(table.X).any(axis=1))
    criterion = "squared_error" if table.classes is None else "gini"
    return *map(table.take, analysis.holdout(len(table))), criterion


def test_bootstrap_trees_draw_as_many_rows_with_repeats():
    table = column_table(list(range(31)))
    trees = analysis.bootstrap(table, Limits(), 6, seed=0)
    assert all(tree.rows[0] == 31 and tree.counts[0].max() > 1 for tree in trees)
    assert len(set(map(shape_of, trees))) == 6


def test_the_seed_decides_the_trees_and_a_larger_count_only_adds_to_them():
    table = column_table(list(range(31)))
    few, more, other = (
        list(map(shape_of, analysis.bootstrap(table, Limits(), count, seed)))
        for count, seed in ((2, 0), (5, 0), (2, 1))
    )
    assert few == more[:2] != other


def test_each_tree_lacks_just_its_own_row():
    trees = analysis.leave_one_out(column_table([0, 0, 1, 1]), Limits(), rows=[1, 2, 3])
    assert [tree.split(0).threshold for tree in trees] == [1, 2, 1.5]


def test_a_vote_gives_the_majority_and_its_share_among_those_who_may_vote():
    table, said = column_table([0, 1, 2]), np.array([[2, 1, 0], [1, 1, 0], [1, 2, 0]])
    told = [(list(won), list(share)) for won, share in votes(table, said)]
    assert told[1:] == [([1, 1, 0], [1 / 2, 1, 1]), ([1, 1, 0], [2 / 3, 2 / 3, 1])]
    *_, (won, share) = votes(table, said, voting=said == 2)
    assert (list(won[:2]), list(share)) == ([2, 2], [1, 1, 0])


@pytest.mark.parametrize("name", ["iris", "pima", "cars"])
@pytest.mark.parametrize("max_features", [None, 2])
def test_the_out_of_bag_score_is_that_of_a_naive_count(name, max_features):
    train, test, criterion = halves(name)
    forest = Forest.of(train, test, Limits(criterion, max_features=max_features), 12, seed=3)
    heard = {}
    for k, (tree, rows) in enumerate(zip(forest.trees, samples(len(train), 12, 3), strict=True)):
        assert Counter(rows.tolist()) == {r: n for r, n in enumerate(forest.drawn[k]) if n}
        assert tree.values_of(train.X[rows]) == pytest.approx(train.y[rows])  # it saw those
        said = tree.values_of(train.X).tolist()
        for row in set(range(len(train))) - set(rows.tolist()):
            heard.setdefault(row, []).append(said[row])
        truth = train.y[list(heard)]
        if train.classes is None:
            expected = r2_score(truth, [sum(each) / len(each) for each in heard.values()])
        else:
            expected = np.mean(truth == [max(sorted(v), key=v.count) for v in heard.values()])
        assert forest.out_of_bag[k] == pytest.approx(expected)


def test_there_is_no_out_of_bag_score_until_a_row_is_left_out():
    table = column_table([0, 1])
    seed = next(s for s in range(99) if samples(2, 2, s).tolist() == [[0, 1], [0, 0]])
    first, second = Forest.of(table, table, Limits(), 2, seed).out_of_bag
    assert np.isnan(first)
    assert second == 0


@pytest.mark.parametrize("name", ["pima", "cars"])
@pytest.mark.parametrize("max_features", [None, 2])
@pytest.mark.slow
def test_the_scores_lie_within_scikit_learns_spread_over_seeds(name, max_features):
    train, test, criterion = halves(name)
    kind = RandomForestRegressor if train.classes is None else RandomForestClassifier
    ours, theirs = [], []
    for seed in range(8):
        model = kind(30, max_features=max_features, oob_score=True, random_state=seed)
        said = [tree.predict(test.X) for tree in model.fit(train.X, train.y).estimators_]
        apart = np.mean([abs(a - b) for a, b in combinations(said, 2)])
        theirs.append([model.oob_score_, model.score(test.X, test.y), apart])
        forest = Forest.of(train, test, Limits(criterion, max_features=max_features), 30, seed)
        ours.append([forest.out_of_bag[-1], forest.test[-1], forest.apart(30)])
    (*scores, apart), (*spreads, usual) = np.mean(ours, axis=0), np.transpose(theirs)
    assert all(min(each) < score < max(each) for score, each in zip(scores, spreads, strict=True))
    # Not as near: it breaks ties between features at random, and we take the earlier one.
    assert apart == pytest.approx(usual.mean(), rel=0.05)
