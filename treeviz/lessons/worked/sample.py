"""As much of a table as one could work by hand."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from treeviz.cart import Feature, Table
from treeviz.cart.arrays import Ints
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.lessons.common.axes import first_asked
from treeviz.lessons.common.memory import remember

# A table within these limits is taken whole. That covers the usual examples of the textbooks.
MOST_FEATURES, MOST_CANDIDATES = 10, 60
MOST_ROWS = {"classes": 24, "regression": 14}  # a variance has a term for every row
# Any other is cut down to these.
FEATURES = 4
ROWS = {"classes": 14, "regression": 8}


@dataclass(frozen=True)
class Usable:
    """Some features of a table, and the rows that have no gap in them."""

    features: list[int]
    too_gappy: int  # features that were left out for their gaps
    rows: Ints
    is_sampled: bool  # whether those rows are too many


@remember(1)
def usable(data: Dataset) -> Usable:
    table = data.table
    features = list(range(len(table.features)))
    if len(features) > FEATURES and not _is_small(table, data.task):
        features = first_asked(table, FEATURES)
    gaps, chosen = np.isnan(table.X[:, features]), len(features)
    # A feature that is mostly gaps would leave too few rows, so it goes instead of them.
    enough = min(len(table) / 2, ROWS[data.task])
    while (whole := ~gaps.any(axis=1)).sum() < (enough if len(features) > 1 else 1):
        features.pop(worst := int(gaps.sum(axis=0).argmax()))
        gaps = np.delete(gaps, worst, axis=1)
    rows = np.flatnonzero(whole)
    is_sampled = not _is_small(table.select(features).take(rows), data.task)
    return Usable(features, chosen - len(features), rows, is_sampled)


def _is_small(table: Table, task: str) -> bool:
    if len(table) > MOST_ROWS[task] or len(table.features) > MOST_FEATURES:
        return False
    thresholds = [len(np.unique(column)) - 1 for column in table.X.T]
    return int(np.where(table.is_text, 1, thresholds).sum()) <= MOST_CANDIDATES


def small_table(data: Dataset, seed: int) -> Table:
    use = usable(data)
    rows = use.rows
    if use.is_sampled:
        rows = np.sort(np.random.default_rng(seed).choice(rows, ROWS[data.task], replace=False))
    table = data.table.take(rows).select(use.features)
    return replace(table, features=tuple(replace(f, has_missing=False) for f in table.features))


def numbered(table: Table) -> Table:
    """With a first column that is a category of its own in every row."""
    rows = np.arange(len(table))
    feature = Feature("row number", tuple(str(row + 1) for row in rows))
    return replace(table, X=np.column_stack([rows, table.X]), features=(feature, *table.features))


def footnotes(data: Dataset, table: Table) -> Iterator[str]:
    """What was left out of the data to make this table."""
    use, whole = usable(data), data.table
    if use.is_sampled:
        yield (
            f"This is a sample of {len(table)} of the {len(whole):,} rows. "
            "Another shuffle seed draws another."
        )
    if len(use.features) + use.too_gappy < len(whole.features):
        many = len(whole.features)
        yield f"Of {many} features, it takes the first {FEATURES} that a tree asks about."
    if use.too_gappy:
        yield f"It leaves out {text.count(use.too_gappy, 'feature')} with too many gaps."
    if gappy := len(whole) - len(use.rows):
        yield f"It leaves out {text.count(gappy, 'row')} with gaps."
