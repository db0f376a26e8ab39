"""Lessons on rows that the user has divided."""

import pytest

import treeviz
from tests.scenes import caption, layer

PIMA = treeviz.load("pima")
X, y, TEST = PIMA.X[:600], PIMA.y[:600], (PIMA.X[600:], PIMA.y[600:])


def right(tree, X, y):
    return f"({(tree.predict(X) == y).sum()} of {len(y)})"


def test_overfit_trains_on_all_of_X_and_scores_the_given_test_rows():
    scene = treeviz.show(X, y, "overfit", at=3, test=TEST).scene
    tree = treeviz.fit(X, y, max_depth=3)
    assert f"{right(tree, X, y)}, test" in caption(scene, 3)
    assert f"{right(tree, *TEST)}: a gap" in caption(scene, 3)


def test_grow_scores_the_given_test_rows_on_the_planes_features():
    both = ["Glucose", "BMI"]
    scene = treeviz.show(X, y, test=TEST, vertical=both[0], horizontal=both[1]).scene
    tree = treeviz.fit(X[both], y, max_leaf_nodes=5)
    assert f"test accuracy {tree.score(*TEST):.1%} {right(tree, *TEST)}" in caption(scene, 4)


def test_read_follows_a_given_test_row_or_else_a_training_row():
    for test, kind, rows in (TEST, "Test", TEST[0]), (False, "Training", X):
        scene = treeviz.show(X, y, "read", test=test, row=5).scene
        assert scene.asides["rules"].titles["tree"] == f"{kind} row 5 in the tree"
        assert f"Glucose is {rows['Glucose'].iloc[4]:g}," in caption(scene, 0)
        assert "Grown on 600 training rows to a depth of at most 4." in scene.footnotes


@pytest.mark.parametrize("lesson", ["overfit", "prune"])
def test_with_no_test_rows_no_test_score_is_drawn_and_the_lesson_says_why(lesson):
    scene = treeviz.show(X, y, lesson, test=False).scene
    assert layer(scene.panels["curves"], "train")
    assert not layer(scene.panels["curves"], "test")
    assert not any("test" in words for _, words in scene.captions)
    assert "pass test=(X_test, y_test)" in " ".join([scene.guide, *scene.footnotes])


def test_the_plane_has_room_for_test_rows_beyond_the_training_rows():
    shown = treeviz.show([[1], [2], [3]], list("aab"), "overfit", test=([[50]], ["b"]))
    assert shown.scene.panels["plane"].layout["xaxis"]["range"][1] > 50


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"test": TEST[0]}, r"test must be \(X_test, y_test\)"),
        ({"test": 0.2}, r"test must be \(X_test, y_test\)"),
        ({"test": (TEST[0].drop(columns="BMI"), TEST[1])}, "lacks columns.*BMI"),
        ({"test": TEST, "lesson": "overfit", "test_share": 0.3}, "divide the rows anew"),
        ({"test": TEST, "lesson": "overfit", "spread": True}, "divide the rows anew"),
        ({"test": TEST, "lesson": "read", "view": "faceoff"}, "pass only X and y"),
        ({"test": TEST, "lesson": "limits"}, "chooses its own rows"),
        ({"test": False, "lesson": "overfit", "outcomes": True}, "needs test rows"),
    ],
)
def test_what_would_not_use_the_given_rows_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        treeviz.show(X, y, **arguments)
