"""The lessons on one tree of a user's model, held to what scikit-learn says of it."""

import base64
import re

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.ensemble import (
    AdaBoostClassifier,
    BaggingClassifier,
    GradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import treeviz
from tests.scenes import caption, layer, lines, nodes
from treeviz import cart
from treeviz.cart import grower

PIMA, IRIS, CARS = map(treeviz.load, ("pima", "iris", "cars"))
X, X_TEST, y, Y_TEST = train_test_split(PIMA.X, PIMA.y, random_state=0)
TEST = X_TEST, Y_TEST
NUMBERS = CARS.X.select_dtypes("number")
LESSONS = "read", "grow", "overfit", "prune"


def fitted(**settings):
    return DecisionTreeClassifier(random_state=0, **settings).fit(X, y)


DEEP, WEIGHTED = fitted(), fitted(max_depth=4, class_weight={"negative": 1, "positive": 3.5})


def said(scene):
    notes = [n for panel in scene.panels.values() for n in getattr(panel, "notes", ())]
    parts = [scene.guide, *scene.footnotes, *scene.tips.values(), *map(" ".join, scene.captions)]
    return " ".join([*parts, *(f"{note['head']} {note['text']}" for note in notes)])


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_lesson_grows_a_tree_or_speaks_of_our_own_growing(lesson, monkeypatch):
    monkeypatch.setattr(grower, "SplitFinder", None)
    monkeypatch.setattr(DecisionTreeClassifier, "fit", None)
    scene = treeviz.show(DEEP, X, y, lesson, test=TEST).scene
    assert not re.search("Grown on|tied with|Growth stops|treeviz.fit|folds", said(scene))
    whole = nodes(scene.panels["tree"], 0 if lesson == "prune" else len(scene.captions) - 1)
    assert len(whole) == DEEP.tree_.node_count
    with pytest.raises(TypeError):
        cart.fit(PIMA.table, cart.Limits())


@pytest.mark.parametrize("model", [DEEP, WEIGHTED, fitted(max_depth=3, criterion="log_loss")])
def test_read_opens_on_the_models_own_prediction_and_gives_its_scores(model):
    for row in 1, 2, 3, 40:
        scene = treeviz.show(model, X, y, test=TEST, row=row).scene
        one = X_TEST[row - 1 : row]
        assert caption(scene).startswith(f"Prediction: {model.predict(one)[0]}.")
        assert f"({model.predict_proba(one).max():.1%})" in caption(scene).replace("100%", "100.0%")
        assert len(scene.focus) == model.decision_path(one).sum()
    assert re.search(rf"{model.score(*TEST):.1%} \(\d+ of 192\) on the test", said(scene))


def test_importances_are_the_models():
    bars = layer(treeviz.show(WEIGHTED, view="importance").scene.panels["side"], "edge")
    drawn = {bar["tip"].split(":")[0]: bar["x"][1] for bar in bars}
    theirs = zip(X.columns, WEIGHTED.feature_importances_, strict=True)
    assert drawn == pytest.approx({name: share for name, share in theirs if share})


def test_counts_stay_whole_rows_with_the_weights_beside_them():
    scene = treeviz.show(WEIGHTED, X, y, view="node").scene
    assert lines(scene.panels["facts"])[1:3] == [
        "576 rows: negative: 370, positive: 206",
        "By weight: negative: 370, positive: 721",
    ]
    assert "By weight: negative: 370, positive: 721" in scene.tips["n0"]
    grow = treeviz.show(WEIGHTED, X, y, "grow").scene
    assert "holds 576 rows and predicts positive" in caption(grow, 0)
    assert "on 576 rows of weight 1,091" in caption(grow, 1)
    assert f"training accuracy {WEIGHTED.score(X, y):.1%}" in caption(grow, -1)
    assert not grow.working


@pytest.mark.parametrize("model", [WEIGHTED, fitted(max_depth=3)])
def test_without_rows_it_has_rules_and_a_replay_and_claims_no_score(model):
    scene = treeviz.show(model).scene
    assert len(lines(scene.panels["side"])) == model.get_n_leaves()
    assert lines(scene.asides["n0"].panels["side"]) == ["No histogram: it takes X and y."]
    grow = treeviz.show(model, lesson="grow").scene
    assert len(grow.captions) == model.get_n_leaves()
    assert "accuracy" not in said(scene) + said(grow)


def test_rows_that_it_was_not_fitted_on_are_never_called_its_training_rows():
    scene = treeviz.show(DEEP, PIMA.X, PIMA.y, view="node").scene
    assert scene.asides["rules"].titles["tree"] == "Row 1 in the tree"
    assert scene.panels["side"].title == "768 rows of X and its split"
    assert "576 rows" in lines(scene.panels["facts"])[1]
    assert "not the rows that the model was fitted on" in scene.warning
    assert "on the training rows" not in said(scene)
    with pytest.raises(ValueError, match="not the rows that the model was fitted on"):
        treeviz.show(DEEP, PIMA.X, PIMA.y, "overfit")


def test_grow_replays_the_splits_in_the_order_of_a_best_first_fit():
    scene = treeviz.show(DEEP, X, y, "grow").scene
    for step in 1, 2, 5, 8:
        assert f"{fitted(max_leaf_nodes=step + 1).score(X, y):.1%}" in caption(scene, step)
    assert lines(scene.panels["queue"], len(scene.captions) - 1) == ["0 leaves waiting"]


@pytest.mark.parametrize("lesson", LESSONS[1:])
def test_a_plane_is_drawn_only_for_a_tree_that_asks_about_nothing_else(lesson):
    assert "plane" not in treeviz.show(DEEP, X, y, lesson).scene.panels
    model = DecisionTreeClassifier(max_depth=3, random_state=0).fit(IRIS.X, IRIS.y)
    plane = treeviz.show(model, IRIS.X, IRIS.y, lesson).scene.panels["plane"]
    titles = {plane.layout[axis]["title"]["text"] for axis in ("xaxis", "yaxis")}
    assert titles == set(IRIS.X.columns[model.feature_importances_ > 0])


def test_overfit_scores_the_tree_cut_at_each_of_its_own_depths():
    scene = treeviz.show(DEEP, X, y, "overfit", test=TEST).scene
    assert len(scene.captions) == DEEP.get_depth() + 1
    passes, votes = DEEP.decision_path(X_TEST).toarray(), DEEP.tree_.value[:, 0].argmax(axis=1)
    for depth in range(len(scene.captions)):
        reached = [np.flatnonzero(row)[: depth + 1][-1] for row in passes]
        right = (DEEP.classes_[votes[reached]] == Y_TEST).sum()
        assert f"({right} of 192): a gap" in caption(scene, depth)


@pytest.mark.parametrize("model", [WEIGHTED, fitted(ccp_alpha=0.005)])
def test_each_alpha_that_prune_offers_gives_that_tree_in_scikit_learn(model):
    scene = treeviz.show(model, X, y, "prune", test=TEST).scene
    assert lines(scene.panels["code"], 0)[0].startswith("This is your tree as you fitted it")
    for notch in range(1, len(scene.captions)):
        alpha = float(lines(scene.panels["code"], notch)[0].split("=")[1])
        again = clone(model).set_params(ccp_alpha=alpha).fit(X, y)
        assert f": {again.get_n_leaves()} lea" in caption(scene, notch)
        assert f"{again.score(X, y):.1%}, test {again.score(*TEST):.1%}." in caption(scene, notch)


@pytest.mark.parametrize(
    ("criterion", "name", "average"),
    [
        ("squared_error", "squared error", "mean"),
        ("absolute_error", "absolute error", "median"),
        ("poisson", "half Poisson deviance", "mean"),
    ],
)
def test_a_regression_names_its_criterion_and_scores_as_the_model_does(criterion, name, average):
    model = DecisionTreeRegressor(criterion=criterion, max_depth=3).fit(NUMBERS, CARS.y)
    scenes = [treeviz.show(model, NUMBERS, CARS.y, lesson).scene for lesson in LESSONS]
    assert f"That is the {average} of this leaf's" in caption(scenes[0])
    assert all(f"\n{name} " in scene.tips["n0"] for scene in scenes)
    assert all(f"{model.score(NUMBERS, CARS.y):.3f}" in said(scene) for scene in scenes)


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"criterion": "log_loss"}, "Its criterion, log_loss, computes entropy."),
        ({"monotonic_cst": [1] * 8}, "constraints may have clipped"),
    ],
)
def test_a_setting_that_the_numbers_do_not_show_is_named(setting, words):
    assert words in said(treeviz.show(fitted(max_depth=2, **setting), X, y).scene)
    assert words not in said(treeviz.show(fitted(max_depth=2), X, y).scene)
    for ensemble in BaggingClassifier, AdaBoostClassifier:  # which leave it to their trees
        model = ensemble(
            DecisionTreeClassifier(max_depth=2, **setting), n_estimators=2, random_state=0
        )
        assert words in said(treeviz.show(model.fit(X, y), X, y, tree=1).scene)


def test_names_serve_for_arrays_and_a_pipeline_speaks_in_the_original_unit():
    rows, codes = IRIS.X.to_numpy()[:, 2:3], IRIS.y.factorize()[0]
    model = make_pipeline(StandardScaler(), DecisionTreeClassifier(max_depth=1)).fit(rows, codes)
    shown = treeviz.show(model, X=rows, y=codes, feature_names=["<b>"], class_names=list("xyz"))
    assert lines(shown.scene.panels["side"])[0] == "if <b> ≤ 2.45 then x (50 rows, 100% pure)"


@pytest.mark.filterwarnings("ignore:y holds only")
def test_a_test_row_of_a_class_that_the_model_never_saw_is_not_given_another_name():
    model = DecisionTreeClassifier().fit(IRIS.X[:100], IRIS.y[:100])
    given = {"X": IRIS.X[:100], "y": IRIS.y[:100], "test": (IRIS.X[100:], IRIS.y[100:])}
    assert "is of a new class: the tree is wrong" in caption(treeviz.show(model, **given).scene)
    scene = treeviz.show(model, lesson="overfit", **given).scene
    assert "The points are 100 of the 150 rows; the numbers use them all." in scene.footnotes


def test_a_forests_member_is_one_voter_on_the_rows_that_it_drew():
    forest = RandomForestClassifier(5, max_depth=3, random_state=0).fit(X, y)
    scene = treeviz.show(forest, X, y, tree=3, view="node").scene
    drawn = len(set(forest.estimators_samples_[3]))
    assert lines(scene.panels["facts"])[1].startswith(f"{drawn} rows")
    assert "This is tree=3 of 5. It is one voter" in said(scene)
    assert "code" not in treeviz.show(forest, X, y, "prune", tree=3).scene.panels


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_member_is_named_first_in_the_subject_and_in_every_title(lesson):
    forest = RandomForestClassifier(5, max_depth=3, random_state=0).fit(X, y)
    scene = treeviz.show(forest, X, y, lesson, tree=3).scene
    assert scene.subject.startswith("Tree 3 of your RandomForestClassifier, predicting")
    for each in scene, *scene.asides.values():
        assert all(panel.title.startswith("Tree 3 · ") for panel in each.panels.values())
    for each in scene.asides.values():
        assert all(title.startswith("Tree 3 · ") for title in each.titles.values())
    walk = treeviz.show(forest).scene
    assert walk.subject.startswith("Your RandomForestClassifier")
    assert walk.panels["tree"].title == "One tree"


def bars_of(scene, name):
    return {bar["tip"].split(":")[0]: bar["x"][1] for bar in layer(scene.panels["side"], name)}


@pytest.mark.parametrize("kind", [RandomForestClassifier, GradientBoostingClassifier])
def test_a_members_importances_stand_beside_the_whole_models(kind):
    model = kind(n_estimators=5, max_depth=3, random_state=0).fit(X, y)
    scene = treeviz.show(model, view="importance", tree=2).scene
    for name, source in ("the whole model", model), ("tree 2", np.ravel(model.estimators_)[2]):
        theirs = dict(zip(X.columns, source.feature_importances_, strict=True))
        assert bars_of(scene, name) == pytest.approx(theirs)


def test_the_whole_models_importance_of_a_category_is_that_of_all_its_columns():
    rows = (X[X.columns[:2]] % 3).astype(str)
    forest = RandomForestClassifier(3, random_state=0)
    model = make_pipeline(OneHotEncoder(sparse_output=False), forest).fit(rows, y)
    shares = forest.feature_importances_.reshape(2, -1).sum(axis=1)
    drawn = bars_of(treeviz.show(model, view="importance").scene, "the whole model")
    assert drawn == pytest.approx(dict(zip(rows.columns, shares, strict=True)))


@pytest.mark.parametrize(
    "model",
    [
        DecisionTreeClassifier(ccp_alpha=0.01),
        treeviz.TreeClassifier(ccp_alpha=0.01),
        BaggingClassifier(DecisionTreeClassifier(ccp_alpha=0.01), 2, random_state=0),
    ],
)
def test_the_path_of_a_pruned_model_begins_at_its_own_alpha(model):
    scene = treeviz.show(model.fit(X, y), X, y, "prune").scene
    assert caption(scene, 0).startswith("α = 0.01: ")
    assert "already pruned with ccp_alpha=0.01, so the path begins there" in said(scene)
    assert caption(treeviz.show(WEIGHTED, X, y, "prune").scene, 0).startswith("α = 0: ")


def test_only_rows_that_are_known_to_be_wrong_get_a_warning():
    forest = RandomForestClassifier(2, max_depth=2, random_state=0).fit(X, y)
    assert "not the rows" in treeviz.show(forest, *TEST).scene.warning
    assert not treeviz.show(forest, X, y).scene.warning
    sampling = GradientBoostingClassifier(n_estimators=2, subsample=0.5, random_state=0).fit(X, y)
    for tree in None, 1:
        scene = treeviz.show(sampling, X, y, tree=tree).scene
        assert "does not record which rows" in said(scene)
        assert not scene.warning


def test_a_notebook_that_strips_the_frame_keeps_a_picture_or_a_line():
    def left(lesson):
        return lesson._repr_html_().split("</iframe>")[1]

    def picture(lesson):
        return base64.b64decode(re.search('base64,([^"]*)', left(lesson))[1]).decode()

    assert X.columns[DEEP.tree_.feature[0]] in picture(treeviz.show(DEEP))
    assert "not the rows" in left(treeviz.show(DEEP, *TEST))
    forest = RandomForestClassifier(2, max_depth=2, random_state=0).fit(X, y)
    assert "Tree 0 of your RandomForestClassifier" in picture(treeviz.show(forest))
    assert "trust this notebook" in left(grown := treeviz.show(IRIS.X, IRIS.y))
    assert "<img" not in left(grown)


def test_a_tree_in_boosting_predicts_a_correction_and_has_no_score():
    model = GradientBoostingClassifier(n_estimators=4, max_depth=2, random_state=0).fit(X, y)
    read, grow = (treeviz.show(model, X, y, each, test=TEST, tree=2).scene for each in LESSONS[:2])
    value = model.estimators_[2, 0].predict(X_TEST[:1].to_numpy())[0]
    assert float(read.captions[-1][0][12:-1].replace("−", "-")) == pytest.approx(value, rel=0.01)
    assert not re.search("R²|accuracy|mean ", said(read) + said(grow))
    with pytest.raises(ValueError, match="predicts only a correction"):
        treeviz.show(model, X, y, "overfit", tree=2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        *(
            ({name: value}, f"^{name} would grow another tree")
            for name, value in [
                *[("max_depth", 4), ("max_depth", None), ("criterion", "poisson")],
                *[("ccp_alpha", 0.1), ("random_state", 1), ("all_features", True)],
            ]
        ),
        ({"test_share": 0.2}, "divide the rows anew"),
        ({"lesson": "overfit", "spread": True}, "divide the rows anew"),
        ({"lesson": "split"}, "grows trees of its own"),
        ({"lesson": X_TEST, "at": Y_TEST}, "a DataFrame stands where the lesson's name goes"),
        ({"lesson": "trees"}, "no lesson"),
        ({"view": "faceoff"}, "pass only X and y"),
        ({"tree": 1}, "from 0 to 0"),
        ({"X": None, "y": None, "lesson": "prune"}, "needs the training rows"),
        ({"X": None, "y": None, "row": 2}, "no row to follow"),
        ({"y": None}, "both X and y"),
        ({"model": DecisionTreeClassifier()}, "not fitted"),
        ({"model": "tree.pkl"}, "pickle"),
    ],
)
def test_what_cannot_be_shown_gets_one_line(arguments, cause):
    with pytest.raises(ValueError, match=cause) as error:
        treeviz.show(**{"model": WEIGHTED, "X": X, "y": y} | arguments)
    assert "\n" not in str(error.value)
