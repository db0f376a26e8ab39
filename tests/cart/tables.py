"""Small tables for the engine's tests."""

import numpy as np

from treeviz import cart

WORDS = ("a", "b", "c", "d", "e", "f")


def random_case(seed, rows=40, words=WORDS):
    """X, y and limits with few distinct values, so many ties; often text and missing values."""
    rng = np.random.default_rng(seed)
    n, criterion = rng.integers(2, rows), cart.CRITERIA[seed % len(cart.CRITERIA)]
    X = np.empty((n, rng.integers(1, 5)), dtype=object)
    for column in X.T:
        codes = rng.integers(rng.integers(1, len(words) + 1), size=n)
        column[:] = np.array(words, dtype=object)[codes] if rng.random() < 0.4 else codes / 10
        if rng.random() < 0.4:
            column[rng.random(n) < rng.random() * 0.6] = None
    y = rng.integers(rng.integers(2, 6), size=n)
    if criterion == "squared_error":
        y = np.round(y * rng.choice([1, 0.1, 0.000007]) + rng.choice([0, -0.3, 1e6]), 6)
    choices = {"max_depth": 6, "min_samples_split": 8, "min_samples_leaf": 5, "max_leaf_nodes": 12}
    settings = {
        name: int(rng.integers(2, top)) for name, top in choices.items() if rng.random() < 0.25
    }
    return X, y, cart.Limits(criterion, **settings)


def random_table(seed, rows=40):
    X, y, limits = random_case(seed, rows)
    return cart.encode(X, y, limits.regression), limits


def column_table(y, x=None, regression=False):
    """One feature, which is 0, 1, 2, ... unless given."""
    return cart.encode([[value] for value in x or range(len(y))], y, regression)


def steps_of(tree):
    return [(node, tree.split(node)) for node in tree.split_nodes.tolist()]


def shape_of(tree, node=0):
    """The tree as nested tuples, whatever order it grew in."""
    if not tree.step[node]:
        return tree.rows[node], tree.value[node]
    return tree.split(node), shape_of(tree, tree.left[node]), shape_of(tree, tree.right[node])
