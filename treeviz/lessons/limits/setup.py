"""What the demonstrations share."""

from collections.abc import Iterator
from dataclasses import replace

from treeviz.cart import Table
from treeviz.datasets import GENERATED, Dataset, load
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.axes import (
    HORIZONTAL,
    axes,
    chosen_features,
    labels,
)
from treeviz.lessons.common.data import DATA, NOISE, SEED, SIZE, is_generated
from treeviz.lessons.common.growing import (
    MAX_DEPTH,
)
from treeviz.lessons.common.holdout import TEST_SHARE, held_out
from treeviz.lessons.common.settings import LessonError, Settings

MOST_LEAVES = 64  # where a demonstration draws many trees
SECOND_DRAW = 1_000_000  # added to the seed, and beyond any that a user can set

# The options of `draws`.
DRAWING = replace(TEST_SHARE, applies=lambda data, settings: not is_generated(data, settings)), SEED


def draws(data: Dataset, settings: Settings) -> tuple[Table, Table]:
    """Training and test rows on the plane: two draws of generated data, or else a hold-out."""
    table = chosen_features(data, settings)
    if settings[DATA] not in GENERATED:
        return held_out(table, settings)
    seed = settings[SEED] + SECOND_DRAW
    second = load(settings[DATA], size=settings[SIZE], noise=settings[NOISE], seed=seed)
    return table, chosen_features(data, settings, second.table)


def numeric_across(data: Dataset, settings: Settings) -> int:
    """The column of the horizontal feature, or of the first whose numbers vary."""
    table = data.table
    chosen = labels(table).index(axes(data, settings)[HORIZONTAL])
    for feature in [chosen] if settings[HORIZONTAL] else [chosen, *range(len(table.features))]:
        known = (values := table.X[:, feature])[values == values]
        if table.features[feature].levels is None and len(known) and known.min() < known.max():
            return feature
    raise LessonError(
        "This demonstration needs a horizontal feature whose values are numbers that differ."
    )


def small_tree_notes(data: Dataset, settings: Settings, table: Table) -> Iterator[str]:
    yield from footnotes.on_features(data, table)
    depth = "" if settings[MAX_DEPTH] is None else f" and at depth {settings[MAX_DEPTH]}"
    yield f"Trees stop at {MOST_LEAVES} leaves{depth}."
    yield from footnotes.on_sample(table)
