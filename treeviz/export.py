"""A lesson outside the app: in a notebook, or saved as a file."""

import base64
import html
from dataclasses import dataclass
from os import PathLike
from typing import Any

from treeviz import lessons
from treeviz.datasets import Dataset, available
from treeviz.files import save_html
from treeviz.lessons import given
from treeviz.lessons.common.building import picture
from treeviz.lessons.common.data import DATA, DRAWING, DRAWN, UPLOAD
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.options import Number
from treeviz.lessons.common.settings import LessonError, Settings
from treeviz.player import Scene, page

FRAME_HEIGHT = 640
UNTRUSTED = "To see the interactive lesson, trust this notebook in Jupyter, or run the cell again."


@dataclass(frozen=True, repr=False)
class Standalone:
    scene: Scene
    notch: int
    with_tree: Dataset | None = None  # the data, if it brings the user's own tree

    @classmethod
    def of(
        cls, name: str, source: Dataset | str | None, at: int | None, values: dict[str, Any]
    ) -> "Standalone":
        """A lesson on a Dataset, on built-in data by name, or on its own."""
        settings = _parsed(values)
        lesson = lessons.lesson(name, settings)
        _check(name, lesson, source, settings)
        own = source if isinstance(source, Dataset) else None
        if own:
            source = UPLOAD
        elif not source:  # "" leaves the choice to the lesson
            source = DRAWN if DRAWING in settings.values else ""
        settings = Settings({**settings.values, DATA: source})
        return cls.opened(lessons.build(lesson, *lesson.prepare(settings, own)), at, own)

    @classmethod
    def opened(cls, scene: Scene, at: int | None, data: Dataset | None) -> "Standalone":
        if at is not None and at not in range(len(scene.captions)):
            raise LessonError(f"at must be a whole number from 0 to {len(scene.captions) - 1}.")
        notch = scene.slider.start if at is None else int(at)
        return cls(scene, notch, data if data and data.tree else None)

    def save(self, path: str | PathLike[str]) -> None:
        """Write one HTML file that plays the lesson with no Python and no network."""
        save_html(path, page(self.scene, self.notch))

    def __repr__(self) -> str:
        return f"<treeviz lesson {self.scene.title}: display it in a notebook, or .save(path) it>"

    def _repr_html_(self) -> str:
        # In a frame of its own, a lesson's styles and keys stay apart from the notebook's.
        source = html.escape(page(self.scene, self.notch)).encode("ascii", "xmlcharrefreplace")
        return (
            f'<iframe srcdoc="{source.decode()}" allowfullscreen title="{self.scene.title}" '
            f'style="width:100%;height:{FRAME_HEIGHT}px;border:0;transition:color 1ms"></iframe>'
            f'<div class="treeviz-still">{self._still()}</div>'
            "<style>iframe[srcdoc] + .treeviz-still {display: none}</style>"
        )

    def _still(self) -> str:
        """What is left where the frame is stripped, as it is from an untrusted notebook."""
        scene, image = self.scene, ""
        if self.with_tree:  # as an image, since an <svg> would be stripped too
            packed = base64.b64encode(picture(self.with_tree).encode()).decode()
            image = f'<img alt="A decision tree" src="data:image/svg+xml;base64,{packed}">'
        return f"{image}<p>{html.escape(f'{scene.warning} {UNTRUSTED}'.strip())}</p>"


def _check(name: str, lesson: Lesson, source: Dataset | str | None, settings: Settings) -> None:
    """Refuse a lesson, a setting or data that does not go with the others."""
    if lesson.work:
        raise LessonError(
            f"{lesson.title} needs Python to check its answers, so it cannot be saved or "
            f"shown outside the app. Run treeviz, and open /{name}."
        )
    if isinstance(source, Dataset):
        given.check(name, source, settings)
    taken = {option for each in lessons.PAGES[name] for option in each.options} - {DATA}
    if unused := [o.name for o in Settings().changed(settings.values).without(taken).values]:
        raise LessonError(f"The {name} lesson does not take {', '.join(sorted(unused))}.")
    if source and not lesson.data:
        raise LessonError(f"The {name} lesson brings its own data, and takes no other.")
    if isinstance(source, str) and source not in available():
        raise LessonError(f"This copy of treeviz has no {source} data.")


def _parsed(values: dict[str, Any]) -> Settings:
    """Settings from Python values or their spellings. None is "no limit", or else the default."""
    parsed = {}
    for name, value in values.items():
        if not (option := lessons.OPTIONS.get(name)):
            raise LessonError(f"There is no setting “{name}”.")
        if value is None and not (isinstance(option, Number) and option.blank):
            continue
        try:
            parsed[option] = option.parse(str(value))
        except LessonError as error:
            raise LessonError(f"{name} {error}.") from None
    return Settings(parsed)
