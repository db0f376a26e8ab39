import json
import re

import numpy as np
import pandas as pd
import pytest

import treeviz
from tests.cart.tables import random_case
from treeviz import cart
from treeviz.cart import Limits

AWKWARD = (
    "missing",
    "red or blue",
    "not so",
    "neither one",
    "salt and pepper",
    'a "b"',
    "plain",
    "two\nlines",
)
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
    words = re.sub("( or|, or is| nor) missing$", "", words)
    if words[0] in "≤>":
        below = value <= float(words[2:])
        return below == (words[0] == "≤") and (low is None or float(low) < value)
    negated, names = re.fullmatch("is (not |neither )?(.*)", words).groups()
    levels = [json.loads(n) if n[0] == '"' else n for n in split_outside_quotes(names, " n?or ")]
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
    gap = [None] if any(feature.has_missing for feature in tree.features) else []
    numbers = [-1.0, *(k / 20 for k in range(16))]
    values = [np.array([*gap, *(f.levels or numbers)], dtype=object) for f in tree.features]
    rows = np.concatenate([X, np.array([rng.choice(each, 40) for each in values]).T])
    text, leaves = tree.rules(), tree.leaves_of(cart.encode_rows(rows, tree.features))
    assert len(text.splitlines()) == tree.n_leaves
    for row, leaf, predicted in zip(rows, leaves, tree.predict(rows), strict=True):
        (result,) = apply_rules(text, row)
        assert result == tree.outcome(leaf)
        assert float(result.split()[0]) == pytest.approx(predicted, rel=1e-5)


def test_rules_merge_the_conditions_on_a_feature():
    tree = tree_of(age=[10, 12, 16, 18, 18, 70], y=["child"] * 2 + ["adult"] * 3 + ["senior"])
    assert tree.rules().splitlines() == [
        "if age ≤ 14 then child (2 rows, 100% pure)",
        "if 14 < age ≤ 44 then adult (3 rows, 100% pure)",
        "if age > 44 then senior (1 row, 100% pure)",
    ]
    assert tree.conditions([3, 0]) == [["14 < age ≤ 44"], []]


def test_or_missing_is_bracketed_beside_another_condition():
    tree = tree_of(a=[1, None, 1, None, 2, 2, 2], b=[1, 1, 2, 2, 1, 1, 2], y=list("ppqqrrr"))
    assert tree.rules().startswith("if (a ≤ 1.5 or missing) and b ≤ 1.5 then p")


def test_an_impure_leaf_is_never_rounded_up_to_pure():
    assert tree_of(x=[0] * 1000, y=[0] * 999 + [1]).rules() == "always 0 (1000 rows, 99% pure)"


def test_means_that_differ_print_differently():
    table = cart.encode([[0], [1]], [1e9, 1e9 + 0.5], regression=True)
    tree = cart.fit(table, Limits("squared_error"))
    assert tree.outcome(2) == "1000000000.5 (1 row, sd 0)"


def test_the_weather_rules_say_what_holds_and_nothing_of_gaps():
    weather = treeviz.load("weather")
    rules = treeviz.fit(weather.X, weather.y).rules().splitlines()
    assert rules[0] == "if outlook is overcast then yes (4 rows, 100% pure)"
    assert "if outlook is sunny and humidity is high then no (3 rows, 100% pure)" in rules


def test_a_table_with_gaps_gets_a_note_on_the_columns_that_have_none():
    tree = tree_of(age=[1, 2, 3], height=[5, None, 5], y=list("pqq"))
    assert tree.rules().splitlines() == [
        "if age ≤ 1.5 then p (1 row, 100% pure)",
        "if age > 1.5 then q (2 rows, 100% pure)  [also if missing: age]",
    ]
