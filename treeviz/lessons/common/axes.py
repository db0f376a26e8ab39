"""The options that choose the features: the two axes of a plane, or all."""

from typing import Any

from treeviz.cart import Table, fit
from treeviz.datasets import Dataset
from treeviz.figures.plane import sample
from treeviz.lessons.common.data import DATA
from treeviz.lessons.common.growing import limits_for
from treeviz.lessons.common.memory import remember
from treeviz.lessons.common.options import FeatureName, Switch
from treeviz.lessons.common.settings import Changes, Control, Settings

PLANES = {"iris": ("petal_width", "petal_length")}  # vertical, horizontal


class AxisFeature(FeatureName):
    def controls(self, data: Dataset, settings: Settings) -> list[Control]:
        return self.menu(self.in_use(data, settings)[self], self.offered(data.table))

    def entered(self, data: Dataset, settings: Settings, part: str, value: Any) -> Changes:
        """The other axis stays as it is, even if it was never chosen."""
        both = self.in_use(data, settings)
        return {o: name for o, name in both.items() if o in settings.values} | {self: value}

    def in_use(self, data: Dataset, settings: Settings) -> dict["AxisFeature", str]:
        return axes(data, settings)

    def offered(self, table: Table) -> list[str]:
        return labels(table)


def has_many(data: Dataset, settings: Settings) -> bool:
    return len(data.table.features) > 2


def _has_plane(data: Dataset, settings: Settings) -> bool:
    uses_all = settings[ALL_FEATURES] and has_many(data, settings)
    return len(data.table.features) > 1 and not uses_all


HORIZONTAL = AxisFeature(
    "horizontal", "x", "Horizontal feature", "", follows=(DATA,), applies=_has_plane
)
VERTICAL = AxisFeature("vertical", "y", "Vertical feature", "", follows=(DATA,), applies=_has_plane)
ALL_FEATURES = Switch("all_features", "all", "Use all features", False, applies=has_many)
AXES = HORIZONTAL, VERTICAL


def labels(table: Table) -> list[str]:
    return [feature.label for feature in table.features]


def axes(data: Dataset, settings: Settings) -> dict[AxisFeature, str]:
    """The vertical and the horizontal feature: those chosen, or else the usual ones."""
    usual = _usual_plane(data)
    y = settings[VERTICAL] or (usual[-1] if settings[HORIZONTAL] == usual[0] else usual[0])
    x = settings[HORIZONTAL] or (usual[0] if y == usual[-1] else usual[-1])
    return {VERTICAL: y, HORIZONTAL: x}


def chosen_features(data: Dataset, settings: Settings, table: Table | None = None) -> Table:
    """The plane's columns, or all."""
    table = data.table if table is None else table
    return table if settings[ALL_FEATURES] else table.select(plane_columns(data, settings))


def plane_columns(data: Dataset, settings: Settings) -> tuple[int, ...]:
    """The vertical one first. The same feature on both axes counts once."""
    return tuple(map(labels(data.table).index, dict.fromkeys(axes(data, settings).values())))


@remember(1)
def _usual_plane(data: Dataset) -> list[str]:
    table, names = data.table, labels(data.table)
    if (own := PLANES.get(data.name)) and set(own) <= set(names):
        return list(own)
    return [names[column] for column in first_asked(table, 2)]


def first_asked(table: Table, count: int) -> list[int]:
    """So many features that a tree asks about first, in the table's order."""
    if len(table.features) <= count:
        return list(range(len(table.features)))
    tree = fit(table.take(sample(len(table))), limits_for(table, Settings(), 12))
    used = tree.feature[tree.split_nodes].tolist()
    return sorted(list(dict.fromkeys([*used, *range(len(table.features))]))[:count])
