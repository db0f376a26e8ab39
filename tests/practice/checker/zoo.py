"""Functions as students write them: right in many ways, and wrong in many."""

import math
import random
import sys
from collections import Counter, namedtuple
from functools import partial

import numpy as np
from sklearn.tree import DecisionTreeClassifier


def shares(y):
    return np.unique(y, return_counts=True)[1] / len(y)


def gini(y):
    return 1 - np.sum(shares(y) ** 2)


def entropy(y):
    return -np.sum(shares(y) * np.log2(shares(y)))


def error_rate(y):
    return 1 - shares(y).max()


def midpoints(column):
    values = np.unique(column)
    return (values[:-1] + values[1:]) / 2


def weighted(impurity, left, right):
    return (len(left) * impurity(left) + len(right) * impurity(right)) / (len(left) + len(right))


def search(
    X,
    y,
    impurity=gini,
    after=weighted,
    thresholds=midpoints,
    features=range,
    goes_left=np.less_equal,
    least=0,
    guard=True,
):
    """The usual double loop, in which any part can be swapped."""
    best, most = None, least
    for feature in features(X.shape[1]):
        for threshold in thresholds(X[:, feature]):
            left = goes_left(X[:, feature], threshold)
            if guard and (left.all() or not left.any()):
                continue
            gain = impurity(y) - after(impurity, y[left], y[~left])
            if gain > most:
                best, most = (feature, threshold, gain), gain
    return best


def using(**parts):
    return partial(search, **parts)


def then(change):
    return lambda X, y: (found := search(X, y)) and change(*found)


def scan(X, y, sort=True, skip_equal=True):
    """By position along each feature."""
    best, least = (None, None), math.inf
    for feature in range(X.shape[1]):
        order = np.argsort(X[:, feature]) if sort else np.arange(len(y))
        values, labels = X[order, feature], y[order]
        for at in range(1, len(y)):
            if skip_equal and values[at - 1] == values[at]:
                continue
            if (after := weighted(gini, labels[:at], labels[at:])) < least:
                best, least = (feature, (values[at - 1] + values[at]) / 2), after
    return best


def on_lists(rows, labels):
    if not labels or labels.count(labels[0]) == len(labels):
        return None
    return search(np.array(rows), np.array(labels))


def joining_lists(rows, labels):
    data = np.array([row + [label] for row, label in zip(rows, labels, strict=True)])  # noqa: RUF005
    return search(data[:, :-1], data[:, -1])


def on_frames(X, y, impurity=gini):
    found = search(X[X.columns].to_numpy(), y.to_numpy(), impurity)
    return found and (X.columns[found[0]], found[1])


def by_scikit_learn(X, y):
    tree = DecisionTreeClassifier(max_depth=1).fit(X, y).tree_
    return tree.feature[0], tree.threshold[0]


def noisy_vandal(X, y):
    found = search(X, y)
    print("trying", X)
    print("oh", 1 / np.float64(0), file=sys.stderr)
    X[:], y[:] = 0, 0
    return found


def into_one_list(X, y, result=[]):  # noqa: B006
    result[:] = search(X, y) or (None, None)
    return result


def max_of_all(X, y):
    cuts = [(f, t) for f in range(X.shape[1]) for t in midpoints(X[:, f])]
    return min(cuts, key=lambda c: weighted(gini, y[X[:, c[0]] <= c[1]], y[X[:, c[0]] > c[1]]))


def gaining(X, y):
    cuts = [(f, t, X[:, f] <= t) for f in range(X.shape[1]) for t in midpoints(X[:, f])]
    return [cut for cut in cuts if weighted(gini, y[cut[2]], y[~cut[2]]) < gini(y)]


def one_less_top_share(y):
    return 1 - max(Counter(y).values()) / len(y)


def two_class_gini(y):
    return 2 * np.mean(y == 1) * (1 - np.mean(y == 1))


def entropy_of_bins(y, log=np.log2, total=np.sum):
    return -total([p * log(p) for p in np.bincount(y, minlength=2) / len(y)])


def in_order_given(column):
    return (column[:-1] + column[1:]) / 2


Found = namedtuple("Found", "feature threshold gain")
ENTROPY, ERRORS = {"criterion": "entropy"}, {"criterion": "misclassification"}
VARIANCE = {"criterion": "variance"}

RIGHT = {
    "midpoints": (search, {}),
    "values as thresholds": (using(thresholds=np.unique), {}),
    "values and <": (using(thresholds=np.unique, goes_left=np.less), {"left": "<"}),
    "midpoints, whichever the sign": (search, {"left": "<"}),
    "splits at no gain": (using(least=-1), {}),
    "the last of equals": (using(features=lambda n: range(n)[::-1]), {}),
    "any of equals": (using(features=lambda n: random.Random(n).sample(range(n), n)), {}),
    "a scan": (scan, {}),
    "an array": (then(lambda *found: np.array(found)), {}),
    "a long list": (then(lambda *found: [*found, np.zeros(9), "note"]), {}),
    "a named tuple": (then(Found), {}),
    "small NumPy types": (then(lambda f, t, _: (np.int8(f), np.float32(t))), {}),
    "lists": (on_lists, {}),
    "lists, which arrays would add up": (joining_lists, {}),
    "frames": (on_frames, {}),
    "scikit-learn": (by_scikit_learn, {}),
    "-1 for no split": (lambda X, y: search(X, y) or (-1, -1), {}),
    "prints and overwrites": (noisy_vandal, {}),
    "one list for every result": (into_one_list, {}),
    "entropy": (using(impurity=entropy), ENTROPY),
    "nats choose alike": (using(impurity=lambda y: entropy(y) * math.log(2)), ENTROPY),
    "an epsilon": (
        using(impurity=partial(entropy_of_bins, log=lambda p: np.log2(p + 1e-9))),
        ENTROPY,
    ),
    "nansum": (using(impurity=partial(entropy_of_bins, total=np.nansum)), ENTROPY),
    "error rate": (using(impurity=error_rate), ERRORS),
    "variance": (using(impurity=np.var), VARIANCE),
    "gini alone": (gini, {}),
    "gini of a list": (lambda y: 1 - sum((y.count(c) / len(y)) ** 2 for c in set(y)), {}),
    "gini of a Series": (lambda y: 1 - (y.value_counts(normalize=True) ** 2).sum(), {}),
    "entropy alone": (entropy, ENTROPY),
    "an optional base": (lambda y, base=2: entropy(y) / math.log2(base), ENTROPY),
    "error rate alone": (error_rate, ERRORS),
    "variance alone": (lambda y: np.mean(y**2) - np.mean(y) ** 2, VARIANCE),
}


def added(impurity, left, right):
    return impurity(left) + impurity(right)


def swapped(impurity, left, right):
    return (len(right) * impurity(left) + len(left) * impurity(right)) / (len(left) + len(right))


# By name: the function, the arguments of the check, and words from the mistake that is named.
WRONG = {
    "sum": (using(after=added), {}, "not weighted"),
    "sum, at any gain": (using(after=added, least=-9), {}, "not weighted"),
    "mean": (using(after=lambda *a: added(*a) / 2), {}, "not weighted"),
    "sum of entropies": (using(impurity=entropy, after=added), ENTROPY, "not weighted"),
    "sum of variances": (using(impurity=np.var, after=added), VARIANCE, "not weighted"),
    "swapped weights": (using(after=swapped), {}, "each other’s weights"),
    "left only": (using(after=lambda f, left, _: f(left)), {}, "Only the left"),
    "right only": (using(after=lambda f, _, right: f(right)), {}, "Only the right"),
    "largest": (using(after=lambda *a: -weighted(*a)), {}, "largest impurity"),
    "first feature": (using(features=lambda n: [0]), {}, "Only the first feature"),
    "last feature": (using(features=lambda n: [n - 1]), {}, "Only the last feature"),
    "from 1": (using(features=lambda n: range(1, n)), {}, "first feature is never"),
    "to n − 1": (using(features=lambda n: range(n - 1)), {}, "last feature is never"),
    "no lowest": (using(thresholds=lambda c: midpoints(c)[1:]), {}, "lowest threshold"),
    "no highest": (using(thresholds=lambda c: midpoints(c)[:-1]), {}, "highest threshold"),
    "the mean": (using(thresholds=lambda c: [c.mean().round(9)]), {}, "Only the mean"),
    "the median": (using(thresholds=lambda c: [np.median(c)]), {}, "Only the median"),
    "unsorted midpoints": (using(thresholds=in_order_given), {}, "Sort each feature"),
    "unsorted scan": (partial(scan, sort=False), {}, "Sort each feature"),
    "between equals": (partial(scan, skip_equal=False), {}, "two equal values"),
    "empty side taken": (using(thresholds=np.unique, guard=False, least=-1), {}, "with no rows"),
    "empty side raises": (
        using(impurity=one_less_top_share, thresholds=np.unique, guard=False),
        ERRORS,
        "with no rows",
    ),
    "no candidates": (max_of_all, {}, "no threshold divides"),
    "a constant feature": (
        using(thresholds=lambda c: [*midpoints(c), midpoints(c).max()]),
        {},
        "a feature has one value",
    ),
    "<": (using(thresholds=np.unique, goes_left=np.less), {}, 'pass left="<"'),
    "<=": (using(thresholds=np.unique), {"left": "<"}, 'pass left="<="'),
    "entropy for gini": (using(impurity=entropy), {}, 'criterion="entropy"'),
    "gini for entropy": (search, ENTROPY, 'criterion="gini"'),
    "gini for errors": (search, ERRORS, 'criterion="gini"'),
    "errors for gini": (using(impurity=error_rate), {}, 'criterion="misclassification"'),
    "variance for gini": (using(impurity=np.var), {}, 'criterion="variance"'),
    "variance for entropy": (using(impurity=np.var), ENTROPY, 'criterion="variance"'),
    "gini for variance": (search, VARIANCE, 'criterion="gini"'),
    "the mean as a share": (using(impurity=lambda y: y.mean() * (1 - y.mean())), {}, "each class"),
    "log of 0 is nan": (using(impurity=entropy_of_bins), ENTROPY, "logarithm of 0"),
    "log of 0 raises": (using(impurity=partial(entropy_of_bins, log=math.log2)), ENTROPY, "of 0"),
    "two classes": (using(impurity=two_class_gini), {}, "two classes"),
    "two counters": (using(impurity=lambda y: gini([[0, 1][c] for c in y])), {}, "two classes"),
    "sample variance": (using(impurity=partial(np.var, ddof=1), least=-999), VARIANCE, "n − 1"),
    "best not kept": (lambda X, y: (gaining(X, y) or [None])[-1], {}, "last candidate wins"),
    "early return": (lambda X, y: (gaining(X, y) or [None])[0], {}, "first candidate wins"),
    "deviation": (using(impurity=np.std), VARIANCE, "standard deviation"),
    "weighted twice": (using(impurity=lambda y: np.var(y) * len(y)), VARIANCE, "a total"),
    "floor": (using(thresholds=lambda c: midpoints(c) // 1), {}, "fractions"),
    "positive only": (using(thresholds=lambda c: abs(midpoints(c))), {}, "negative"),
    "threshold first": (then(lambda f, t, _: (t, f)), {}, "threshold comes before"),
    "gain first": (then(lambda f, t, gain: (gain, f, t)), {}, "Something comes before"),
    "counts from 1": (then(lambda f, t, _: (f + 1, t)), {}, "counted from 1"),
    "no return": (lambda X, y: None, {}, "never returns"),
    "feature 0 is false": (then(lambda f, t, _: (f, t) if f else None), {}, "feature is 0"),
    "a least gain": (using(least=0.1), {}, "gives up too soon"),
    "frames, by entropy": (partial(on_frames, impurity=entropy), {}, 'criterion="entropy"'),
    "one row": (lambda y: gini(y) if len(y) > 1 else y[1], {}, "single row"),
    "pure": (lambda y: gini(y) if gini(y) else 1, {}, "same target"),
    "no gain": (lambda X, y: search(X, y)[:2], {}, "no split gains"),
    "ln": (lambda y: entropy(y) * math.log(2), ENTROPY, "natural logarithm"),
    "log10": (lambda y: entropy(y) * math.log10(2), ENTROPY, "base 10"),
    "no minus": (lambda y: -entropy(y), ENTROPY, "sign is reversed"),
    "nan": (lambda y: entropy_of_bins(y), ENTROPY, "logarithm of 0"),
    "purity": (lambda y: np.sum(shares(y) ** 2), {}, "“1 −”"),
    "no squares": (lambda y: 1 - np.sum(shares(y)), {}, "not squared"),
    "half": (lambda y: gini(y) / 2, {}, "half"),
    "entropy alone": (entropy, {}, 'criterion="entropy"'),
    "variance alone": (lambda y: np.var(y), {}, 'criterion="variance"'),
    "two classes alone": (two_class_gini, {}, "two classes"),
    "rounded": (lambda y: round(gini(y), 2), {}, "rounded"),
    "ddof": (lambda y: np.var(y, ddof=1), VARIANCE, "n − 1"),
    "absolute": (lambda y: np.mean(abs(y - y.mean())), VARIANCE, "not squared"),
}

# Wrong in ways that have no name.
ODD = {
    "a random cut": lambda X, y: (found := scan(X, np.arange(len(y)) * 7 % 3)) and found,
    "a strange score": using(
        after=lambda f, a, b: weighted(f, a, b) + 0.2 * (len(a) % 2), least=-1
    ),
    "a dict": then(lambda f, t, _: {"feature": f, "threshold": t}),
    "the feature alone": then(lambda f, t, _: f),
    "a missing import": lambda X, y: __import__("no_such_module"),
    "a typo": lambda X, y: X.shap,
    "exits": lambda X, y: sys.exit(1),
    "cubes": lambda y: 1 - np.sum(shares(y) ** 3),
    "words": lambda y: "pure",
}
