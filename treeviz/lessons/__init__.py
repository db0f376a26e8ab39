"""The lessons: each a pure function from a Dataset and Settings to a Scene."""

from typing import Any

from treeviz.lessons import draw, on_data, practice, tour
from treeviz.lessons.common.building import build, unknown_features
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import LessonError, Option, Settings

__all__ = ["LESSONS", "OPTIONS", "PAGES", "WORK", "build", "lesson", "unknown_features"]

PAGES = {
    "tour": [tour.LESSON],
    **on_data.PAGES,
    "draw": [draw.LESSON],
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
    return on_data.chosen(PAGES[page], settings)
