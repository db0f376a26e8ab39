import json
import re

import numpy as np
import pandas as pd
import pytest

from tests.cart.tables import random_case
from treeviz import cart
from treeviz.cart import Feature, Limits, Split

AWKWARD = ("missing", "red or blue", "not so", "salt and pepper", 'a "b"', "plain", "two\nlines")
QUOTED = r'"(?:[^"\\]|\\.)*"'


def split_outside_quotes(text, separator):
    masked = re.sub(QUOTED, lambda match: "_" * len(match[0]), text)
    cuts = [(0, 0), *(match.span() for match in re.finditer(separator, masked)), (len(text), 0)]
    return [text[cuts[i][1] : cuts[i + 1][0]] for i in range(len(cuts) - 1)]


def holds(condition, row, may_be_missing):
    """One condition, read from its text alone."""
    condition = condition.removeprefix("(").removesuffix(")")
    low, label, column, words = re.fullmatch(r"(?:(\S+) < )?(x\[(\d)\]) (.*)", condition).groups()
    value = row[int(column)]
    if value is None:
        said = words == "is missing" or words.endswith((" or missing", ", or is missing"))
        return said or label in may_be_missing
    if words in ("is missing", "is not missing"):
        return words == "is not missing"
    words = re.sub("( or|, or is|, nor) missing$", "", words)
    if words[0] in "≤>":
        below = value <= float(words[2:])
        return below == (words[0] == "≤") and (low is None or float(low) < value)
    negated, names = re.fullmatch("is (not )?(.*)", words).groups()
    levels = [json.loads(n) if n[0] == '"' else n for n in split_outside_quotes(names, " or ")]
    return (value in levels) != bool(negated)


def apply_rules(text, row):
    """The outcome of every rule that the row meets."""
    for line in text.splitlines():
        line, _, unsaid = line.partition("  [also if missing: ")
        premise, result = split_outside_quotes(line, " then |^always ")
        parts = split_outside_quotes(premise.removeprefix("if "), " and ") if premise else []
        if all(holds(part, row, unsaid) for part in parts):
            yield result


def tree_of(**columns):
    y = columns.pop("y")
    return cart.fit(cart.encode(pd.DataFrame(columns), y, regression=False), Limits())


@pytest.mark.parametrize("seed", range(90))
def test_the_rules_as_written_give_the_trees_predictions(seed):
    X, y, limits = random_case(seed, rows=80, words=AWKWARD)
    tree = cart.fit(cart.encode(X, y, limits.regression), limits)
    rng = np.random.default_rng(seed)
    numbers = np.array([None, -1.0, *(k / 20 for k in range(14))])
    words = np.array([None, "never seen", *AWKWARD], dtype=object)
    rows = np.array([rng.choice(words if f.levels else numbers, 40) for f in tree.features]).T
    text, leaves = tree.rules(), tree.leaves_of(cart.encode_rows(rows, tree.features))
    assert len(text.splitlines()) == tree.n_leaves
    for row, leaf, predicted in zip(rows, leaves, tree.predict(rows), strict=True):
        (result,) = apply_rules(text, row)
        assert result == cart.outcome(tree, leaf)
        assert float(result.split()[0]) == pytest.approx(predicted, rel=1e-5)


def test_rules_merge_the_conditions_on_a_feature():
    tree = tree_of(age=[10, 12, 16, 18, 18, 70], y=["child"] * 2 + ["adult"] * 3 + ["senior"])
    assert tree.rules().splitlines() == [
        "if age ≤ 14 then child (2 rows, 100% pure)",
        "if 14 < age ≤ 44 then adult (3 rows, 100% pure)  [also if missing: age]",
        "if age > 44 then senior (1 row, 100% pure)",
    ]
    assert cart.conditions(tree, [3, 0]) == [["14 < age ≤ 44"], []]


@pytest.mark.parametrize(
    ("x", "left", "right"),
    [
        ([0.00012, 0.00016], "≤ 0.00014", "> 0.00014"),
        ([0.00001, 0.00003], "≤ 0.00002", "> 0.00002"),
        ([1700000002, 1700000003], "≤ 1700000002.5", "> 1700000002.5"),
        ([1e308, 1.7e308], "≤ 1.35e+308", "> 1.35e+308"),
        ([-1, 1], "≤ 0", "> 0"),
        ([-0.14, 0.125], "≤ -0.0075", "> -0.0075"),
        ([-1000.1, 1000.2], "≤ 0.05", "> 0.05"),
        ([3, None], "is not missing", "is missing"),
        (["Dream", "Biscoe"], "is Dream", "is Biscoe"),
        (["a", "missing"], "is a", 'is "missing"'),
    ],
)
def test_a_question_reads_plainly_and_exactly(x, left, right):
    tree = tree_of(x=x, y=[0, 1])
    assert cart.question(tree.split(0), tree.features) == ("x", left)
    assert cart.question(tree.split(0), tree.features, left=False) == ("x", right)


def test_missing_values_are_mentioned_where_there_are_some_or_on_request():
    split = Split(0, 6.5, None, missing_left=True)
    assert cart.question(split, [Feature("age")])[1] == "≤ 6.5"
    assert cart.question(split, [Feature("age", has_missing=True)])[1] == "≤ 6.5 or missing"


def test_or_missing_is_bracketed_beside_another_condition():
    tree = tree_of(a=[1, None, 1, None, 2, 2, 2], b=[1, 1, 2, 2, 1, 1, 2], y=list("ppqqrrr"))
    assert tree.rules().startswith("if (a ≤ 1.5 or missing) and b ≤ 1.5 then p")


def test_an_impure_leaf_is_never_rounded_up_to_pure():
    assert tree_of(x=[0] * 1000, y=[0] * 999 + [1]).rules() == "always 0 (1000 rows, 99% pure)"


def test_means_that_differ_print_differently():
    table = cart.encode([[0], [1]], [1e9, 1e9 + 0.5], regression=True)
    tree = cart.fit(table, Limits("squared_error"))
    assert cart.outcome(tree, 2) == "1000000000.5 (1 row, sd 0)"


def test_a_question_names_the_shorter_list_of_levels():
    features = [Feature("sky", ("clear", "cloud", "fog", "rain"))]
    asked = [cart.Split(0, None, frozenset(levels), True, True) for levels in ({0}, {0, 1, 2})]
    assert [cart.question(split, features)[1] for split in asked] == ["is clear", "is not rain"]
