"""The lessons: each a pure function from a Dataset and Settings to a Scene."""

from dataclasses import replace
from typing import Any

from treeviz.datasets import TITLES, Dataset
from treeviz.figures import text
from treeviz.figures.theme import PALETTE
from treeviz.lessons import grow, overfit, practice, prune, read, split, tour, worked
from treeviz.lessons.common.axes import labels
from treeviz.lessons.common.glossary import glossary, terms_in
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.options import FeatureName
from treeviz.lessons.common.settings import LessonError, Option, Settings
from treeviz.lessons.limits import DEMO, DEMONSTRATIONS
from treeviz.player import Scene

PAGES = {  # a page has one lesson, or several that DEMO chooses between
    "tour": [tour.LESSON],
    "grow": [grow.LESSON],
    "split": [split.LESSON],
    "worked": [worked.LESSON],
    "read": [read.LESSON],
    "overfit": [overfit.LESSON],
    "prune": [prune.LESSON],
    "limits": list(DEMONSTRATIONS.values()),
    "practice": [practice.LESSON],
}
LESSONS = [each for page in PAGES.values() for each in page]
OPTIONS: dict[str, Option[Any]] = {}  # by name, as the first lesson to take it declares it
for _option in (option for each in LESSONS for option in each.options):
    OPTIONS.setdefault(_option.name, _option)
WORK = {option.key: option for each in LESSONS for option in each.work}


def lesson(page: str, settings: Settings) -> Lesson:
    if page not in PAGES:
        raise LessonError(f"There is no lesson “{page}”. Choose from {', '.join(PAGES)}.")
    return DEMONSTRATIONS[settings[DEMO]] if page == "limits" else PAGES[page][0]


def unknown_features(data: Dataset, settings: Settings) -> list[FeatureName]:
    """The options that name a feature which the data lacks."""
    known = {"", *labels(data.table)}
    return [o for o in settings.values if isinstance(o, FeatureName) and settings[o] not in known]


def build(chosen: Lesson, data: Dataset, settings: Settings) -> Scene:
    """The Scene for the data and the Settings that `Lesson.prepare` gave."""
    for option in unknown_features(data, settings):
        raise LessonError(f"The data has no feature “{settings[option]}”.")
    scene = chosen.scene(data, settings)
    titles = (panel.title for panel in scene.panels.values())
    said = " ".join([scene.guide, *titles, *scene.footnotes, *(c for _, c in scene.captions[:20])])
    words = terms_in(said)
    source = TITLES.get(data.name, data.name).removesuffix(" (regression)")
    subject = f"{text.name(source)}, predicting {text.name(data.table.target)}"
    return replace(
        scene,
        title=chosen.title,
        subject=subject if chosen.data else scene.subject,
        words=words,
        glossary=glossary(words),
        palette=PALETTE,
    )
