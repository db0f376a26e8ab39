import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import ensemble as many
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import treeviz
from tests.models.random_models import labels, numbers
from treeviz import from_sklearn
from treeviz.analysis import depth_scores
from treeviz.models import is_model, read_model

X, SIGNAL = numbers(np.random.default_rng(0))
Y = labels(SIGNAL, 3)
FRAME = pd.DataFrame(X, columns=list("abcd"))
VOTERS = [
    many.RandomForestClassifier(4),
    many.RandomForestClassifier(4, class_weight="balanced_subsample", max_samples=5),
    many.RandomForestClassifier(4, class_weight="balanced"),
    many.RandomForestRegressor(4, max_depth=4),
    many.ExtraTreesClassifier(4),
    many.ExtraTreesRegressor(4, bootstrap=True),
    many.BaggingClassifier(n_estimators=4, max_features=2, max_samples=0.5),
    many.BaggingClassifier(n_estimators=4, bootstrap=False, bootstrap_features=True),
    many.BaggingRegressor(n_estimators=4, max_features=3),
]


def fit(model, X=X):
    y = SIGNAL if "Regressor" in repr(model) else Y
    return model.fit(X, y), y


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("voters", VOTERS, ids=str)
def test_the_members_together_predict_what_their_ensemble_does(voters, seed):
    gappy, new = (numbers(np.random.default_rng(k), gaps=True)[0] for k in (0, 1))
    voters, y = fit(voters.set_params(random_state=seed), gappy)
    model = read_model(voters, gappy, y)
    members = [model.member(k) for k in range(model.size)]
    way = "predict" if model.classes is None else "predict_proba"
    said = np.mean([getattr(tree, way)(new) for tree in members], axis=0)
    np.testing.assert_allclose(said, getattr(voters, way)(new))
    for k, (tree, drawn) in enumerate(zip(members, voters.estimators_samples_, strict=True)):
        np.testing.assert_array_equal(model.rows_of(k).X, gappy[np.unique(drawn)])
        assert tree.rows[0] == len(set(drawn))
        if model.classes is not None:
            assert tree.class_names == ("high", "low", "mid")
            assert tree.counts[0].tolist() == [
                (y[np.unique(drawn)] == c).sum() for c in tree.classes
            ]


@pytest.mark.parametrize(
    ("boosting", "y"),
    [
        *[
            (many.GradientBoostingRegressor(loss=loss), SIGNAL)
            for loss in ("squared_error", "absolute_error", "huber", "quantile")
        ],
        (many.GradientBoostingRegressor(init="zero"), SIGNAL),
        (many.GradientBoostingClassifier(), Y),
        (many.GradientBoostingClassifier(), Y == "low"),
        (many.GradientBoostingClassifier(loss="exponential"), Y == "low"),
    ],
)
def test_a_boosted_tree_has_the_residuals_that_it_was_fitted_to(boosting, y):
    boosting.set_params(n_estimators=5, random_state=0).fit(X, y)
    model = read_model(boosting, X, y)
    assert model.size == boosting.estimators_.size
    for k, theirs in enumerate(boosting.estimators_.flat):
        tree, rows = model.member(k), model.rows_of(k)
        np.testing.assert_array_equal(tree.predict(X), theirs.predict(X))
        assert rows.y.var() == pytest.approx(theirs.tree_.impurity[0])
        assert rows.y.mean() == pytest.approx(theirs.tree_.value[0, 0, 0], abs=1e-12)
        np.testing.assert_array_equal(model.table(X, y, k).y, rows.y)


def test_a_boosted_tree_is_named_for_its_round_and_its_class():
    boosting = many.GradientBoostingClassifier(n_estimators=2)
    assert read_model(boosting.fit(X, Y)).title(4) == "round 2, class low"
    assert read_model(boosting.fit(X, Y == "low")).title(0) == "round 1, class True"


def test_adaboosts_later_trees_have_weights_beside_their_counts():
    boosting, y = fit(many.AdaBoostClassifier(n_estimators=3, random_state=0))
    tree = from_sklearn(boosting, X=X, y=y, tree=2)
    assert (tree.predict(X) == boosting.estimators_[2].predict(X)).all()
    assert (tree.counts[0].sum(), tree.weights[0].sum()) == (len(X), pytest.approx(1))


@pytest.mark.parametrize(
    "model", [many.GradientBoostingRegressor(subsample=0.5), many.AdaBoostRegressor()], ids=str
)
def test_rows_that_the_model_kept_no_record_of_are_not_guessed(model):
    model = read_model(model.set_params(n_estimators=2).fit(X, SIGNAL), X, SIGNAL)
    assert model.rows_of(1) is None
    assert "does not record which rows" in model.doubt(1)


@pytest.mark.parametrize(
    "model",
    [
        DecisionTreeClassifier(max_depth=2),
        DecisionTreeClassifier(max_depth=4, class_weight="balanced"),
        DecisionTreeRegressor(max_depth=2),
        DecisionTreeRegressor(max_depth=4, criterion="absolute_error"),
        many.RandomForestClassifier(2),
        many.RandomForestRegressor(2),
        many.GradientBoostingClassifier(n_estimators=2),
    ],
    ids=str,
)
def test_other_rows_than_the_training_rows_are_found_out_and_never_counted(model):
    model, y = fit(model.set_params(random_state=0))
    alone = read_model(model).member(0)
    others = [(X[:60], y[:60]), (X, y[::-1]), (X * 1.5, y), (np.tile(X, (2, 1)), np.tile(y, 2))]
    for rows in others:
        read = read_model(model, *rows)
        assert read.rows_of(0) is None
        assert "not the rows that the model was fitted on" in read.doubt(0)
        assert all(read.member(0).outcome(n) == alone.outcome(n) for n in range(len(alone)))
        assert np.array_equal(read.member(0).counts, alone.counts)
    assert "it counts 80 rows, and they have 60" in read_model(model, *others[0]).doubt(0)
    assert read_model(model, X, y).doubt(0) is None
    with pytest.raises(ValueError, match="not the rows"):
        from_sklearn(model, X=X[:60], y=y[:60], tree=0)


def test_a_single_tree_knows_its_rows_in_any_order():
    model, y = fit(DecisionTreeClassifier())
    assert len(read_model(model, X[::-1], y[::-1]).rows_of(0)) == len(X)


def test_names_serve_for_arrays_while_y_keeps_its_labels():
    model = DecisionTreeClassifier().fit([[1], [2]], [7, 8])
    for class_names in (["no", "yes"], {8: "yes", 7: "no"}):
        tree = from_sklearn(model, ["age"], class_names)
        assert tree.rules().startswith("if age ≤ 1.5 then no (1 row, 100% pure)")
        assert (tree.predict([[2]]).tolist(), tree.score([[1], [2]], [7, 7])) == ([8], 0.5)


@pytest.mark.parametrize(
    ("given", "named"),
    [(["Yes", "No"], ("No", "Yes")), (["YES", "no"], ("no", "YES")), (["b", "a"], ("b", "a"))],
)
def test_the_labels_in_another_order_do_not_swap_the_classes(given, named):
    model = DecisionTreeClassifier().fit([[1], [2]], ["Yes", "No"])
    assert from_sklearn(model, class_names=given).class_names == named


@pytest.mark.parametrize("kind", [DecisionTreeClassifier, treeviz.TreeClassifier])
def test_y_may_come_in_the_names_of_the_classes(kind):
    names = ["low", "mid", "high"]
    codes = np.array([names.index(label) for label in Y])
    model = kind(max_depth=2).fit(X, codes)
    tree = from_sklearn(model, class_names=names, X=X, y=Y)
    assert tree.score(X, Y) == tree.score(X, codes) == model.score(X, codes)


def test_a_tree_taken_out_of_its_forest_points_back_to_it():
    for names in (None, FOREST.classes_):
        with pytest.raises(ValueError, match="pass the forest and tree=0"):
            from_sklearn(FOREST.estimators_[0], class_names=names, X=X, y=Y)


def test_rows_of_no_weight_are_not_called_other_rows():
    weights = np.arange(len(X)) % 4
    model = DecisionTreeClassifier().fit(X, Y, sample_weight=weights)
    assert "some had a weight of 0" in read_model(model, X, Y).doubt(0)
    assert read_model(model, X[weights > 0], Y[weights > 0]).doubt(0) is None


def test_other_rows_do_not_change_the_wording():
    model = DecisionTreeClassifier(random_state=0).fit(StandardScaler().fit_transform(X), Y)
    gappy = np.where(X > 1, np.nan, X.round())
    for rows in (X > 0, gappy):
        assert read_model(model, rows, Y).member(0).rules() == from_sklearn(model).rules()


def test_every_node_of_a_boosted_tree_has_the_mean_correction_of_its_rows():
    model = many.GradientBoostingClassifier(n_estimators=2, random_state=0).fit(X, Y == "low")
    for k in (1, 0):
        tree, steps = from_sklearn(model, tree=k), model.estimators_[k, 0].predict(X)
        rows, nodes = map(np.concatenate, zip(*tree.descend(X), strict=True))
        assert tree.value == pytest.approx(np.bincount(nodes, steps[rows]) / tree.rows)
    svg = tree.to_svg(counts=True)
    assert ">mean correction 0<" in svg
    assert "residual" not in svg
    assert all(" then correction " in rule for rule in tree.rules().splitlines())


def test_a_weighted_tree_is_scored_by_whole_rows_or_not_at_all():
    model = DecisionTreeClassifier(max_depth=2, class_weight={"low": 30}).fit(X, Y)
    assert depth_scores(from_sklearn(model, X=X, y=Y), None)[-1] == model.score(X, Y)
    with pytest.raises(ValueError, match="pass its training rows"):
        depth_scores(from_sklearn(model), None)


def test_an_error_in_the_test_rows_says_so():
    for first in ([TREE], [FOREST], []):
        with pytest.raises(ValueError, match=r"^in test=\(X_test, y_test\): "):
            treeviz.show(*first, X, Y, test=(Y, X))


def test_columns_are_matched_by_name_and_a_single_row_will_do():
    model, y = fit(DecisionTreeClassifier(), FRAME)
    tree = from_sklearn(model)
    assert (tree.predict(FRAME[list("dcba")].assign(more="text")) == y).all()
    for row in (X[3], FRAME.iloc[3], FRAME.iloc[3].to_dict()):
        assert tree.predict(row).tolist() == [y[3]]


def test_our_own_tree_is_read_too():
    frame = FRAME.assign(text=np.where(SIGNAL > 2, "p", None))
    ours = treeviz.fit(frame, Y, max_depth=3)
    model = read_model(ours, frame, Y, class_names=list("HLM"))
    assert (model.name, model.size, len(model.rows_of(0))) == ("Tree", 1, len(X))
    assert model.member(0).class_names == model.table(frame, Y).class_names == tuple("HLM")
    assert (model.member(0).predict(frame) == ours.predict(frame)).all()
    assert read_model(ours, frame[:9], Y[:9]).rows_of(0) is None


def test_reading_changes_nothing_and_reads_only_the_members_asked_for():
    forest, y = fit(many.RandomForestClassifier(3))
    del forest.estimators_[1].tree_
    before = pickle.dumps(forest)
    read_model(forest, X, y).member(2)
    assert pickle.dumps(forest) == before


def test_our_estimator_is_read_through_the_steps_before_it():
    piped = make_pipeline(StandardScaler(), treeviz.TreeClassifier(max_depth=3)).fit(FRAME, Y)
    model = read_model(piped, FRAME, Y)
    assert (model.name, len(model.rows_of(0))) == ("TreeClassifier", len(X))
    assert model.member(0).features[0].name == "scaled a"
    assert (model.member(0).predict(FRAME) == piped.predict(FRAME)).all()
    with pytest.raises(ValueError, match="TreeRegressor is not fitted"):
        read_model(treeviz.TreeRegressor())


def test_a_tree_that_was_read_outlives_a_refit_and_can_be_saved():
    piped = make_pipeline(StandardScaler(), many.RandomForestRegressor(2)).fit(X, SIGNAL)
    model, said = read_model(piped, X, SIGNAL), piped[1][1].predict(piped[0].transform(X))
    piped.fit(X * 2, -SIGNAL)
    assert len(model.rows_of(1)) == model.member(1).rows[0]
    assert (pickle.loads(pickle.dumps(model.member(1))).predict(X) == said).all()


class Booster:
    def predict(self, X):
        return X


def test_a_model_is_told_from_data():
    models = [Booster(), LogisticRegression(), DecisionTreeClassifier, "my.pkl", Path("m.joblib")]
    assert all(map(is_model, [*models, treeviz.fit(X, Y)]))
    assert not any(map(is_model, [X, pd.DataFrame({"fit": [1]}), {"predict": []}, "iris", None]))


TREE, NAMED = DecisionTreeClassifier().fit(X, Y), DecisionTreeClassifier().fit(FRAME, Y)
FOREST = many.RandomForestClassifier(2).fit(X, Y)
PIPED = make_pipeline(OneHotEncoder(), DecisionTreeClassifier()).fit([["a"], ["b"]], [0, 1])


@pytest.mark.parametrize(
    ("model", "given", "cause"),
    [
        (DecisionTreeClassifier(), {}, "DecisionTreeClassifier is not fitted"),
        (DecisionTreeClassifier, {}, "is a class"),
        (make_pipeline(StandardScaler(), many.BaggingClassifier()), {}, "is not fitted"),
        (make_pipeline(StandardScaler(), TREE), {}, "StandardScaler is not fitted"),
        (GridSearchCV(TREE, {}), {}, "is not fitted"),
        (GridSearchCV(TREE, {}, refit=False), {}, "refit=False"),
        (DecisionTreeRegressor().fit(X, X), {}, "predicts 4 outputs"),
        (many.HistGradientBoostingClassifier(), {}, "HistGradientBoostingClassifier cannot be"),
        (LogisticRegression(), {}, "LogisticRegression cannot be shown"),
        (many.IsolationForest(n_estimators=1).fit(X), {}, "IsolationForest cannot be shown"),
        (make_pipeline(StandardScaler(), "passthrough"), {}, "does not end in a tree"),
        (Booster(), {}, "Booster cannot be shown"),
        (many.BaggingClassifier(LogisticRegression(), 1).fit(X[:, :2], Y), {}, "made of Logistic"),
        ("model.pkl", {}, "opens no saved model"),
        (FOREST, {}, "has 2 trees: pick one"),
        (FOREST, {"tree": 2}, "from 0 to 1, not 2"),
        (TREE, {"X": X, "y": Y + "!"}, "the class .*!, but the model's classes are high, low, mid"),
        (TREE, {"X": X}, "both X and y"),
        (TREE, {"X": X[:, :3], "y": Y}, "X has 3 columns, but the model was fitted on 4"),
        (TREE, {"X": X, "y": Y[:5]}, "differ in length"),
        (TREE, {"X": FRAME.assign(a="text"), "y": Y}, "column a holds text"),
        (NAMED, {"X": FRAME[["a", "c"]], "y": Y}, "lacks columns .* fitted on: b, d"),
        (PIPED, {"X": [["z"]], "y": [0]}, "OneHotEncoder refuses X: Found unknown"),
        (TREE, {"feature_names": ["a"]}, "feature_names has 1 names, but the model has 4"),
        (TREE, {"feature_names": FRAME}, "pass the training rows by name"),
        (TREE, {"class_names": "abc"}, "class_names must be a list"),
    ],
)
def test_what_cannot_be_shown_gets_one_line_with_the_cause(model, given, cause):
    with pytest.raises(ValueError, match=cause) as error:
        from_sklearn(model, **given)
    assert "\n" not in str(error.value)
