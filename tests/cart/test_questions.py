import pytest

from treeviz import cart
from treeviz.cart import Feature, Limits, Split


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
def test_a_side_reads_plainly_and_exactly(x, left, right):
    tree = cart.fit(cart.encode({"x": x}, [0, 1], regression=False), Limits())
    assert cart.question(tree.split(0), tree.features, left=True) == ("x", left)
    assert cart.question(tree.split(0), tree.features, left=False) == ("x", right)


def test_missing_values_are_mentioned_where_there_are_some():
    split = Split(0, 6.5, None, missing_left=True)
    assert cart.question(split, [Feature("age")])[1] == "≤ 6.5"
    assert cart.question(split, [Feature("age", has_missing=True)])[1] == "≤ 6.5 or missing"


@pytest.mark.parametrize("unseen_left", [False, True])
@pytest.mark.parametrize(
    ("levels", "left", "gaps", "asked", "yes_is_left", "otherwise"),
    [
        ("abc", {0}, False, "is a", True, "is b or c"),
        ("abc", {1, 2}, False, "is a", False, "is b or c"),
        ("ab", {1}, False, "is b", True, "is a"),
        ("ab", {1}, True, "is a", False, "is b or missing"),
        ("ab", {0, 1}, True, "is missing", False, "is not missing"),
        (("false", "true"), {0}, False, "is true", False, "is false"),
        ("abcde", {1, 2, 3, 4}, False, "is a", False, "is not a"),
        ("abcde", {1, 2, 3, 4}, True, "is a", False, "is not a, or is missing"),
        ("abcde", {0}, True, "is a or missing", True, "is neither a nor missing"),
        ("abcdef", {0, 1}, False, "is a or b", True, "is neither a nor b"),
    ],
)
def test_categories_are_asked_about_in_the_shortest_positive_form(
    levels, left, gaps, asked, yes_is_left, otherwise, unseen_left
):
    features = [Feature("x", tuple(levels), has_missing=gaps)]
    split = Split(0, None, frozenset(left), len(left) < len(levels), unseen_left)
    assert cart.question(split, features) == ("x", asked)
    assert cart.yes_is_left(split, features) == yes_is_left
    assert cart.question(split, features, left=not yes_is_left) == ("x", otherwise)


def test_a_split_of_missing_from_present_asks_is_missing():
    split, features = Split(0, float("inf"), None, False), [Feature("age", has_missing=True)]
    assert cart.question(split, features) == ("age", "is missing")
    assert not cart.yes_is_left(split, features)
