"""What the demonstrations share."""

from collections.abc import Iterator
from dataclasses import replace

from treeviz.cart import Table
from treeviz.datasets import GENERATED, Dataset, load
from treeviz.figures.plane import Plane
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.axes import chosen_features
from treeviz.lessons.common.data import DATA, NOISE, SEED, SIZE, is_generated
from treeviz.lessons.common.growing import MAX_DEPTH
from treeviz.lessons.common.holdout import TEST_SHARE, held_out
from treeviz.lessons.common.settings import Settings

MOST_LEAVES = 64  # where a demonstration draws many trees
SECOND_DRAW = 1_000_000  # added to the seed, and beyond any that a user can set

_SHARE = replace(TEST_SHARE, applies=lambda data, settings: not is_generated(data, settings))
TEST_OPTIONS = _SHARE, SEED  # those of `train_and_test`


def train_and_test(data: Dataset, settings: Settings) -> tuple[Table, Table]:
    """Training and test rows on the plane: two draws of generated data, or else a hold-out."""
    table = chosen_features(data, settings)
    if settings[DATA] not in GENERATED:
        return held_out(table, settings)
    seed = settings[SEED] + SECOND_DRAW
    second = load(settings[DATA], size=settings[SIZE], noise=settings[NOISE], seed=seed)
    return table, chosen_features(data, settings, second.table)


def small_tree_notes(
    data: Dataset, settings: Settings, plane: Plane, table: Table
) -> Iterator[str]:
    yield from footnotes.on_features(data, table)
    depth = "" if settings[MAX_DEPTH] is None else f" and at depth {settings[MAX_DEPTH]}"
    yield f"Trees stop at {MOST_LEAVES} leaves{depth}."
    yield from footnotes.on_plane(plane, table)
