"""The drawing that is on the screen, and what a stroke of the pen or a button does to it."""

from treeviz.datasets import Dataset
from treeviz.datasets.drawing import BLANK, BLANK_CURVE, STARTER, Drawing
from treeviz.lessons.common.data import DATA, DRAWING, DRAWN, UPLOAD
from treeviz.lessons.common.settings import Changes, LessonError, Settings
from treeviz.lessons.draw.challenges import CHALLENGE, CHALLENGES
from treeviz.lessons.draw.copying import copy_of

INSTEAD = "Choose “Your drawing” in the Data menu, or a table such as Iris."
# The drawing that each button sets, by its id. With none, a challenge shows its own.
BUTTONS = {"blank": BLANK, "curve": BLANK_CURVE, "again": None}


def on_screen(data: Dataset, settings: Settings) -> Drawing:
    """The visitor's drawing, or a copy of the data's plane, which their first stroke makes so."""
    if settings[DATA] == DRAWN:
        challenge = CHALLENGES.get(settings[CHALLENGE])
        return settings[DRAWING] or (challenge.start if challenge else STARTER)
    if settings[DATA] == UPLOAD:
        raise LessonError(f"Draw needs data that a link may hold, and yours is private. {INSTEAD}")
    if copy := copy_of(data, settings):
        return copy
    raise LessonError(f"Draw needs two columns of numbers, and four classes at most. {INSTEAD}")


def act(data: Dataset, settings: Settings, id: str, notch: int) -> Changes:
    try:
        before = on_screen(data, settings)
    except LessonError:  # the data was changed while a stroke was on its way
        return {}
    after = BUTTONS[id] if id in BUTTONS else _stroked(before, id)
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
