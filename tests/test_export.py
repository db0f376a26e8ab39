import numpy as np
import pytest

import treeviz

X, NUMBERS = np.arange(8.0).reshape(-1, 1), [1, 1, 1, 1, 5, 5, 5, 5]


def test_arrays_and_lists_make_a_lesson():
    assert treeviz.show(X, NUMBERS).scene.captions[1][0] == "Step 1: x[0] ≤ 3.5."


@pytest.mark.parametrize(
    ("y", "settings", "score"),
    [(NUMBERS, {}, "accuracy"), (NUMBERS, {"criterion": "squared_error"}, "R²"), (X / 3, {}, "R²")],
)
def test_the_criterion_or_else_the_target_decides_the_task(y, settings, score):
    assert f"training {score}" in treeviz.show(X, y, **settings).scene.captions[0][1]


@pytest.mark.parametrize(
    ("y", "settings", "cause"),
    [
        (NUMBERS[1:], {}, "7"),
        (NUMBERS, {"lesson": "jungle"}, "no lesson “jungle”"),
        (NUMBERS, {"depth": 2}, "no setting “depth”"),
        (NUMBERS, {"max_depth": 1.5}, "max_depth must be a whole number"),
        (NUMBERS, {"data": "iris"}, "data"),
    ],
)
def test_bad_arguments_are_named(y, settings, cause):
    with pytest.raises(ValueError, match=cause):
        treeviz.show(X, y, **settings)


def test_the_planes_features_can_be_chosen():
    iris = treeviz.load("iris")
    scene = treeviz.show(iris.X, iris.y, horizontal="sepal_length", vertical="sepal_width").scene
    assert scene.captions[1][0] == "Step 1: sepal_length ≤ 5.45."
