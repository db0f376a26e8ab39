import ast
import subprocess
import sys
from math import log2
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import treeviz
from treeviz import textbook

SOURCE = Path(textbook.__file__).read_text("utf-8")
IMPURITIES = {
    "gini": textbook.gini,
    "entropy": textbook.entropy,
    "squared_error": textbook.variance,
}
WEATHER = treeviz.load("weather")
DAYS, PLAY = WEATHER.X.astype(str).map(str.lower).to_numpy().tolist(), WEATHER.y.tolist()


def test_the_impurities_are_the_textbooks():
    ginis = [textbook.gini(y) for y in ([0, 0, 0], [0, 1], [0, 1, 2], "aaaaaaabbb")]
    assert ginis == pytest.approx([0, 0.5, 2 / 3, 0.42])
    assert [textbook.entropy(y) for y in ([0, 1], [0, 1, 2])] == pytest.approx([1, log2(3)])
    assert f"{textbook.entropy('aa')}" == "0.0"  # and not -0.0
    assert textbook.misclassification(PLAY) == pytest.approx(5 / 14)
    assert textbook.variance(np.array([1, 2])) == 0.25


@pytest.mark.parametrize(
    ("criterion", "y", "threshold"),
    [
        ("gini", [0, 0, 1, 0, 0, 0, 1, 0], 1.5),
        ("gini", [0, 1, 0, 0, 0, 1, 0, 0], 1.5),
        ("entropy", [0, 1, 2, 0, 0], 1.5),
        ("squared_error", [2, 1, 1, 0], 0.5),
        ("squared_error", [0.2, 0.3, 0.4], 0.5),
        ("squared_error", [1e9, 1e9, 1e9 + 1, 1e9 + 1], 1.5),
        ("squared_error", [0, 0, 1e-8, 1e-8], 1.5),
    ],
)
def test_the_first_of_tied_splits_wins_whatever_floats_make_of_them(criterion, y, threshold):
    X = [[x] for x in range(len(y))]
    assert textbook.best_split(X, y, IMPURITIES[criterion]) == (0, threshold)


@pytest.mark.parametrize(
    ("low", "high", "threshold"),
    [(0.1, 0.7, 0.4), (0.3, 0.1 + 0.2, 0.3), (1e308, 1.7e308, 1.35e308)],
)
def test_a_threshold_is_halfway_and_always_separates(low, high, threshold):
    assert textbook.best_split(np.array([[low], [high]]), np.array([0, 1])) == (0, threshold)


def test_the_weather_tree_is_quinlans():
    tree = textbook.grow(DAYS, PLAY, textbook.entropy)
    assert tree.split == (0, None)
    below = {answer: child.split for answer, child in tree.children.items()}
    assert below == {"sunny": (2, None), "overcast": None, "rainy": (3, None)}
    assert [textbook.predict(tree, day) for day in DAYS] == PLAY
    assert textbook.predict(tree, ["sunny", "hot", "unheard of", "false"]) == "no"


def test_true_and_false_are_categories():
    assert list(textbook.grow([[True], [False]], "ab").children) == [True, False]


def same_tree(plain, tree, node=0):
    if not tree.step[node]:
        value = tree.value[node] if tree.classes is None else tree.classes[tree.value[node]]
        return plain.split is None and plain.prediction == pytest.approx(value)
    return (
        plain.split == (tree.feature[node], tree.threshold[node])
        and same_tree(plain.children["yes"], tree, tree.left[node])
        and same_tree(plain.children["no"], tree, tree.right[node])
    )


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(
    seed=st.integers(0, 2**32 - 1),
    rows=st.integers(1, 30),
    columns=st.integers(1, 4),
    spread=st.sampled_from([1, 2, 5, 50]),  # few values make many ties
    unit=st.sampled_from([1, 10, 1000]),
    criterion=st.sampled_from(list(IMPURITIES)),
)
def test_it_grows_the_engines_tree_on_numbers(seed, rows, columns, spread, unit, criterion):
    rng = np.random.default_rng(seed)
    X = rng.integers(-spread, spread + 1, (rows, columns)) / unit
    y = rng.integers(rng.integers(2, 5), size=rows)
    y = y / unit + 20 if criterion == "squared_error" else y
    plain = textbook.grow(X.tolist(), y.tolist(), IMPURITIES[criterion])
    tree = treeviz.fit(X, y, criterion=criterion)
    assert same_tree(plain, tree)
    new = rng.integers(-2 * spread, 2 * spread + 1, (20, columns)) / (2 * unit)  # on thresholds too
    assert [textbook.predict(plain, row) for row in new] == pytest.approx(tree.predict(new))


def test_a_copy_runs_as_a_script_on_the_standard_library_alone(tmp_path):
    imports = [n.module for n in ast.walk(ast.parse(SOURCE)) if isinstance(n, ast.ImportFrom)]
    assert {name.partition(".")[0] for name in imports} <= sys.stdlib_module_names
    (script := tmp_path / "tree.py").write_text(SOURCE, "utf-8")
    done = subprocess.run([sys.executable, "-IS", script], capture_output=True, text=True)
    assert done.stdout.startswith("outlook? sunny\n    humidity <= 77.5? yes\n"), done.stderr
    assert done.stdout.endswith(": play\n")
