"""The row that Read follows: a test row, with any values that the user has typed over its own."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from treeviz.cart import Feature, Table
from treeviz.cart.arrays import Floats
from treeviz.datasets import Dataset
from treeviz.lessons.common.data import DATA
from treeviz.lessons.common.holdout import held_out, trained
from treeviz.lessons.common.options import NUMBER, Number
from treeviz.lessons.common.settings import (
    Changes,
    Control,
    LessonError,
    Option,
    Settings,
    must_be,
)

MOST_FIELDS = 30
FIRST_DAY, LAST_DAY = -719_162, 2_932_896  # of the years 1 and 9999

Values = tuple[tuple[int, float | None], ...]  # features and encoded values; None is missing


class Typed(Option[Values]):
    """Spelled `0_1.5~3_`."""

    def parse(self, text: str) -> Values:
        items = [re.fullmatch(rf"(\d{{1,3}})_({NUMBER})?", item) for item in text.split("~")]
        if not all(items):
            raise must_be("values such as 0_1.5, joined by ~", text)
        return tuple((int(m[1]), float(m[2]) if m[2] else None) for m in items if m)

    def spell(self, value: Values) -> str:
        return "~".join(f"{feature}_{'' if v is None else v}" for feature, v in value)

    def controls(self, data: Dataset, settings: Settings) -> list[Control]:
        """A field for each feature that the tree asks about."""
        try:
            tree, _, test = trained(data, settings)
        except LessonError:
            return []
        row, fields = followed(test, settings), []
        for column in list(dict.fromkeys(tree.feature[tree.split_nodes].tolist()))[:MOST_FIELDS]:
            feature, value = tree.features[column], row[column]
            shown = "" if np.isnan(value) else feature.show(value)
            field = Control(f"{self.name}:{column}", feature.label, "text", shown, blank="missing")
            if names := feature.names:
                choices = {name: name for name in names}
                field = replace(field, kind="menu", value=shown or None, choices=choices)
            fields.append(field)
        if settings[self]:
            fields.append(Control(f"{self.name}:", "Back to the row's own values", "button"))
        return [replace(field, fold="Type values") for field in fields]

    def entered(self, data: Dataset, settings: Settings, part: str, value: Any) -> Changes:
        if not part:
            return {self: ()}
        try:
            number = data.table.features[int(part)].parse(value or "")
        except ValueError as error:
            raise LessonError(str(error)) from None
        typed = dict(settings[self]) | {int(part): None if np.isnan(number) else number}
        return {self: tuple(typed.items())}


class RowNumber(Number[int]):
    """Its field ends at the last test row. A link that goes further shows that one."""

    def controls(self, data: Dataset, settings: Settings) -> list[Control]:
        (control,) = super().controls(data, settings)
        try:
            last = _test_rows(data, settings)
        except LessonError:
            return []
        return [replace(control, value=min(control.value, last))]

    def entered(self, data: Dataset, settings: Settings, part: str, value: Any) -> Changes:
        within = replace(self, most=_test_rows(data, settings))
        return {self: Number.entered(within, data, settings, part, value)[self]}


ROW = RowNumber("row", "row", "Test row to follow", 1, 1, 200_000, follows=(DATA,))
TYPED = Typed("typed", "typed", "Typed values", (), follows=(DATA, ROW))


def followed(test: Table, settings: Settings) -> Floats:
    """The encoded row. Typed values that this table cannot hold are left out."""
    row = np.array(test.X[min(settings[ROW], len(test)) - 1])
    for column, value in settings[TYPED]:
        if column < len(row) and (value is None or _can_hold(test.features[column], value)):
            row[column] = np.nan if value is None else value
    return row


def _test_rows(data: Dataset, settings: Settings) -> int:
    """How many there are. The table is divided without its features, which need no copying."""
    _, test = held_out(data.table.select([]), settings)
    return len(test)


def _can_hold(feature: Feature, value: float) -> bool:
    if feature.names:
        return value in range(len(feature.names))
    if feature.is_date:
        return FIRST_DAY <= value < LAST_DAY + 1
    return bool(np.isfinite(value))
