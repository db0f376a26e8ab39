"""Limits: short demonstrations of where trees fail, each a lesson of its own."""

from dataclasses import replace

from treeviz.lessons.common.options import Choice
from treeviz.lessons.weaknesses import extrapolation, instability, linear, one_row, units

_LESSONS = {
    "instability": instability.LESSON,
    "row": one_row.LESSON,
    "xor": linear.XOR,
    "diagonal": linear.DIAGONAL,
    "units": units.LESSON,
    "extrapolation": extrapolation.LESSON,
}
_TITLES = {name: lesson.title for name, lesson in _LESSONS.items()}

DEMO = Choice("demo", "demo", "Demonstration", "instability", _TITLES, "radio")
DEMONSTRATIONS = {name: replace(lesson, above=(DEMO,)) for name, lesson in _LESSONS.items()}
