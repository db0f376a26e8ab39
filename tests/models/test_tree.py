import numpy as np
import pytest
from sklearn.base import clone
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, ExtraTreeClassifier

import treeviz
from tests.models.random_models import boundary_rows, fitted_tree
from treeviz import cart, from_sklearn
from treeviz.cart.paths import rows_in

SEEDS = range(90)


@pytest.mark.parametrize("seed", SEEDS)
def test_it_predicts_as_the_model_does_at_every_boundary(seed):
    model, X, y, _ = fitted_tree(seed)
    tree = from_sklearn(model)
    for kind in (np.float64, np.float32):
        rows = boundary_rows(tree, X).astype(kind)
        np.testing.assert_array_equal(tree.predict(rows), model.predict(rows))
        if tree.classes is not None:
            np.testing.assert_array_equal(tree.predict_proba(rows), model.predict_proba(rows))
    assert tree.score(X, y) == pytest.approx(model.score(X, y))


@pytest.mark.parametrize("seed", SEEDS)
def test_each_node_has_the_models_figures_and_the_true_counts(seed):
    model, X, y, _ = fitted_tree(seed)
    tree, theirs = from_sklearn(model, X=X, y=y), model.tree_
    table, reached = tree.table(X, y), model.decision_path(X).toarray().T.astype(bool)
    by_rows = {tuple(np.flatnonzero(rows)): node for node, rows in enumerate(reached)}
    assert len(tree) == theirs.node_count
    for node in range(len(tree)):
        rows = rows_in(tree, table, node)
        other = by_rows[tuple(rows)]
        assert tree.rows[node] == theirs.n_node_samples[other]
        assert tree.impurity[node] == pytest.approx(theirs.impurity[other], abs=1e-11)
        weight = tree.rows[node] if tree.weights is None else tree.weights[node].sum()
        assert weight == pytest.approx(theirs.weighted_n_node_samples[other])
        if tree.classes is not None:
            assert tree.counts[node].tolist() == [(y[rows] == c).sum() for c in model.classes_]
    np.testing.assert_allclose(tree.importances, model.feature_importances_, atol=1e-10)
    alone = from_sklearn(model).counts
    assert alone is None or (alone == tree.counts).all()


@pytest.mark.parametrize("seed", range(30))
def test_gains_follow_the_weights_and_the_best_split_waiting_goes_first(seed):
    tree = from_sklearn(fitted_tree(seed)[0])
    weight = tree.rows if tree.weights is None else tree.weights.reshape(len(tree), -1).sum(axis=1)
    nodes, cost = tree.split_nodes, weight * tree.impurity
    saved = cost[nodes] - cost[1::2] - cost[2::2]
    np.testing.assert_allclose(tree.gain[nodes], saved / weight[nodes], atol=1e-10)
    np.testing.assert_allclose(tree.weighted_gain[nodes], saved / weight[0], atol=1e-10)
    for step, node in enumerate(nodes):
        waiting = [other for other in nodes[step:] if other <= 2 * step]
        assert tree.weighted_gain[node] == tree.weighted_gain[waiting].max()


@pytest.mark.parametrize("seed", SEEDS)
def test_pruning_is_scikit_learns(seed):
    model, X, y, weights = fitted_tree(seed)
    model = clone(model).set_params(ccp_alpha=0).fit(X, y, sample_weight=weights)
    tree, theirs = from_sklearn(model, X=X, y=y), model.cost_complexity_pruning_path(X, y, weights)
    path = cart.prune_path(tree)
    # It lists a tie once for each link, and we list it once.
    distinct = theirs.ccp_alphas[np.append(np.diff(theirs.ccp_alphas) > 1e-13, True)]
    np.testing.assert_allclose(np.unique(path.alphas), distinct, rtol=1e-8, atol=1e-13)
    for alpha in distinct[distinct > 1e-9][::4]:
        pruned = cart.prune(tree, alpha)
        refit = clone(model).set_params(ccp_alpha=alpha * (1 + 1e-9)).fit(X, y, weights)
        assert pruned.n_leaves == refit.get_n_leaves()
        np.testing.assert_array_equal(pruned.predict(X), refit.predict(X))
        assert pruned.rules() == from_sklearn(refit, X=X, y=y).rules()
        is_leaf = (pruned.step == 0).nonzero()[0]
        assert cart.prune_path(pruned).cost[is_leaf].sum() == pytest.approx(
            theirs.impurities[np.abs(theirs.ccp_alphas - alpha) < 1e-13][-1]
        )


def test_pruning_by_wrong_rows_weighs_them():
    model = DecisionTreeClassifier().fit([[1], [2], [3]], list("aab"), sample_weight=[1, 1, 6])
    path = cart.prune_path(from_sklearn(model), "misclassification")
    assert path.alphas.tolist() == pytest.approx([0, 2 / 8])


def test_weights_are_shown_beside_whole_rows_and_no_count_is_invented():
    X, y = [[1], [1], [1], [2]], list("aabb")
    model = DecisionTreeClassifier(class_weight={"b": 6}).fit(X, y)
    tree = from_sklearn(model)
    assert tree.counts is None
    assert tree.weights.tolist() == [pytest.approx(each) for each in ([2, 12], [2, 6], [0, 6])]
    assert tree.rules().splitlines()[0] == ("if x[0] ≤ 1.5 then b (3 rows, 75% of weight 8)")
    assert from_sklearn(model, X=X, y=y).counts.tolist() == [[2, 2], [2, 1], [0, 1]]


def test_balanced_weights_on_a_lone_root_are_not_taken_for_counts():
    tree = from_sklearn(
        DecisionTreeClassifier(class_weight="balanced").fit([[0]] * 4, list("aaab"))
    )
    assert tree.counts is None


def test_thresholds_are_as_short_as_the_values_allow():
    table = treeviz.load("pima").table
    X = np.nan_to_num(table.X)
    tree = from_sklearn(DecisionTreeClassifier(random_state=0).fit(X, table.y))
    assert (tree.threshold == tree.threshold.round(4))[tree.split_nodes].all()


def test_a_question_says_truly_where_its_own_threshold_goes():
    signs = set()
    for low in range(-30, 30):
        model = DecisionTreeClassifier().fit([[low / 10], [(low + 2) / 10]], ["left", "right"])
        middle = (low + 1) / 10
        goes_left = model.predict([[middle]])[0] == "left"
        left, right = (rule.split()[2:4] for rule in from_sklearn(model).rules().splitlines())
        assert [left[0], right[0]] == (["≤", ">"] if goes_left else ["<", "≥"])
        assert float(left[1]) == pytest.approx(middle, abs=2e-7)
        assert abs(middle) < 0.15 or left[1] == right[1] == cart.plain(middle)
        signs.add(left[0])
    assert signs == {"≤", "<"}


def test_a_pure_leaf_has_no_spread_and_a_median_is_given_none():
    X, y = [[0], [1], [2], [3]], [1000.1, 0.3, 0.3, 0.3]
    assert (
        "0.3 (3 rows, sd 0)" in from_sklearn(DecisionTreeRegressor(max_depth=1).fit(X, y)).rules()
    )
    median = DecisionTreeRegressor(criterion="absolute_error", max_depth=1).fit(X, y)
    assert from_sklearn(median).rules().endswith("then 0.3 (3 rows)")


def test_the_older_name_of_squared_error_is_read_as_it():
    model = DecisionTreeRegressor().fit([[0], [1]], [0, 1])
    model.criterion = "friedman_mse"
    assert from_sklearn(model).criterion == "squared_error"


def test_gaps_are_told_of_where_the_model_shows_that_it_met_some():
    model = DecisionTreeClassifier().fit([[1], [2], [3], [4], [np.nan]], list("aaabb"))
    assert "x[0] > 3.5 or missing then b" in from_sklearn(model).rules()
    for seed in range(30):
        model, X, _, _ = fitted_tree(seed)
        told = [feature.has_missing for feature in from_sklearn(model).features]
        assert (told <= np.isnan(X).any(axis=0)).all()


def test_a_random_threshold_among_tiny_values_is_not_shortened_onto_one():
    X = np.arange(200)[:, None] * 2e-7
    tree = from_sklearn(ExtraTreeClassifier(random_state=0).fit(X, np.arange(200) % 2))
    for split in map(tree.split, tree.split_nodes):
        assert np.abs(X - split.threshold).min() > 1e-12
        assert ((X[:, 0] <= split.threshold) == split.goes_left(X[:, 0])).all()


@pytest.mark.parametrize(("high", "sign"), [(44.7, "≤"), (44.7 + 1e-9, "<")])
def test_a_threshold_that_no_row_could_equal_has_the_usual_sign(high, sign):
    X, y = [[44.6], [high]], [0, 1]
    model = DecisionTreeClassifier().fit(X, y)
    assert model.predict([[44.65]]) == [1]
    assert from_sklearn(model, X=X, y=y).rules().startswith(f"if x[0] {sign} 44.65 ")


def test_a_probability_that_a_constraint_moved_is_not_called_purity():
    trees = (from_sklearn(m, X=X, y=y) for m, X, y, _ in map(fitted_tree, SEEDS))
    moved = 0
    for tree in (t for t in trees if t.classes is not None and t.weights is None):
        for node in range(len(tree)):
            is_share = np.allclose(tree.counts[node] / tree.rows[node], tree.probabilities[node])
            assert tree.outcome(node).endswith("pure)") == is_share
            moved += not is_share
    assert moved
