"""Trees on slightly different rows, to show how much a tree depends on them."""

from collections.abc import Iterable

import numpy as np

from treeviz.cart import Limits, Table, Tree, fit_many


def bootstrap(table: Table, limits: Limits, count: int, seed: int = 0) -> list[Tree]:
    """Trees on rows drawn with replacement. A larger count only adds trees at the end."""
    rng = np.random.default_rng(seed)
    return fit_many(table, list(rng.integers(len(table), size=(count, len(table)))), limits)


def leave_one_out(table: Table, limits: Limits, rows: Iterable[int]) -> list[Tree]:
    """For each of `rows`, the tree on all the others."""
    everything = np.arange(len(table))
    return fit_many(table, [np.delete(everything, row) for row in rows], limits)
