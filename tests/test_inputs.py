"""Whatever is passed from Python gives the right tree, or says why not."""

import datetime as dt
import io
from collections import namedtuple
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import treeviz
from treeviz.datasets import built_in

pytestmark = pytest.mark.filterwarnings("error")

COLUMNS = {"a": [1, 2, 3, 4], "b": [9, 7, 8, 6], "club": ["chess", "judo", "judo", "chess"]}
LABELS = ["p", "p", "q", "r"]
DAYS = [dt.date(2024, 3, 30), dt.date(2024, 4, 1), dt.date(2024, 4, 2), dt.date(2024, 4, 9)]
PRICES = [180_000 + 1370 * k * k for k in range(40)]


def first_rule(column, y=(0, 0, 1, 1)):
    return treeviz.fit({"x": column}, list(y)).rules().split(" then")[0]


def records(columns):
    return pd.DataFrame(columns).to_dict("records")


def named_tuples(columns):
    return list(map(namedtuple("Row", columns), *columns.values()))


def structured(columns):
    return pd.DataFrame(columns).to_records(index=False)


@pytest.mark.parametrize("name", ["weather", "penguins", "cars"])
def test_a_built_in_table_predicts_the_same_as_pandas_reads_it(name):
    data, frame = treeviz.load(name), pd.read_csv(built_in.folder() / f"{name}.csv")
    for X, other in [(data.X, frame), (frame[list(data.X)], data.X)]:
        tree = treeviz.fit(X, data.y)
        assert (tree.predict(other) == tree.predict(X)).all()


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["TRUE", "FALSE", "TRUE", ""], None),
        (["007", "012", "007", "100"], "text"),
        (["1.50", "2", "1.50", ""], "text"),
        (["red", "blue", " red", "green"], None),
        (["red", "?", "red", "green"], None),
        (["1.5", "?", "2.5", "9"], None),
        (["2024-01-05", "2024-03-01", "2024-01-05", "2025-01-01"], None),
    ],
)
def test_a_file_predicts_the_same_as_pandas_reads_it(cells, kind):
    text = "x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(cells * 5, "abac" * 5, strict=True))
    data = treeviz.read_table(text.encode(), types={"x": kind} if kind else None)
    tree = treeviz.fit(data.X, data.y)
    assert "".join(tree.predict(pd.read_csv(io.StringIO(text)))) == "abac" * 5


def test_digits_that_a_file_was_told_are_text_stay_text():
    data = treeviz.read_table(b"x,y\n" + b"1,a\n2,b\n3,a\n" * 4, types={"x": "text"})
    assert data.table.features[0].levels == ("1", "2", "3")
    assert treeviz.fit(data.X, data.y).n_leaves == 2


TRUTHS = [[True, False], ["True", "False"], ["TRUE", "FALSE"], ["true", "false"], [1, 0]]


@pytest.mark.parametrize("grown", TRUTHS)
@pytest.mark.parametrize("given", TRUTHS)
def test_true_is_one_value_however_it_is_written(grown, given):
    tree = treeviz.fit({"x": pd.Categorical(grown)}, ["y", "n"])
    assert tree.predict({"x": given}).tolist() == ["y", "n"]
    assert treeviz.depth_curve([[0], [1]], grown, [[0], [1]], given).test.iloc[-1] == 1


def test_spellings_of_true_in_one_column_are_one_category_or_class():
    mixed = [True, "TRUE", "true", False, "False"]
    tree = treeviz.fit({"x": mixed}, mixed)
    assert (len(tree.features[0].levels), len(tree.classes), tree.n_leaves) == (2, 2, 2)


def test_a_column_of_only_new_categories_is_pointed_out():
    tree = treeviz.fit({"club": COLUMNS["club"]}, [0, 1, 1, 0])
    assert len(tree.predict({"club": ["choir", "judo"]})) == 2
    with pytest.warns(UserWarning, match='club holds only values that the tree never saw.*"choir"'):
        assert len(tree.predict({"club": "choir"})) == 1
    with pytest.raises(ValueError, match="club holds numbers"):
        tree.predict({"club": [0, 1]})


def test_a_number_that_two_categories_spell_is_refused():
    tree = treeviz.fit({"code": ["07", "7"]}, [0, 1])
    assert tree.predict({"code": ["7", "07"]}).tolist() == [1, 0]
    with pytest.raises(ValueError, match='column code, 7 could be "07" or "7"'):
        tree.predict({"code": [7]})


def test_the_word_none_lost_by_pandas_is_pointed_out():
    text = "roof,y\n" + "None,a\ntile,b\nslate,b\n" * 4
    data = treeviz.read_table(text.encode())
    with pytest.warns(UserWarning, match="roof.*keep_default_na"):
        treeviz.fit(data.X, data.y).predict(pd.read_csv(io.StringIO(text)))


def test_every_function_takes_whole_prices_for_a_regression():
    X = [[k] for k in range(40)]
    assert treeviz.fit(X, PRICES).criterion == "squared_error"
    assert next(treeviz.grow(X, PRICES)).tree.classes is None
    assert treeviz.depth_curve(X, PRICES, X, PRICES).train[1] > 0.7
    assert treeviz.pruning_path(X, PRICES).cv_mean[0] > 0.9
    assert treeviz.show(X, PRICES).scene == treeviz.show(X, PRICES, criterion="squared_error").scene


@pytest.mark.parametrize("call", [treeviz.fit, treeviz.grow, treeviz.pruning_path])
def test_a_target_in_doubt_asks_for_a_criterion_which_then_decides(call):
    ages = list(range(20, 40)) * 3
    X = [[age] for age in ages]
    with pytest.raises(ValueError, match=r'criterion="gini".*criterion="squared_error"'):
        call(X, ages)
    for criterion in ("gini", "squared_error"):
        call(X, ages, criterion=criterion)


@pytest.mark.parametrize(
    ("y", "score"),
    [
        ([*range(20, 40)] * 3, "R²"),
        ([41, 48, 60, 82, 35, 66, 71], "R²"),
        ([10, 20, 30], "accuracy"),
    ],
)
def test_a_lesson_shows_its_task_and_so_takes_the_likelier_one(y, score):
    assert score in treeviz.show([[value] for value in y], y).scene.captions[0][1]


@pytest.mark.parametrize(("task", "top"), [("regression", 3), ("classes", 30)])
def test_a_datasets_target_keeps_its_task_when_it_is_sliced(task, top):
    text = "x,y\n" + "".join(f"{k / 2},{k % top + 5}\n" for k in range(40))
    data = treeviz.read_table(text.encode(), task=task)
    X, _, y, _ = train_test_split(data.X, data.y, random_state=0)
    for part in [(data.X, data.y), (X, y), (X[::2], y[::2]), (X[y > 5], y[y > 5])]:
        assert (treeviz.fit(*part).classes is None) == (task == "regression")
    assert treeviz.fit(X, y, criterion="entropy").classes is not None
    assert treeviz.fit(X, y, criterion="squared_error").classes is None


def test_classes_made_from_a_regression_target_are_classes():
    cars = treeviz.load("cars")
    for y in (cars.y > 25, (cars.y > 25).astype(int), pd.cut(cars.y, 2)):
        assert len(treeviz.fit(cars.X, y, max_depth=1).classes) == 2


@pytest.mark.parametrize(
    "make", [pd.DataFrame, pl.DataFrame, pa.table, dict, records, named_tuples, structured]
)
def test_named_columns_are_matched_by_name(make):
    tree, reordered = treeviz.fit(make(COLUMNS), LABELS), make(dict(reversed(COLUMNS.items())))
    assert tree.rules() == treeviz.fit(pd.DataFrame(COLUMNS), LABELS).rules()
    assert tree.predict(reordered).tolist() == LABELS
    assert treeviz.depth_curve(make(COLUMNS), LABELS, reordered, LABELS).test.iloc[-1] == 1
    shown = treeviz.show(make(COLUMNS), LABELS)
    assert shown.scene == treeviz.show(pd.DataFrame(COLUMNS), LABELS).scene
    with pytest.raises(ValueError, match=r"lacks.*: b"):
        tree.predict(make({"a": [1], "c": [1], "club": ["judo"]}))


@pytest.mark.parametrize("y", [pl.Series("goal", LABELS), pa.table({"goal": LABELS})])
def test_a_target_from_another_library_keeps_its_name(y):
    assert treeviz.fit(COLUMNS, y).target == "goal"


ROW = {"club": "judo", "b": 8, "a": 3}


@pytest.mark.parametrize("row", [ROW, pd.Series(ROW), [3, 8, "judo"], (3, 8, "judo")])
def test_one_row_gets_one_prediction(row):
    assert treeviz.fit(COLUMNS, LABELS).predict(row).tolist() == ["q"]


@pytest.mark.parametrize("X", [[1, 2, 3, 4], pd.Series([1, 2, 3, 4]), pl.Series([1, 2, 3, 4])])
def test_a_flat_column_is_told_how_to_be_a_table(X):
    with pytest.raises(ValueError, match=r"\[\[1\], \[2\], \[3\]\]"):
        treeviz.fit(X, LABELS)
    with pytest.raises(ValueError, match="one row of 1"):
        treeviz.fit({"a": COLUMNS["a"]}, LABELS).predict(X)


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        ("table.csv", "must be a DataFrame.*not str"),
        (pl.LazyFrame(COLUMNS), "must be a DataFrame.*not LazyFrame"),
        ({"a": [1, 2, 3, 4], "b": [1]}, "a has 4, b has 1"),
        (pd.DataFrame(COLUMNS).to_dict(), "column a must be a list"),
        (pd.DataFrame({"tags": [[1], [2], [], [1, 2]]}), "tags must hold one value"),
        (sparse.coo_array((4, 10**9)), "too large"),
    ],
)
def test_what_is_no_table_is_told_what_to_be(X, cause):
    with pytest.raises(ValueError, match=cause):
        treeviz.fit(X, LABELS)


@pytest.mark.parametrize("make", [sparse.csr_matrix, sparse.coo_array])
def test_a_sparse_matrix_is_its_dense_one(make):
    X = np.array([[0, 1], [0, 0], [2, 0], [3, 0]])
    tree = treeviz.fit(make(X), LABELS)
    assert tree.rules() == treeviz.fit(X, LABELS).rules()
    assert tree.predict(make(X)).tolist() == LABELS


def test_a_masked_value_is_missing():
    tree = treeviz.fit(np.ma.masked_equal([[1], [-99]], -99), [0, 1])
    assert tree.rules().startswith("if x[0] is missing then 1")


@pytest.mark.parametrize(
    "model", [DecisionTreeClassifier(criterion="log_loss", random_state=0), DecisionTreeRegressor()]
)
def test_a_scikit_learn_trees_own_arguments_are_taken(model):
    y, settings = [0, 0, 1, 1], model.get_params()
    assert treeviz.fit(COLUMNS, y, **settings).n_leaves == 2
    assert len(list(treeviz.grow(COLUMNS, y, **settings))) == 1
    assert len(treeviz.depth_curve(COLUMNS, y, COLUMNS, y, **settings)) == 2
    assert len(treeviz.pruning_path(COLUMNS, y, folds=2, **settings)) == 2
    assert treeviz.show(COLUMNS, y, **settings).scene.captions


@pytest.mark.parametrize("call", [treeviz.fit, treeviz.grow, treeviz.pruning_path, treeviz.show])
@pytest.mark.parametrize(
    "setting", [{"max_features": "sqrt"}, {"sample_weight": np.ones(4)}, {"depth": 2}]
)
def test_an_argument_that_cannot_be_honoured_is_named(call, setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        call(COLUMNS, LABELS, **setting)


SIZES, ORDER = ["low", "mid", "high", "mid", "low"], ["low", "mid", "high"]
ORDERED = pd.Categorical(SIZES, ORDER, ordered=True)


@pytest.mark.parametrize(
    "column",
    [
        ORDERED,
        pa.array(ORDERED),
        pd.arrays.ArrowExtensionArray(pa.array(ORDERED)),
        pl.Series(SIZES, dtype=pl.Enum(ORDER)),
    ],
)
def test_an_ordered_category_splits_in_its_order(column):
    step, last = treeviz.grow({"size": column}, list("ababa"))
    assert (step.threshold, last.threshold) == ("low", "mid")
    premises = [rule.split(" then")[0] for rule in last.tree.rules().splitlines()]
    assert premises == ["if size ≤ low", "if low < size ≤ mid", "if size > mid"]
    assert "".join(last.tree.predict({"size": ["high", "mid", "low"]})) == "aba"
    with pytest.raises(ValueError, match='size holds "huge"'):
        last.tree.predict({"size": ["low", "huge"]})


DATES = [
    DAYS,
    [day.isoformat() for day in DAYS],
    np.array(DAYS, dtype="datetime64[D]"),
    pd.to_datetime(DAYS).as_unit("ns"),
    pa.array(DAYS),
    pd.Series(DAYS, dtype="date32[pyarrow]"),
    pl.Series(DAYS),
]


@pytest.mark.parametrize("column", DATES)
def test_dates_of_any_type_are_dates(column):
    assert first_rule(column) == "if x ≤ 2024-04-01"
    assert treeviz.fit({"x": DAYS}, [0, 0, 1, 1]).predict({"x": column}).tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("times", "zone", "printed"),
    [
        (["2024-04-01", "2024-04-02"], None, "2024-04-01"),
        (["1969-12-01", "1969-12-04"], None, "1969-12-02"),
        (["2024-04-01 09:00", "2024-04-01 10:31"], None, "2024-04-01 09:45"),
        (["2024-04-01 23:00", "2024-04-02 01:00"], None, "2024-04-02 00:00"),
        (["2024-04-01 09:00:01", "2024-04-01 09:00:02"], None, "2024-04-01 09:00:01"),
        (["2024-04-01 09:00:00.1", "2024-04-01 09:00:00.2"], None, "2024-04-01 09:00:00.150000"),
        (["2024-04-01 09:00", "2024-04-01 11:00"], "Europe/Paris", "2024-04-01 08:00 UTC"),
    ],
)
def test_a_printed_time_is_the_threshold_that_is_used(times, zone, printed):
    (step,) = treeviz.grow({"x": pd.to_datetime(times).tz_localize(zone)}, [True, False])
    assert step.tree.rules().startswith(f"if x ≤ {printed} then True")
    rows = pd.Series(pd.Timestamp(printed) + pd.to_timedelta(["-1D", "-1us", "0s", "1us", "9h"]))
    expected = [True, True, True, False, False]
    assert step.tree.predict({"x": rows}).tolist() == (rows <= step.threshold).tolist() == expected
    assert step.tree.predict({"x": rows.astype(str)}).tolist() == expected


@pytest.mark.parametrize(
    ("grown", "given"),
    [
        (DAYS, [19814]),
        (DAYS, ["01/04/2024"]),
        (DAYS, ["2024-04-01 09:00+02:00"]),
        ([1, 2, 3, 4], DAYS),
        ([1, 2, 3, 4], pd.to_datetime(DAYS).as_unit("ns").to_numpy()),
        ([1, 2, 3, 4], ["1,5"]),
    ],
)
def test_a_column_of_another_kind_than_in_training_is_named(grown, given):
    with pytest.raises(ValueError, match="column when"):
        treeviz.fit({"when": grown}, LABELS).predict({"when": given})


DECIMALS = [Decimal(text) for text in ("0.5", "1.1", "1.2", "10.0")]


@pytest.mark.parametrize(
    "column",
    [
        DECIMALS,
        pa.array(DECIMALS),
        pl.Series(DECIMALS),
        pd.arrays.ArrowExtensionArray(pa.array(DECIMALS)),
        pd.Series(["0.5", " 1.1", "1.2", "1e1"]),
        np.array(DECIMALS, dtype=np.float32),
        np.array(DECIMALS, dtype=np.float16),
        pd.array([0.5, 1.1, 1.2, 10], dtype="Float32"),
        pd.arrays.SparseArray(np.array(DECIMALS, dtype=np.float32)),
        pl.Series([0.5, 1.1, 1.2, 10], dtype=pl.Float32),
    ],
)
def test_numbers_of_any_type_are_the_decimals_that_they_print_as(column):
    assert first_rule(column) == "if x ≤ 1.15"


@pytest.mark.parametrize("grown", [np.float32, np.float64])
@pytest.mark.parametrize("given", [np.float32, np.float64])
@pytest.mark.parametrize(("ends", "threshold"), [((1.1, 1.2), 1.15), ((1, 1.2), 1.1)])
def test_a_threshold_is_the_same_rule_in_either_width(grown, given, ends, threshold):
    X = pd.DataFrame({"x": np.array(ends, dtype=grown), "n": 0})
    (step,) = treeviz.grow(X, [0, 1])
    rows = np.array([[threshold, 0], [np.nextafter(given(threshold), given(2)), 0]], dtype=given)
    assert (step.threshold, step.tree.predict(rows).tolist()) == (threshold, [0, 1])
    assert step.tree.predict(pd.Series(rows[0], X.columns)).tolist() == [0]


@pytest.mark.parametrize(
    "cells",
    [
        [f"${k},000" for k in range(1, 21)],
        [f"{k},5" for k in range(20)],
        [f"{k}/04/2024" for k in range(1, 21)],
        [*map(str, range(19)), "unknown"],
        [*(f"2024-04-{k}" for k in range(10, 29)), "soon"],
    ],
)
def test_figures_that_cannot_be_read_are_categories_only_on_request(cells):
    with pytest.raises(ValueError, match="column x looks like numbers or dates"):
        treeviz.fit({"x": cells}, [0, 1] * 10)
    assert treeviz.fit({"x": pd.Categorical(cells)}, [0, 1] * 10).n_leaves == 2


@pytest.mark.parametrize("cells", [["01234", "90210", "10001", "02134"], ["2", "3", "4", "5+"]])
def test_codes_and_a_few_numbers_among_words_are_categories(cells):
    assert first_rule(cells).startswith("if x is ")


@pytest.mark.parametrize(
    "cells",
    [pd.date_range("2024", periods=4, freq="h").time, pd.period_range("2024-01", periods=4)],
)
def test_times_of_day_and_periods_are_refused_by_name(cells):
    with pytest.raises(ValueError, match="column when holds times of day or periods"):
        treeviz.fit(pd.DataFrame({"when": cells}), list("aabb"))


def test_a_few_prices_that_repeat_ask_for_a_criterion():
    with pytest.raises(ValueError, match="criterion"):
        treeviz.fit([[k] for k in range(8)], [100_000, 200_000, 250_000, 350_000] * 2)
