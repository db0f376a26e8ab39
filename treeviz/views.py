"""A Scene as a host hands it to the player."""

from dataclasses import dataclass
from zlib import crc32

from treeviz import lessons
from treeviz.datasets import Dataset
from treeviz.figures.theme import PALETTE
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.memory import remember
from treeviz.lessons.common.settings import LessonError, Settings
from treeviz.player import Notes, Scene, Slider, note


@dataclass(frozen=True)
class View:
    """What the player needs. It holds no notch or zoom: those are the player's own."""

    scene: str  # as JSON
    token: int  # tells Scenes apart
    series: str  # in Scenes of one series, a notch means the same; "" for a refusal
    undoable: bool = False
    private: bool = False  # whether the Scene holds rows of the user's table
    answered: bool = False  # whether it waits for answers, and so has no Undo and no Download


def built(data: Dataset, page: str, settings: Settings) -> View:
    lesson = lessons.lesson(page, settings)
    try:
        made = lessons.build(lesson, data, settings)
    except LessonError as error:
        return refusal(lesson, str(error))
    scene, scope = made.to_json(), ""
    if lesson.keeps_notch == "on the same data":
        scope = data.name
    elif lesson.keeps_notch == "never":  # but for another picture of the same steps
        scope = str(crc32(repr((made.slider, made.captions)).encode()))
    return View(scene, crc32(scene.encode()), f"{lesson.title} {made.slider.label} {scope}")


shared = remember(16)(built)  # by all who have the same Dataset


def refusal(lesson: Lesson, reason: str) -> View:
    panels = {"why": Notes("There is no picture", [note("", reason, color="accent")])}
    scene = Scene("", Slider("", [""]), [("", "")], panels, '"why"', lesson.title, palette=PALETTE)
    return View(json := scene.to_json(), crc32(json.encode()), "")
