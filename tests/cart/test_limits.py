import numpy as np
import pytest

from treeviz.cart import Limits


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("criterion", "mse"),
        ("max_depth", -1),
        ("max_depth", 2.5),
        ("max_depth", True),
        ("min_samples_split", 1),
        ("min_samples_leaf", 0),
        ("min_samples_leaf", None),
        ("max_leaf_nodes", 0),
        ("max_leaf_nodes", "3"),
        ("max_features", 0),
        ("max_features", "sqrt"),
    ],
)
def test_an_impossible_setting_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        Limits(**{name: value})


def test_numpy_integers_are_whole_numbers():
    assert Limits(max_depth=np.int64(3)) == Limits(max_depth=3)
