"""A lesson outside the app: in a notebook, or saved as a file."""

import html
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from treeviz import lessons
from treeviz.datasets import Dataset, available
from treeviz.lessons.settings import UPLOAD, LessonError, Settings
from treeviz.player import Scene, page

FRAME_HEIGHT = 640


@dataclass(frozen=True, repr=False)
class Shown:
    scene: Scene
    notch: int

    @classmethod
    def of(
        cls, name: str, source: Dataset | str | None, at: int | None, values: dict[str, Any]
    ) -> "Shown":
        """A lesson on a Dataset, on built-in data by name, or on its own."""
        settings = Settings.checked(**values)
        if unused := sorted(
            settings.changed().keys() - (lessons.lesson(name, settings).uses - {"data"})
        ):
            raise LessonError(f"The {name} lesson does not take {', '.join(unused)}.")
        if isinstance(source, str) and source not in available():
            raise LessonError(f"This copy of treeviz has no {source} data.")
        settings = replace(settings, data=UPLOAD if isinstance(source, Dataset) else source or "")
        settings = lessons.settle(name, settings)
        data = source if isinstance(source, Dataset) else lessons.built_in(settings)
        scene = lessons.build(name, data, settings)
        if at is not None and at not in range(len(scene.captions)):
            raise LessonError(f"at must be a whole number from 0 to {len(scene.captions) - 1}.")
        return cls(scene, scene.slider.start if at is None else int(at))

    def save(self, path: str | PathLike[str]) -> None:
        """Write one HTML file that plays the lesson with no Python and no network."""
        Path(path).write_text(page(self.scene, self.notch), encoding="utf-8")

    def __repr__(self) -> str:
        return f"<treeviz lesson {self.scene.title}: display it in a notebook, or .save(path) it>"

    def _repr_html_(self) -> str:
        # A frame each keeps several lessons' styles and keys apart from the notebook's.
        return (
            f'<iframe srcdoc="{html.escape(page(self.scene, self.notch))}" allowfullscreen '
            f'title="{self.scene.title}" style="width:100%;height:{FRAME_HEIGHT}px;border:0">'
            "</iframe>"
        )
