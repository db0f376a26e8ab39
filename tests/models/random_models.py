"""Seeded tables and scikit-learn trees of every kind, and rows that sit on their thresholds."""

import numpy as np
from sklearn import tree as trees


def numbers(rng, rows=80, gaps=False):
    X = np.column_stack(
        [
            rng.normal(5, 2, rows).round(1),
            rng.normal(0, 1, rows),
            rng.integers(0, 6, rows),
            rng.normal(0, 1, rows).round(2) * 10.0 ** rng.integers(-5, 12),
        ]
    )
    signal = X[:, 0] / 2 + X[:, 1] * (X[:, 2] > 2) + rng.normal(size=rows)
    if gaps:
        X[:, :2][rng.random((rows, 2)) < 0.2] = np.nan
    return X, signal


def labels(signal, count):
    edges = np.quantile(signal, np.linspace(0, 1, count + 1)[1:-1] ** 1.5)
    return np.array(["low", "mid", "high", "top"])[edges.searchsorted(signal)]


def fitted_tree(seed):
    """A model, its X and y, and its sample weights."""
    rng = np.random.default_rng(seed)
    criteria = ["gini", "entropy", "log_loss", "squared_error", "absolute_error", "poisson"]
    criterion, is_classes = criteria[seed % 6], seed % 6 < 3
    monotonic = rng.random() < 0.2
    X, signal = numbers(rng, gaps=rng.random() < 0.5)
    y = labels(signal, 2 if monotonic else rng.integers(2, 5)) if is_classes else np.abs(signal)
    settings = {
        "criterion": criterion,
        "random_state": seed,
        "max_depth": rng.choice([None, None, 2, 5]),
        "max_leaf_nodes": rng.choice([None, None, 9]),
        "min_samples_leaf": rng.choice([1, 1, 4]),
        "ccp_alpha": rng.choice([0, 0, 0.01]),
        "monotonic_cst": [0, 0, -1, 1] if monotonic else None,
    }
    if is_classes:
        settings["class_weight"] = rng.choice([None, None, "balanced", {"low": 3.5}])
    kind = rng.choice(["DecisionTree", "ExtraTree"]) + ("Classifier" if is_classes else "Regressor")
    weights = rng.uniform(0.2, 3, len(y)) if rng.random() < 0.3 else None
    return getattr(trees, kind)(**settings).fit(X, y, sample_weight=weights), X, y, weights


def around(values):
    """Each value, and the float64s and float32s on both sides of where it rounds otherwise."""
    near = np.asarray(values, dtype=np.float32)
    singles = [np.nextafter(near, -np.inf), near, np.nextafter(near, np.inf)]
    wide = np.array(singles, dtype=np.float64)
    edges = np.concatenate([values, *wide, *(wide[1:] + wide[:-1]) / 2])
    return np.concatenate([edges, np.nextafter(edges, -np.inf), np.nextafter(edges, np.inf)])


def boundary_rows(tree, X):
    """For each split of a number, rows of X that reach it, moved to its threshold or made gaps."""
    found = [X]
    for rows, nodes in tree.descend(X):
        for node, row in dict(zip(nodes.tolist(), rows.tolist(), strict=True)).items():
            if np.isfinite(tree.threshold[node]):
                bound = tree.splits.threshold[tree.step[node] - 1]
                values = [*around([tree.threshold[node], bound]), np.nan]
                found.append(np.tile(X[row], (len(values), 1)))
                found[-1][:, tree.feature[node]] = values
    return np.concatenate(found)
