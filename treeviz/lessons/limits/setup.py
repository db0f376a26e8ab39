"""What the demonstrations share."""

from collections.abc import Callable

from treeviz.cart import Table
from treeviz.datasets import GENERATED, Dataset, load
from treeviz.lessons import study
from treeviz.lessons.settings import LessonError, Settings
from treeviz.player import Scene

MOST_LEAVES = 64  # where a demonstration draws many trees
SECOND_DRAW = 1_000_000  # added to the seed, and beyond any that a user can set


def draws(data: Dataset, settings: Settings) -> tuple[Table, Table]:
    """Training and test rows on the plane: two draws of generated data, or else a hold-out."""
    table = study.chosen_features(data, settings)
    if settings.data not in GENERATED:
        return study.held_out(table, settings)
    seed = settings.seed + SECOND_DRAW
    second = load(settings.data, size=settings.size, noise=settings.noise, seed=seed)
    return table, study.chosen_features(data, settings, second.table)


def numeric_across(data: Dataset, settings: Settings) -> int:
    """The column of the horizontal feature, or of the first whose numbers vary."""
    table = data.table
    chosen = study.labels(table).index(study.plane_names(data, settings)[1])
    for feature in [chosen] if settings.horizontal else [chosen, *range(len(table.features))]:
        known = (values := table.X[:, feature])[values == values]
        if table.features[feature].levels is None and len(known) and known.min() < known.max():
            return feature
    raise LessonError(
        "This demonstration needs a horizontal feature whose values are numbers that differ."
    )


def footnotes(data: Dataset, settings: Settings, table: Table) -> list[str]:
    depth = f"Depth at most {settings.max_depth}, and at most {MOST_LEAVES} leaves."
    return [*study.feature_notice(data, table), depth, *study.sample_notice(table)]


def demonstration(
    title: str,
    data: str,
    scene: Callable[[Dataset, Settings], Scene],
    shown: tuple[str, ...] = study.PLANE,
    depth: int | None = None,
) -> study.Lesson:
    folded = (*study.GROWTH, *study.HOLD_OUT)
    return study.Lesson(title, data, scene, ("demo", *shown), folded, depth=depth)
