"""What a lesson declares about itself."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from treeviz.datasets import Dataset
from treeviz.lessons.common.data import (
    DATA,
    DRAWING,
    DRAWN,
    NOISE,
    SEED,
    SIZE,
    built_in,
    installed,
    is_generated,
)
from treeviz.lessons.common.settings import Changes, Control, Option, Settings
from treeviz.player import Scene

MORE = "More settings"
STAND_IN = "moons"  # for a built-in table whose file was removed
NO_DATA = Dataset("", {"x": [0]}, {"y": [0]}, "regression")  # for a lesson that brings its own

Options = tuple[Option[Any], ...]


@dataclass(frozen=True)
class Lesson:
    title: str
    data: str  # what it opens on; "" if it takes none, and so has no data menu
    scene: Callable[[Dataset, Settings], Scene]

    # Its options, beside those that choose the data.
    shown: Options = ()
    folded: Options = ()  # under More settings
    picked: Options = ()  # set by clicks in its pictures
    above: Options = ()  # shown above the data, since they choose the lesson
    # The visitor's answers. No link holds them and no Undo takes them back, and a lesson that
    # waits for them cannot be saved as a file.
    work: Options = ()

    act: Callable[[Dataset, Settings, str, int], Changes] | None = None  # on a click, at a notch
    take_back: Callable[[Settings], Changes] | None = None  # Undo, for what was done in a link
    # Under which other settings a notch means the same.
    keeps_notch: Literal["always", "on the same data", "never"] = "always"

    @cached_property
    def options(self) -> Options:
        """All of them, in the order of their controls."""
        if not self.data:
            return *self.above, *self.shown, *self.folded, *self.picked
        declared = *self.above, DATA, SIZE, NOISE, *self.shown, *self.folded, *self.picked, DRAWING
        return declared if SEED in declared else (*declared, replace(SEED, applies=is_generated))

    def prepare(self, settings: Settings, own: Dataset | None = None) -> tuple[Dataset, Settings]:
        """The data to run on, and a value for just the options that apply to it.

        So whatever leads to the same picture has equal Settings, and can share its Scene.
        """
        values = {option: settings[option] for option in (*self.options, *self.work)}
        if not self.data:
            own = NO_DATA
        elif not own:
            name = settings[DATA] or self.data
            values[DATA] = name if name in installed() else STAND_IN
        data, given = own or built_in(Settings(values)), Settings(values)
        return data, given.only(option for option in values if option.applies(data, given))

    def lacks_points(self, settings: Settings) -> bool:
        """Whether it is to run on a blank sheet, which only the lesson that draws on one can."""
        drawing = settings[DRAWING] if settings[DATA] == DRAWN else None
        return self.data != DRAWN and drawing is not None and not drawing.points

    def controls(self, data: Dataset, settings: Settings) -> list[Control]:
        """For the data and the Settings that `prepare` gave."""
        if self.lacks_points(settings):
            settings = settings.only([*self.above, DATA])
        return [
            replace(control, fold=MORE) if option in (*self.folded, SEED) else control
            for option in self.options
            if option in settings.values and option not in self.picked
            for control in option.controls(data, settings)
        ]
