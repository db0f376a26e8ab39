"""Large tables of the kinds that users bring, made from a seed."""

import numpy as np
import pandas as pd


def make(rows, columns, classes=2, text=0, missing=0.0, decimals=None, seed=1):
    """`text` of the columns hold 12 categories; `classes=0` makes a regression.

    Rounding to some `decimals` makes values repeat, which spares the engine work.
    """
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns))
    X = X if decimals is None else X.round(decimals)
    signal = X[:, :8] @ rng.normal(size=min(columns, 8)) + X[:, 0] * X[:, 1] + rng.normal(size=rows)
    table = pd.DataFrame(X, columns=[f"feature {k}" for k in range(columns)])
    for name in table.columns[:text]:
        table[name] = rng.permutation(list("abcdefghijkl"))[pd.cut(table[name], 12, labels=False)]
    table = table.mask(rng.random(table.shape) < missing)
    if not classes:
        return table.assign(target=signal if decimals is None else signal.round(decimals))
    return table.assign(target=[f"class {k}" for k in pd.qcut(signal, classes, labels=False)])


LARGE = {
    "3,000 × 8": lambda: make(3000, 8, decimals=1),
    "30,000 × 8": lambda: make(30_000, 8),
    "100,000 × 20": lambda: make(100_000, 20, decimals=3),
    "wide: 2,000 × 499": lambda: make(2000, 499),
    "50 classes: 20,000 × 10": lambda: make(20_000, 10, classes=50, decimals=2),
    "text: 20,000 × 20": lambda: make(20_000, 20, classes=3, text=19),
    "missing: 50,000 × 10": lambda: make(50_000, 10, missing=0.1),
    "regression: 50,000 × 10": lambda: make(50_000, 10, classes=0),
    "regression, rounded: 50,000 × 10": lambda: make(50_000, 10, classes=0, decimals=2),
}


def at_the_limit():
    """200,000 rows in just under 50 MB."""
    return make(200_000, 36, decimals=3)
