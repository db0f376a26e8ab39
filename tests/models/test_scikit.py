import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import treeviz
from treeviz.cart import Limits
from treeviz.models import as_arrays, scikit_tree


@pytest.mark.parametrize("name", ["pima", "penguins", "cars", "weather"])
def test_the_tree_read_back_predicts_what_scikit_learn_does(name):
    table = treeviz.load(name).table
    limits = Limits("squared_error" if table.classes is None else "gini", max_depth=5)
    X, y = as_arrays(table)
    kind = DecisionTreeRegressor if limits.regression else DecisionTreeClassifier
    expected = kind(max_depth=5, random_state=0).fit(X, y).predict(X)
    np.testing.assert_array_equal(scikit_tree(table, limits).values_of(table.X), expected)


def test_each_category_becomes_a_column_after_the_numbers():
    table = treeviz.Dataset.of("", {"c": ["b", None, "a"], "x": [1, 2, None]}, list("pqp")).table
    X, y = as_arrays(table)
    np.testing.assert_array_equal(X, [[1, 0, 1], [2, 0, 0], [np.nan, 1, 0]])
    assert y.tolist() == [0, 1, 0]
