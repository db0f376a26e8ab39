import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression

import treeviz
from treeviz import cart
from treeviz.analysis.linear import linear_model


def written_out(table):
    """Standardised numbers with means for gaps, and a column for each category and for its gaps."""
    frame = pd.DataFrame(table.X)
    numbers, text = frame.loc[:, ~table.is_text], frame.loc[:, table.is_text]
    parts = [((numbers - numbers.mean()) / numbers.std(ddof=0)).fillna(0)]
    return np.hstack(parts + [pd.get_dummies(text[c], dummy_na=True) for c in text]).astype(float)


@pytest.mark.parametrize("name", ["iris", "pima", "penguins", "weather", "moons", "breast_cancer"])
def test_logistic_regression_predicts_what_scikit_learns_does(name):
    table = treeviz.load(name).table
    X = written_out(table)
    theirs = LogisticRegression(tol=1e-9, max_iter=5000).fit(X, table.y).predict(X)
    assert (linear_model(table)(table.X) == theirs).all()


@pytest.mark.parametrize("name", ["cars", "sine"])
def test_linear_regression_predicts_what_scikit_learns_does(name):
    table = treeviz.load(name).table
    X = written_out(table)
    theirs = LinearRegression().fit(X, table.y).predict(X)
    np.testing.assert_allclose(linear_model(table)(table.X), theirs, atol=1e-4)


def test_fifty_classes_and_many_categories_take_few_passes_over_the_rows():
    rng = np.random.default_rng(0)
    x, town = rng.normal(size=3000), rng.integers(200, size=3000)
    y = pd.qcut(x + town % 5 + rng.normal(size=3000) / 4, 50, labels=False)
    table, passes = cart.encode({"x": x, "town": [f"t{k}" for k in town]}, y, False), []
    with cart.watching(lambda: passes.append(1)):
        ours = linear_model(table)(table.X)
    X = written_out(table)
    theirs = LogisticRegression(tol=1e-7, max_iter=5000).fit(X, y).predict(X)
    assert (ours == theirs).mean() > 0.98
    assert 0 < len(passes) < 150


def test_a_class_that_training_lacks_is_never_predicted():
    table = treeviz.load("iris").table
    for rows, classes in (range(50, 150), {1, 2}), (range(100, 150), {2}):
        assert set(linear_model(table.take(rows))(table.X)) == classes
