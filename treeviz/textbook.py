"""A decision tree, grown the slow and plain way. Run this file to see one.

X is a list of rows with no gaps, such as a DataFrame's `.values`, and y holds each row's class or
number. A column of numbers is split at a threshold, as in CART. Any other column gets one branch
for each value, as in ID3; so does text such as "125", until you turn it into a number.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from math import inf, log2
from numbers import Real
from statistics import mean, mode
from typing import Any

Values = Sequence[Any]
Rows = Sequence[Values]
Impurity = Callable[[Values], float]
Split = tuple[int, float | None]  # a column, and a threshold if it holds numbers

TIE = 1e-9  # scores this close, as a share of the node's impurity, differ only by rounding


def shares(labels: Values) -> list[float]:
    return [count / len(labels) for count in Counter(labels).values()]


def gini(labels: Values) -> float:
    return 1 - sum(p**2 for p in shares(labels))


def entropy(labels: Values) -> float:
    return sum(-p * log2(p) for p in shares(labels))


def misclassification(labels: Values) -> float:
    return 1 - max(shares(labels))


def variance(targets: Values) -> float:
    middle = mean(map(float, targets))
    return float(sum((value - middle) ** 2 for value in targets) / len(targets))


def halfway(low: float, high: float) -> float:
    middle = float((Fraction(str(low)) + Fraction(str(high))) / 2)  # floats make 0.4 into 0.39999…
    return middle if middle < high else low


def candidates(X: Rows) -> Iterator[Split]:
    """Every split that would divide these rows."""
    for feature in range(len(X[0])):
        values = sorted({row[feature] for row in X})
        if isinstance(values[0], Real) and not isinstance(values[0], bool):
            for low, high in pairwise(values):
                yield feature, halfway(float(low), float(high))
        elif len(values) > 1:
            yield feature, None


def answer(row: Values, split: Split) -> Any:
    feature, threshold = split
    if threshold is None:
        return row[feature]
    return "yes" if row[feature] <= threshold else "no"


def divide(X: Rows, items: Values, split: Split) -> dict[Any, list[Any]]:
    """The items, of which each row has one, grouped by their rows' answers."""
    groups: dict[Any, list[Any]] = {} if split[1] is None else {"yes": [], "no": []}
    for row, item in zip(X, items, strict=True):
        groups.setdefault(answer(row, split), []).append(item)
    return groups


def score(X: Rows, y: Values, split: Split, impurity: Impurity, ratio: bool = False) -> float:
    """The gain: the impurity of the rows, less that of each branch weighted by its size."""
    gain = impurity(y)
    for branch in divide(X, y, split).values():
        gain -= len(branch) / len(y) * impurity(branch)
    if ratio:  # a split into many small branches pays for them
        return gain / entropy([answer(row, split) for row in X])
    return gain


def best_split(X: Rows, y: Values, impurity: Impurity = gini, ratio: bool = False) -> Split | None:
    if len(set(y)) == 1:  # the node is pure
        return None
    best, highest = None, -inf
    for split in candidates(X):
        value = score(X, y, split, impurity, ratio)
        if value > highest + TIE * impurity(y):  # the first wins a tie
            best, highest = split, value
    return best


@dataclass
class Node:
    prediction: Any
    split: Split | None  # None in a leaf
    children: dict[Any, "Node"] = field(default_factory=dict)  # by answer


def grow(X: Rows, y: Values, impurity: Impurity = gini, ratio: bool = False) -> Node:
    prediction = mean(map(float, y)) if impurity is variance else mode(sorted(y))
    node = Node(prediction, best_split(X, y, impurity, ratio))
    if node.split:
        labels = divide(X, y, node.split)
        for branch, rows in divide(X, X, node.split).items():
            node.children[branch] = grow(rows, labels[branch], impurity, ratio)
    return node


def predict(node: Node, row: Values) -> Any:
    """A value that a node never met stops there, and gets that node's prediction."""
    while node.split and answer(row, node.split) in node.children:
        node = node.children[answer(row, node.split)]
    return node.prediction


def show(node: Node, names: Values, indent: str = "") -> None:
    if not node.split:
        return print(f"{indent}predict {node.prediction}")
    feature, threshold = node.split
    question = names[feature] if threshold is None else f"{names[feature]} <= {threshold}"
    for branch, child in node.children.items():
        print(f"{indent}{question}? {branch}")
        show(child, names, indent + "    ")


if __name__ == "__main__":
    X = [("sunny", 85), ("sunny", 70), ("rainy", 80), ("rainy", 65), ("sunny", 90), ("cloudy", 95)]
    y = ["stay", "play", "stay", "stay", "stay", "play"]
    tree = grow(X, y, entropy)
    show(tree, ["outlook", "humidity"])
    print("Sunny, with a humidity of 60:", predict(tree, ("sunny", 60)))
