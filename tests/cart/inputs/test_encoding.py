import numpy as np
import pandas as pd
import pytest

from treeviz import cart
from treeviz.cart import Feature, Limits

NAN = np.nan


@pytest.mark.parametrize(
    ("column", "levels", "values"),
    [
        (pd.Series([2, 1, None], dtype="Int64"), None, [2, 1, NAN]),
        (pd.Series([2.5, 1, None], dtype="Float32"), None, [2.5, 1, NAN]),
        (pd.Series([2, 1.5, pd.NA], dtype=object), None, [2, 1.5, NAN]),
        (pd.Series([2**60, 2**61, 0]), None, [2.0**60, 2.0**61, 0]),
        (pd.Series(["b", "a", None]), ("a", "b"), [1, 0, NAN]),
        (pd.Series(["b", "a", None], dtype="string"), ("a", "b"), [1, 0, NAN]),
        (pd.Series(["b", 1, None], dtype=object), ("1", "b"), [1, 0, NAN]),
        (pd.Series(pd.Categorical(["b", "a", None], ["z", "b", "a"])), ("a", "b"), [1, 0, NAN]),
        (pd.Series([True, False, True]), ("False", "True"), [1, 0, 1]),
        (pd.Series([True, False, None], dtype="boolean"), ("False", "True"), [1, 0, NAN]),
        (pd.to_datetime(pd.Series(["1970-01-03", "1969-12-31", None])), None, [2, -1, NAN]),
        (pd.to_datetime(pd.Series(["1970-01-03T12:00+12:00", None, None])), None, [2, NAN, NAN]),
        (pd.to_timedelta(pd.Series(["12h", "48h", None])), None, [0.5, 2, NAN]),
    ],
)
def test_every_kind_of_column_becomes_numbers_or_levels(column, levels, values):
    frame = column.to_frame("x").set_axis([7, 7, "q"])
    table = cart.encode(frame, pd.Series([0, 1, 0]), regression=False)
    (feature,) = table.features
    assert (feature.levels, feature.has_missing) == (levels, np.isnan(values).any())
    np.testing.assert_array_equal(table.X[:, 0], values)
    np.testing.assert_array_equal(cart.encode_rows(frame, table.features), table.X)


def test_numbers_in_a_list_stay_numbers_beside_text():
    table = cart.encode([[10, "b"], [9, "a"]], [0, 1], regression=False)
    assert table.features == (Feature(0), Feature(1, ("a", "b")))
    assert [feature.label for feature in table.features] == ["x[0]", "x[1]"]


@pytest.mark.parametrize(
    ("y", "names"),
    [
        ([10.0, -1.0, 2.0], ("-1", "2", "10")),
        (["weak", "best", "None"], ("None", "best", "weak")),
        ([True, False, True], ("False", "True")),
        (["a", 2, 1], ("1", "2", "a")),
        (pd.Series([10, -1, 2], dtype="Int64"), ("-1", "2", "10")),
        (pd.Series([0.5, 1.5, 0.5], dtype="category"), ("0.5", "1.5")),
    ],
)
def test_classes_are_sorted_and_come_back_as_given(y, names):
    X = [[0], [1], [2]]
    table = cart.encode(X, y, regression=False)
    assert table.class_names == names
    assert cart.fit(table, Limits()).predict(X).tolist() == list(y)


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([], [], "empty"),
        (np.empty((0, 2)), [], "empty"),
        (np.empty((2, 0)), [0, 1], "empty"),
        ([1, 2], [0, 1], "2 dimensions"),
        ([[1, 2], [3]], [0, 1], "differ in length"),
        ([[1], [2]], [0], "2 rows and y has 1"),
        ([[1], [2]], [[0, 1], [1, 0]], "single column"),
        ([[1, 1], [2, np.inf]], [0, 1], r"x\[1\] holds an infinite"),
        ([[1j], [2]], [0, 1], "complex"),
        ([[2**53], [2**53 + 1]], [0, 1], "too large"),
        ([[2**53, 0.5], [2**53 + 1, 0.5]], [0, 1], "too large"),
        ([[2**70], [2**70 + 1]], [0, 1], "too large"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), [0], "duplicate column names: a"),
        ([[1], [2]], [0, NAN], "missing"),
        ([[1], [2]], ["a", None], "missing"),
        ([[1], [2]], ["a", NAN], "missing"),
        ([[1], [2]], [0, np.inf], "infinite"),
        ([[1], [2]], [0.5, 1], "fractional.*squared_error"),
    ],
)
def test_bad_training_data_is_refused_with_its_cause(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        cart.encode(X, y, regression=False)


@pytest.mark.parametrize(
    ("y", "cause"),
    [(["a", "b"], "numeric"), ([1, None], "missing"), ([1, np.inf], "inf"), ([1, 1e200], "large")],
)
def test_bad_regression_targets_are_refused_with_their_cause(y, cause):
    with pytest.raises(ValueError, match=cause):
        cart.encode([[1], [2]], y, regression=True)


def test_new_rows_are_matched_by_name_and_may_hold_new_categories():
    features = (Feature("age"), Feature("club", ("chess", "judo")))
    rows = pd.DataFrame({"extra": 0, "club": ["judo", "choir", None], "age": [1, None, 3]})
    expected = [[1, 1], [NAN, cart.UNSEEN], [3, NAN]]
    np.testing.assert_array_equal(cart.encode_rows(rows, features), expected)
    np.testing.assert_array_equal(cart.encode_rows([[1, "judo"]], features), expected[:1])


def test_true_and_false_may_come_back_as_one_and_zero():
    features = (Feature("smoker", ("False", "True")),)
    assert cart.encode_rows(np.array([[1.0], [0.0]]), features).tolist() == [[1], [0]]


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        (pd.DataFrame({"height": [1]}), "lacks.*age"),
        ([[1, 2]], "2 columns"),
        ([["old"]], "age holds text"),
        (np.array([[np.inf]]), "infinite"),
    ],
)
def test_rows_that_do_not_fit_the_tree_are_refused(X, cause):
    with pytest.raises(ValueError, match=cause):
        cart.encode_rows(X, (Feature("age"),))


def test_a_class_that_training_lacked_matches_no_prediction():
    train = cart.encode([[0], [1]], ["b", "c"], regression=False)
    assert cart.encode_like(train, [[0], [1]], ["c", "a"]).y.tolist() == [1, cart.UNSEEN]


def test_parts_of_a_table_keep_their_names():
    frame = pd.DataFrame({"n": [1, 2, 3], "t": ["a", "b", "c"]})
    part = cart.encode(frame, pd.Series([5, 6, 7], name="goal"), False).take([2]).select([1])
    assert (part.X.tolist(), part.y.tolist(), part.target) == ([[2]], [2], "goal")
    assert (part.features[0].levels, part.class_names) == (("a", "b", "c"), ("5", "6", "7"))
