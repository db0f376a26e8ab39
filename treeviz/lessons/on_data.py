"""The lessons that take any data, by page. The tour is made of their pictures."""

from collections.abc import Sequence

from treeviz.lessons import boost, forest, grow, overfit, prune, read, split, worked
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Settings
from treeviz.lessons.weaknesses import DEMO, DEMONSTRATIONS

PAGES = {
    "grow": [grow.LESSON],
    "split": [split.LESSON],
    "worked": [worked.LESSON],
    "read": [read.LESSON],
    "overfit": [overfit.LESSON],
    "prune": [prune.LESSON],
    "limits": list(DEMONSTRATIONS.values()),
    "forest": [forest.LESSON],
    "boost": [boost.LESSON],
}


def chosen(page: Sequence[Lesson], settings: Settings) -> Lesson:
    """A page has one lesson, or several that DEMO chooses between."""
    return DEMONSTRATIONS[settings[DEMO]] if len(page) > 1 else page[0]
