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

MOST_ROWS, SAMPLE = 24, 14  # a table of more rows than the first is cut down to the second
MOST_FEATURES, FEW_FEATURES = 10, 4
REGRESSION_SAMPLE = 8  # a variance has a term for every row


@dataclass(frozen=True)
class Usable:
    """Some features of a table, and the rows that have no gap in them."""

    features: list[int]
    rows: Ints

    @property
    def is_sampled(self) -> bool:
        return len(self.rows) > MOST_ROWS


@remember(1)
def usable(data: Dataset) -> Usable:
    table = data.table
    features = list(range(len(table.features)))
    if len(features) > MOST_FEATURES:
        features = first_asked(table, FEW_FEATURES)
    gaps = np.isnan(table.X[:, features])
    # A feature that is mostly gaps would leave too few rows, so it goes instead of them.
    while (whole := ~gaps.any(axis=1)).sum() < min(len(table) / 2, SAMPLE):
        features.pop(worst := int(gaps.sum(axis=0).argmax()))
        gaps = np.delete(gaps, worst, axis=1)
    return Usable(features, np.flatnonzero(whole))


def small_table(data: Dataset, seed: int) -> Table:
    use = usable(data)
    rows, size = use.rows, REGRESSION_SAMPLE if data.table.classes is None else SAMPLE
    if use.is_sampled:
        rows = np.sort(np.random.default_rng(seed).choice(rows, size, replace=False))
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
    if len(use.features) < len(whole.features):
        rule = "those that a tree asks about first" * (len(whole.features) > MOST_FEATURES)
        yield (
            f"It uses {len(use.features)} of {text.count(len(whole.features), 'feature')}: "
            f"{rule or 'the others have too many gaps'}."
        )
    if gappy := len(whole) - len(use.rows):
        yield f"It leaves out {text.count(gappy, 'row')} with gaps."
    if use.is_sampled:
        yield (
            f"It works on a sample of {len(table)} of {len(use.rows):,} rows, so its tree is not "
            "Grow's. Another shuffle seed draws another sample."
        )
