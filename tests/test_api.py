"""The public functions, on figures that were worked out in exact arithmetic."""

import subprocess
import sys

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

import treeviz
from treeviz import analysis, cart

WIDTH, LENGTH = "petal_width", "petal_length"


def correct(tree, X, y):
    return int((tree.predict(X) == np.asarray(y)).sum())


@pytest.fixture(scope="module")
def iris():
    return treeviz.load("iris")


@pytest.fixture(scope="module")
def pima():
    """X_train, y_train, X_test, y_test."""
    data = treeviz.load("pima")
    return [part.iloc[rows] for rows in analysis.holdout(768) for part in (data.X, data.y)]


@pytest.fixture(scope="module")
def xor():
    rng = np.random.default_rng(42)
    centres = [(-2, -2), (2, 2), (-2, 2), (2, -2)]
    X = np.concatenate([rng.normal(centre, 0.8, size=(75, 2)) for centre in centres])
    return X.round(3), np.repeat([0, 1], 150)


def test_the_iris_plane_grows_in_seven_steps(iris):
    X = iris.X[[WIDTH, LENGTH]]
    steps = list(treeviz.grow(X, iris.y))
    assert [
        (
            s.feature,
            s.threshold,
            s.tree.rows[s.node],
            round(s.weighted_gain, 6),
            correct(s.tree, X, iris.y),
        )
        for s in steps
    ] == [
        (WIDTH, 0.8, 150, 0.333333, 100),
        (WIDTH, 1.75, 100, 0.259796, 144),
        (LENGTH, 4.95, 54, 0.029660, 146),
        (WIDTH, 1.65, 48, 0.013056, 147),
        (WIDTH, 1.55, 6, 0.008889, 148),
        (LENGTH, 5.45, 3, 0.008889, 149),
        (LENGTH, 4.85, 46, 0.004155, 149),
    ]
    root = treeviz.fit(X, iris.y, max_depth=0)
    assert (round(root.impurity[0], 3), correct(root, X, iris.y)) == (0.667, 50)


def test_the_first_iris_split_is_a_tie_that_the_first_column_wins(iris):
    step = next(treeviz.grow(iris.X[[LENGTH, WIDTH]], iris.y))
    assert (step.feature, step.threshold) == (LENGTH, 2.45)


def test_entropy_takes_the_last_iris_steps_in_another_order(iris):
    steps = list(treeviz.grow(iris.X[[WIDTH, LENGTH]], iris.y, criterion="entropy"))
    last = [(step.feature, step.threshold) for step in steps[-3:]]
    assert last == [(LENGTH, 4.85), (WIDTH, 1.55), (LENGTH, 5.45)]


def test_all_four_iris_features_at_depth_three(iris):
    assert correct(treeviz.fit(iris.X, iris.y, max_depth=3), iris.X, iris.y) == 146


def test_pima_begins_with_glucose_age_and_bmi(pima):
    steps = treeviz.grow(*pima[:2], max_leaf_nodes=4)
    expected = [("Glucose", 142.5), ("Age", 30.5), ("BMI", 27.35)]
    assert [(step.feature, step.threshold) for step in steps] == expected


def test_pima_overfits_with_depth(pima):
    curve = treeviz.depth_curve(*pima)
    train = [349, 405, 405, 417, 442, 463, 470, 500, 515, 528, 531, 535, 536, 537]
    test = [151, 169, 169, 155, 170, 167, 162, 156, 152, 154, 154, 153, 153, 153]
    assert curve.to_dict("list") == {
        "depth": list(range(14)),
        "leaves": [1, 2, 4, 8, 16, 27, 40, 56, 69, 81, 87, 92, 94, 95],
        "train": [count / 537 for count in train],
        "test": [count / 231 for count in test],
    }


def test_pima_at_depth_four_predicts_as_scikit_learn_does(pima):
    X, y, X_test, _ = pima
    tree = treeviz.fit(X, y, max_depth=4)
    theirs = DecisionTreeClassifier(max_depth=4, random_state=0).fit(X, y)
    assert (tree.predict(X_test) == theirs.predict(X_test)).all()
    importances = [0.0046, 0.5599, 0.0251, 0.0314, 0, 0.1200, 0.0664, 0.1926]
    assert tree.importances.round(4).tolist() == importances


def test_pima_is_pruned_in_48_cuts_by_impurity(pima):
    path = treeviz.pruning_path(*pima[:2])
    assert list(path) == ["alpha", "leaves", "cv_mean", "cv_se"]
    assert len(path) == 1 + 48
    alphas = [0.008408, 0.010346, 0.012511, 0.021736, 0.026327, 0.085067]
    assert path.alpha.tail(6).round(6).tolist() == alphas
    assert path.leaves.tail(6).tolist() == [6, 5, 4, 3, 2, 1]
    assert path.cv_mean.iloc[-1] == pytest.approx(349 / 537, abs=0.001)


def test_pima_is_pruned_in_13_cuts_by_misclassification(pima):
    path = cart.prune_path(treeviz.fit(*pima[:2]), "misclassification")
    assert len(path.alphas) == 1 + 13
    assert path.alphas[-3:].round(6).tolist() == [0.007449, 0.013035, 0.104283]
    assert path.leaves[-3:].tolist() == [5, 2, 1]


def test_a_short_alpha_typed_into_fit_gives_its_stage(pima):
    path = cart.prune_path(treeviz.fit(*pima[:2]))
    typed = [float(str(path.short_alpha(stage))) for stage in range(len(path.alphas))]
    leaves = [treeviz.fit(*pima[:2], ccp_alpha=alpha).n_leaves for alpha in typed]
    assert leaves == path.leaves.tolist()


def test_the_standard_error_is_that_of_the_mean_over_the_folds():
    path = treeviz.pruning_path([[0], [1], [2]], ["a", "a", "b"])
    assert (path.cv_mean[0], path.cv_se[0]) == pytest.approx((2 / 3, 1 / 3))


def test_xor_needs_depth_eight_for_what_two_cuts_by_hand_nearly_do(xor):
    X, y = xor
    assert [correct(treeviz.fit(X, y, max_depth=d), X, y) for d in (2, 4, 8)] == [156, 165, 299]
    assert correct(LogisticRegression().fit(X, y), X, y) == 150
    axes = [(node, cart.Split(min(node, 1), 0.0, None, True)) for node in range(3)]
    by_hand = cart.fit(cart.encode(X, y, False), cart.Limits(max_depth=2), axes)
    assert correct(by_hand, X, y) == 296


@pytest.mark.parametrize(
    ("max_depth", "expected"), [(None, (7, 16, 455, 107)), (4, (4, 12, 453, 107))]
)
def test_breast_cancer_is_split_on_concave_points(max_depth, expected):
    data = treeviz.load("breast_cancer")
    X, X_test, y, y_test = train_test_split(data.X, data.y, test_size=0.2, random_state=42)
    tree = treeviz.fit(X, y, max_depth=max_depth)
    label, condition = cart.question(tree.split(0), tree.features)
    assert (label.replace("_", " "), condition) == ("mean concave points", "≤ 0.05128")
    assert (
        tree.depth,
        tree.n_leaves,
        correct(tree, X, y),
        correct(tree, X_test, y_test),
    ) == expected


def test_bad_input_is_refused_before_the_first_step_is_asked_for():
    with pytest.raises(ValueError, match="differ in length"):
        treeviz.grow([[1], [2]], [0])


def test_the_depth_curve_takes_no_limit_on_leaves():
    with pytest.raises(ValueError, match="max_leaf_nodes"):
        treeviz.depth_curve([[0]], [0], [[0]], [0], max_leaf_nodes=4)


def test_loading_and_fitting_import_no_large_library_but_numpy():
    code = (
        "import sys, treeviz; data = treeviz.load('penguins'); data.table\n"
        "treeviz.fit({'x': [1, 2]}, [0, 1]).predict({'x': 1})\n"
        "print({'pandas', 'pyarrow', 'sklearn', 'streamlit'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("name", "gain", "weighted_gain"), [("iris", 0.390, 0.260), ("weather", 0.278, 0.199)]
)
def test_the_second_step_has_the_textbooks_gain_and_a_weighted_one(name, gain, weighted_gain):
    data = treeviz.load(name)
    _, step, *_ = treeviz.grow(data.X, data.y, "entropy" if name == "weather" else "gini")
    assert (round(step.gain, 3), round(step.weighted_gain, 3)) == (gain, weighted_gain)
    assert step.tree.gain[step.node] == step.gain
    assert step.tree.weighted_gain[step.node] == step.weighted_gain
