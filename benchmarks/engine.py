"""Time the engine beside scikit-learn, in one run, and print a Markdown table.

    python benchmarks/engine.py              the quick rows
    python benchmarks/engine.py --all        also those whose baseline takes minutes
    python benchmarks/engine.py pima 10k     only rows whose names hold one of these words

Each figure is the least CPU time of several runs, taken in turn with the other side's.
"""

import argparse
import time
import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import treeviz
from treeviz import analysis, cart

SECONDS = 1.5  # a row is repeated for at least this long
RUNS = 3  # and at least this often, if it is quick enough


def classes(rows, features, count=2):
    informative = min(features - 2, max(features // 2, 7 if count > 2 else 1))
    return make_classification(
        rows, features, n_informative=informative, n_classes=count, random_state=0
    )


def numbers(rows, features):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, features))
    return X, np.sin(2 * X[:, 0]) + X[:, 1] * X[:, 2] + X[:, 3] + rng.normal(0, 0.3, rows)


def rounded(X, y, decimals):
    """As measurements are. Values then repeat, so there are fewer thresholds and more ties."""
    return X.round(decimals), y.round(decimals)


def first_two(X, y):
    return X[:, :2], y


def with_gaps(rows, features):
    X, y = classes(rows, features)
    X[np.random.default_rng(0).random(X.shape) < 0.1] = np.nan
    return X, y


def as_float32(rows, features):
    X, y = classes(rows, features)
    return X.astype(np.float32), y


def held_out(X, y):
    train, test = analysis.holdout(len(y))
    return X[train], y[train], X[test], y[test]


def pima_frames():
    data = treeviz.load("pima")
    return [part.iloc[rows] for rows in analysis.holdout(len(data.y)) for part in (data.X, data.y)]


def pima():
    """As bare arrays, which spare scikit-learn most of its checking."""
    data = treeviz.load("pima")
    return held_out(data.X.to_numpy(float), data.y.factorize(sort=True)[0])


def fitting(X, y, **settings):
    regression = settings.get("criterion") == "squared_error"
    model = DecisionTreeRegressor if regression else DecisionTreeClassifier
    theirs = model(random_state=0, **settings)
    return partial(treeviz.fit, X, y, **settings), partial(theirs.fit, X, y)


def fitting_text(rows, features, count):
    """scikit-learn takes no text, so it gets one-hot columns, made before the clock starts."""
    X, y = classes(rows, features, count)
    rng = np.random.default_rng(0)
    names = np.array([f"level {i}" for i in range(12)])
    bins = np.clip(X + 6, 0, 11).astype(int)
    frame = pd.DataFrame({f"x{i}": rng.permutation(names)[bins[:, i]] for i in range(features)})
    one_hot = pd.get_dummies(frame).to_numpy(np.float32)
    return fitting(frame, y)[0], fitting(one_hot, y)[1]


def depth_curves(X, y, X_test, y_test):
    depths = range(1, len(treeviz.depth_curve(X, y, X_test, y_test)))

    def refit_each_depth():
        for depth in depths:
            model = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X, y)
            model.score(X, y), model.score(X_test, y_test)

    return partial(treeviz.depth_curve, X, y, X_test, y_test), refit_each_depth


def predicting(X, y):
    models = [fit() for fit in fitting(X, y, max_depth=12)]
    return [partial(model.predict, X) for model in models]


def pruning(X, y):
    def grid_search():
        model = DecisionTreeClassifier(random_state=0)
        alphas = np.unique(model.cost_complexity_pruning_path(X, y).ccp_alphas)
        folds = KFold(5, shuffle=True, random_state=0)
        GridSearchCV(model, {"ccp_alpha": alphas}, cv=folds, refit=False).fit(X, y)

    return partial(treeviz.pruning_path, X, y), grid_search


def bootstrapping():
    data = treeviz.load("xor")
    X, y = data.X.to_numpy(), data.y.to_numpy()
    forest = RandomForestClassifier(100, max_features=None, n_jobs=1, random_state=0)

    def ours():
        analysis.bootstrap(cart.encode(X, y, regression=False), cart.Limits(), 100, seed=0)

    return ours, partial(forest.fit, X, y)


def forests():
    X, y, X_test, _ = pima()
    forest = RandomForestClassifier(100, max_features=3, n_jobs=1, random_state=0)

    def ours():
        table = cart.encode(X, y, regression=False)
        trees = analysis.bootstrap(table, cart.Limits(max_features=3), 100, seed=0)
        return [tree.values_of(X_test) for tree in trees]

    return ours, lambda: forest.fit(X, y).predict(X_test)


# Each row: what is timed, the ratio aimed for, and how to make (ours, theirs).
QUICK = [
    ("fit, Pima (537 × 8) as loaded", 1, lambda: fitting(*pima_frames()[:2])),
    ("fit, Pima as arrays", 1, lambda: fitting(*pima()[:2])),
    ("fit, 10k × 10", 4, lambda: fitting(*classes(10_000, 10))),
    ("fit, 100k × 20", 6, lambda: fitting(*classes(100_000, 20))),
    ("fit, 100k × 10, 10 classes", 2, lambda: fitting(*classes(100_000, 10, 10))),
    (
        "fit, 100k × 10, regression on unrounded targets",
        2,
        lambda: fitting(*numbers(100_000, 10), criterion="squared_error"),
    ),
    ("depth curve, Pima as loaded", 12, lambda: depth_curves(*pima_frames())),
    ("depth curve, Pima as arrays", 12, lambda: depth_curves(*pima())),
    ("predict, 100k × 20, depth 12", 1, lambda: predicting(*classes(100_000, 20))),
    ("predict, the same as float32", None, lambda: predicting(*as_float32(100_000, 20))),
    ("pruning path with 5-fold CV, Pima as arrays", 50, lambda: pruning(*pima()[:2])),
    ("100 bootstrap trees, 300 × 2", 8, bootstrapping),
    ("100 forest trees on Pima, and their predictions", None, forests),
    ("fit, 100 × 2, as in Draw", None, lambda: fitting(*first_two(*classes(100, 4)))),
    (
        "fit, 200 × 4, regression to depth 3, as in Boost",
        None,
        lambda: fitting(*numbers(200, 4), criterion="squared_error", max_depth=3),
    ),
    ("fit, 100k × 20, one decimal", None, lambda: fitting(*rounded(*classes(100_000, 20), 1))),
    (
        "fit, 100k × 10, regression, two decimals",
        None,
        lambda: fitting(*rounded(*numbers(100_000, 10), 2), criterion="squared_error"),
    ),
    ("fit, 50k × 10, entropy", None, lambda: fitting(*classes(50_000, 10), criterion="entropy")),
    ("fit, 50k × 10, 50 classes", None, lambda: fitting(*classes(50_000, 10, 50))),
    ("fit, 50k × 10, 10% missing", None, lambda: fitting(*with_gaps(50_000, 10))),
    ("fit, 50k × 10 of text", None, lambda: fitting_text(50_000, 10, 2)),
    ("fit, 20k × 10 of text, 10 classes", 1, lambda: fitting_text(20_000, 10, 10)),
    ("fit, 2k × 500, wide", None, lambda: fitting(*classes(2_000, 500))),
    ("fit, 100k × 20, 16 leaves", None, lambda: fitting(*classes(100_000, 20), max_leaf_nodes=16)),
]
SLOW = [
    ("depth curve, 100k × 20", 50, lambda: depth_curves(*held_out(*classes(142_858, 20)))),
    ("fit, 1M × 10", None, lambda: fitting(*classes(1_000_000, 10))),
]


def cpu_time(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def race(ours, theirs):
    """The best time of each side."""
    laps = []
    while np.sum(laps) < SECONDS or (len(laps) < RUNS and np.sum(laps) < 4 * SECONDS):
        laps.append((min(cpu_time(ours), cpu_time(ours)), cpu_time(theirs)))
    return np.min(laps, axis=0)


def peak_megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main():
    parser = argparse.ArgumentParser(description="Time the engine beside scikit-learn.")
    parser.add_argument("--all", action="store_true", help="include the slow baselines")
    parser.add_argument("words", nargs="*", help="run only the rows with one of these words")
    options = parser.parse_args()

    def chosen(name):
        return any(word.lower() in name.lower() for word in options.words or [""])

    print("| work | treeviz | scikit-learn | times faster | target |\n|---|--:|--:|--:|--:|")
    for name, target, prepare in QUICK + SLOW * options.all:
        if chosen(name):
            ours, theirs = race(*prepare())
            times = f"{ours * 1e3:,.1f} ms | {theirs * 1e3:,.1f} ms"
            print(f"| {name} | {times} | {theirs / ours:.2f} | {target or ''} |", flush=True)
    if chosen("memory, 100k × 20"):
        peak = peak_megabytes(partial(treeviz.fit, *classes(100_000, 20)))
        print(f"\nPeak extra memory of a fit on 100k × 20: {peak:.0f} MB (target: within 100 MB).")


if __name__ == "__main__":
    main()
