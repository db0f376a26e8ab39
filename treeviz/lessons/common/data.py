"""The options that choose the data."""

import re
from dataclasses import replace
from functools import cache, lru_cache

from treeviz.datasets import GENERATED, TITLES, Dataset, available, load
from treeviz.datasets.drawing import STARTER, Drawing
from treeviz.lessons.common.drawing import DrawingOption
from treeviz.lessons.common.options import Choice, Number
from treeviz.lessons.common.settings import Control, Settings

UPLOAD = "upload"  # the DATA of a user's own table
DRAWN = "drawing"  # the DATA of what they drew
NAMES = {**TITLES, DRAWN: "Your drawing"}


def is_generated(data: Dataset, settings: Settings) -> bool:
    return settings[DATA] in GENERATED


def has_classes(data: Dataset, settings: Settings) -> bool:
    return data.table.classes is not None


class Noise(Number[float | None]):
    """Until it is set, each generated table has a noise of its own."""

    def controls(self, data: Dataset, settings: Settings) -> list[Control]:
        (control,) = super().controls(data, settings)
        usual = GENERATED[settings[DATA]]
        return [replace(control, value=usual) if control.value is None else control]


class DataChoice(Choice):
    """A site may have more tables than these, so it is the Visit that refuses an unknown name."""

    def parse(self, text: str) -> str:
        name = text.strip().lower()
        return name if re.fullmatch(r"[\w-]{1,40}", name) else super().parse(text)


DATA = DataChoice(
    "data", "data", "Data", "", {"": "Each lesson's own", **NAMES, UPLOAD: "Your table"}
)
SIZE = Number("size", "size", "Rows", 300, 10, 5000, 50, narrow=True, applies=is_generated)
NOISE = Noise(
    "noise", "noise", "Noise", None, 0.0, 0.5, 0.05, narrow=True, applies=is_generated,
    help="The share of labels that are flipped; for the sine, how far the points scatter.",
)  # fmt: skip
SEED = Number(
    "seed", "seed", "Shuffle seed", 0, 0, 999_999,
    help="Decides the generated rows, the test rows, the folds and the samples.",
)  # fmt: skip
DRAWING = DrawingOption(
    "drawing", "drawing", "Drawing", None, help="A drawing, as it stands in a link from Draw.",
    applies=lambda data, settings: settings[DATA] == DRAWN,
)  # fmt: skip


def built_in(settings: Settings) -> Dataset:
    """The built-in data that the Settings name, as one object for all who ask."""
    if settings[DATA] in GENERATED:
        return _generated(settings[DATA], settings[SIZE], settings[NOISE], settings[SEED])
    if settings[DATA] == DRAWN:
        return _drawn(settings[DRAWING] or STARTER)
    return _stored(settings[DATA])


_stored = cache(load)


@cache  # every run asks several times, and a busy server is slow to look at the disk
def installed() -> list[str]:
    return [*available(), DRAWN]


@lru_cache(16)
def _drawn(drawing: Drawing) -> Dataset:
    return drawing.dataset(DRAWN)


@lru_cache(16)
def _generated(name: str, size: int, noise: float | None, seed: int) -> Dataset:
    return load(name, size=size, noise=noise, seed=seed)
