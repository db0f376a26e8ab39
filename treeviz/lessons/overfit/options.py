"""Overfit's own options, and when the shared ones apply to it."""

from dataclasses import replace

from treeviz.datasets import Dataset
from treeviz.lessons.common import axes, growing
from treeviz.lessons.common.data import has_classes
from treeviz.lessons.common.growing import (
    CRITERION,
    MAX_DEPTH,
    MAX_LEAF_NODES,
    MIN_SAMPLES_LEAF,
    MIN_SAMPLES_SPLIT,
)
from treeviz.lessons.common.lesson import Options
from treeviz.lessons.common.options import Choice, Number, Switch
from treeviz.lessons.common.settings import Control, Settings

MOST_PICTURES = 3


class Outcomes(Switch):
    def controls(self, data: Dataset, settings: Settings) -> list[Control]:
        label = self.label if has_classes(data, settings) else "Predicted against actual"
        return [Control(self.name, label, "switch", settings[self])]


def is_by_depth(data: Dataset, settings: Settings) -> bool:
    return settings[SLIDER] == MAX_DEPTH.name


def is_on_two(data: Dataset, settings: Settings) -> bool:
    """Whether the tree is grown on two features that were chosen from more."""
    return settings[PLANE] and axes.has_many(data, settings)


def pictures(data: Dataset, settings: Settings, has_plane: bool) -> list[str]:
    """Those that there is room for."""
    wanted = {
        "curves": True,
        "wins": settings[SPREAD] and is_by_depth(data, settings),
        "outcomes": settings[OUTCOMES],
        "plane": has_plane,
        "tree": True,
    }
    return [name for name in wanted if wanted[name]][:MOST_PICTURES]


def _has_diagram(data: Dataset, settings: Settings) -> bool:
    return "tree" in pictures(data, settings, settings[PLANE] or not axes.has_many(data, settings))


def _unless_on_the_slider(limit: Number[int]) -> Number[int]:
    return replace(limit, applies=lambda data, settings: settings[SLIDER] != limit.name)


LIMITS = MAX_DEPTH, MAX_LEAF_NODES, MIN_SAMPLES_SPLIT, MIN_SAMPLES_LEAF
SLIDER = Choice(
    "slider", "slider", "The slider sets", MAX_DEPTH.name, {o.name: o.label for o in LIMITS}
)
PLANE = Switch("plane", "plane", "Two features only", False, applies=axes.has_many)
AXES = tuple(replace(axis, applies=is_on_two) for axis in axes.AXES)
OUTCOMES = Outcomes("outcomes", "matrix", "Confusion matrix", False)
SPREAD = Switch("spread", "spread", "Many reshuffles", False, applies=is_by_depth)
DETAILS = replace(growing.DETAILS, applies=_has_diagram)
GROWING: Options = CRITERION, *map(_unless_on_the_slider, (MIN_SAMPLES_SPLIT, MIN_SAMPLES_LEAF))
