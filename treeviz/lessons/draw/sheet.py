"""The drawing that is on the screen, and what a stroke of the pen or a button does to it."""

from dataclasses import replace

import numpy as np

from treeviz.cart import Table
from treeviz.cart.arrays import Floats
from treeviz.datasets import Dataset
from treeviz.datasets.drawing import BLANK, BLANK_CURVE, CLASSES, STARTER, Drawing, Point, Ruler
from treeviz.figures.plane import sample
from treeviz.figures.regions import Axis as Scale
from treeviz.lessons.common.axes import HORIZONTAL, VERTICAL, Axis, axes, labels
from treeviz.lessons.common.data import DATA, DRAWING, DRAWN, UPLOAD
from treeviz.lessons.common.drawing import LONGEST_NAME
from treeviz.lessons.common.settings import Changes, LessonError, Settings
from treeviz.lessons.draw.challenges import CHALLENGE, CHALLENGES

MOST_COPIED = 400  # which leaves room to add some
FRESH = {STARTER: "starter", BLANK: "blank", BLANK_CURVE: "curve"}  # and the id of its button
INSTEAD = "Choose “Your drawing” in the Data menu, or a table such as Iris."


def _is_copied(data: Dataset, settings: Settings) -> bool:
    return settings[DATA] not in (DRAWN, UPLOAD) and len(_numeric(data.table)) > 1


def _has_up(data: Dataset, settings: Settings) -> bool:
    return _is_copied(data, settings) and data.table.classes is not None


def _numeric(table: Table) -> list[str]:
    return [f.label for f in table.features if not (f.levels or f.order or f.is_date or f.is_empty)]


class NumberAxis(Axis):
    """Points can be dragged only along numbers, so another feature gives way to one of those."""

    def in_use(self, data: Dataset, settings: Settings) -> dict[Axis, str]:
        usual, offered = axes(data, settings), self.offered(data.table)
        wanted = [usual[HORIZONTAL], usual[VERTICAL], *offered]
        chosen = list(dict.fromkeys(name for name in wanted if name in offered))
        return dict(zip((HORIZONTAL, VERTICAL), chosen, strict=False))

    def offered(self, table: Table) -> list[str]:
        return _numeric(table)


ACROSS = replace(NumberAxis(**vars(HORIZONTAL)), applies=_is_copied)
UP = replace(NumberAxis(**vars(VERTICAL)), applies=_has_up)


def on_screen(data: Dataset, settings: Settings) -> Drawing:
    """The visitor's drawing, or a copy of the data's plane, which their first stroke makes so."""
    if settings[DATA] == DRAWN:
        challenge, is_untouched = CHALLENGES.get(settings[CHALLENGE]), settings[DRAWING] == STARTER
        return challenge.start if challenge and is_untouched else settings[DRAWING]
    if settings[DATA] == UPLOAD:
        raise LessonError(f"Draw needs data that a link may hold, and yours is private. {INSTEAD}")
    table, names = data.table, ACROSS.in_use(data, settings).values()
    columns = {name: table.X[:, labels(table).index(name)] for name in names}
    if table.classes is None:
        columns = dict([*list(columns.items())[:1], (table.target, table.y)])
    places = np.transpose(list(columns.values()))
    known = np.flatnonzero(~np.isnan(places).any(axis=-1))
    if len(columns) < 2 or not len(known) or len(table.class_names) > len(CLASSES):
        raise LessonError(f"Draw needs two columns of numbers, and four classes at most. {INSTEAD}")
    return _copy(table, list(columns), places, known[sample(len(known), MOST_COPIED)].tolist())


def _copy(table: Table, names: list[str], places: Floats, rows: list[int]) -> Drawing:
    scales = map(Scale.of_numbers, map(_fit_for_a_link, names), places.T)
    across, up = (Ruler(scale.title, scale.low, scale.high) for scale in scales)
    if table.classes is None:
        return Drawing(across, up, "", (), tuple(Point(*places[k].tolist()) for k in rows))
    own = list(map(_fit_for_a_link, table.class_names))
    spare = [name for name in (*CLASSES[len(own) :], *CLASSES) if name not in own]
    points = tuple(
        Point(x, y, int(k)) for (x, y), k in zip(places[rows].tolist(), table.y[rows], strict=True)
    )
    classes = (*own, *dict.fromkeys(spare))[: len(CLASSES)]
    return Drawing(across, up, _fit_for_a_link(table.target), classes, points)


def _fit_for_a_link(name: str) -> str:
    return name.replace("~", "-")[:LONGEST_NAME] or "?"


def act(data: Dataset, settings: Settings, id: str, notch: int) -> Changes:
    try:
        before = on_screen(data, settings)
    except LessonError:  # the data was changed while a stroke was on its way
        return {}
    after = next((sheet for sheet in FRESH if FRESH[sheet] == id), None) or _stroked(before, id)
    # Other data ends a challenge, but not this first stroke, which makes the data the drawing.
    return {} if after == before else {DATA: DRAWN, DRAWING: after, CHALLENGE: settings[CHALLENGE]}


def _stroked(drawing: Drawing, stroke: str) -> Drawing:
    """A stroke is its tool and then its places, such as "move 20 35 60.4 71.8"."""
    tool, *words = stroke.split()
    numbers = list(map(float, words))
    places = list(zip(numbers[::2], numbers[1::2], strict=True))
    if tool == "move":
        return drawing.moved(*places)
    if tool == "erase":
        return drawing.erased(places)
    if tool.isdigit() and int(tool) < max(len(drawing.classes), 1):
        return drawing.added(places, int(tool))
    return drawing
