import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.ensemble import BaggingClassifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

import treeviz
from treeviz import TreeClassifier, TreeRegressor

PENGUINS, CARS = treeviz.load("penguins"), treeviz.load("cars")
BOTH = [(TreeClassifier, PENGUINS), (TreeRegressor, CARS)]


@pytest.mark.parametrize("kind", [TreeClassifier, TreeRegressor])
def test_scikit_learns_own_checks_pass(kind):
    results = check_estimator(kind(), on_skip=None)
    others = {each["check_name"] for each in results if each["status"] != "passed"}
    assert len(results) > 45
    assert others <= {"check_array_api_input"}  # which runs only if SciPy is set up for it


@pytest.mark.parametrize(("kind", "data"), BOTH)
@pytest.mark.parametrize(
    "settings",
    [
        {"max_depth": 2},
        {"min_samples_split": 60},
        {"min_samples_leaf": 25},
        {"max_leaf_nodes": 4},
        {"ccp_alpha": 0.03},
    ],
)
def test_each_setting_gives_the_tree_that_fit_does(kind, data, settings):
    model = clone(kind(**settings, random_state=3)).fit(data.X, data.y)
    tree = treeviz.fit(data.X, data.y, **settings)
    assert model.tree_.rules() == tree.rules() != treeviz.fit(data.X, data.y).rules()
    assert (model.get_depth(), model.get_n_leaves()) == (tree.depth, tree.n_leaves)
    assert model.tree_.target == data.y.name
    assert model.feature_names_in_.tolist() == list(data.X)
    assert (pickle.loads(pickle.dumps(model)).predict(data.X) == tree.predict(data.X)).all()


@pytest.mark.parametrize("criterion", ["gini", "entropy", "log_loss"])
def test_on_numbers_it_says_what_scikit_learns_tree_does(criterion):
    data = treeviz.load("moons")
    ours, theirs = (
        kind(criterion=criterion, max_depth=3, random_state=0).fit(data.X, data.y)
        for kind in (TreeClassifier, DecisionTreeClassifier)
    )
    assert ours.classes_.tolist() == theirs.classes_.tolist()
    np.testing.assert_allclose(ours.predict_proba(data.X), theirs.predict_proba(data.X))
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_)


@pytest.mark.parametrize(("kind", "data"), BOTH)
def test_cross_validation_scores_the_trees_of_its_folds(kind, data):
    X, y, folds = data.X, data.y, KFold(3, shuffle=True, random_state=0)
    by_hand = [
        treeviz.fit(X.iloc[seen], y.iloc[seen], max_depth=3).score(X.iloc[rest], y.iloc[rest])
        for seen, rest in folds.split(X)
    ]
    np.testing.assert_allclose(cross_val_score(kind(max_depth=3), X, y, cv=folds), by_hand)


def test_a_search_over_a_pipeline_splits_text_as_categories():
    some = FunctionTransformer(lambda X: X[["island", "sex"]])
    grid = {"treeclassifier__max_depth": np.arange(2)}
    search = GridSearchCV(make_pipeline(some, TreeClassifier()), grid, error_score="raise")
    best = search.fit(PENGUINS.X, PENGUINS.y).best_estimator_[-1]
    assert best.max_depth == 1
    assert "island is Biscoe" in best.tree_.rules()


def test_bagging_takes_a_column_that_some_samples_have_no_value_of():
    X = PENGUINS.X.assign(remark=pd.Series({7: "no nest"}))
    bag = BaggingClassifier(TreeClassifier(), 20, oob_score=True, random_state=0).fit(X, PENGUINS.y)
    assert {member.tree_.features[-1].levels for member in bag} == {None, ("no nest",)}
    assert bag.oob_score_ > 0.95
    assert set(bag.predict(X)) == set(PENGUINS.y)


def test_whole_numbers_are_classes_or_amounts_as_the_estimator_says():
    X, y = [[0], [0], [0], [1]], [1, 1, 4, 9]
    assert TreeClassifier().fit(X, y).predict([[0]]).tolist() == [1]
    assert TreeRegressor().fit(X, y).predict([[0]]).tolist() == [2]


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (TreeClassifier("squared_error"), "is for TreeRegressor"),
        (TreeRegressor("gini"), "is for TreeClassifier"),
        (TreeClassifier(min_samples_leaf=0.1), "min_samples_leaf must be a whole number"),
        (TreeRegressor(ccp_alpha=-1), "ccp_alpha must be"),
    ],
)
def test_a_bad_setting_is_named_and_leaves_the_model_unfitted(model, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit([[0], [1]], [0, 1])
    with pytest.raises(NotFittedError):
        model.get_depth()
