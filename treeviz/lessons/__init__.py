"""The lessons: each a pure function from a Dataset and Settings to a Scene."""

from dataclasses import replace
from functools import lru_cache

from treeviz.datasets import GENERATED, Dataset, available, load
from treeviz.figures.theme import PALETTE
from treeviz.lessons import grow, overfit, prune, read, split
from treeviz.lessons.glossary import terms_in
from treeviz.lessons.limits import DEMONSTRATIONS
from treeviz.lessons.settings import OPTIONS, UPLOAD, LessonError, Settings
from treeviz.lessons.study import PLANE, Lesson, labels
from treeviz.player import Scene

LESSONS = {
    "grow": grow.LESSON,
    "split": split.LESSON,
    "read": read.LESSON,
    "overfit": overfit.LESSON,
    "prune": prune.LESSON,
    "limits": DEMONSTRATIONS["instability"],
}
STAND_IN = "moons"  # for a built-in table whose file was removed


def lesson(name: str, settings: Settings) -> Lesson:
    if name not in LESSONS:
        raise LessonError(f"There is no lesson “{name}”. Choose from {', '.join(LESSONS)}.")
    return DEMONSTRATIONS[settings.demo] if name == "limits" else LESSONS[name]


def settle(name: str, settings: Settings) -> Settings:
    """Only what a lesson uses, with its own defaults filled in: equal results make equal Scenes."""
    chosen = lesson(name, settings)
    settings = settings.without(OPTIONS.keys() - chosen.uses)
    data = settings.data or chosen.data
    if data != UPLOAD and data not in available():
        data = STAND_IN
    if data not in GENERATED:
        settings = settings.without(["size", "noise"])
    depth = chosen.depth if settings.max_depth is None else settings.max_depth
    return replace(settings, data=data, max_depth=depth)


def built_in(settings: Settings) -> Dataset:
    """The built-in data that settled Settings name, as one object for all who ask."""
    if settings.data in GENERATED:
        return _generated(settings.data, settings.size, settings.noise, settings.seed)
    return _stored(settings.data)


_stored = lru_cache(None)(load)


@lru_cache(16)
def _generated(name: str, size: int, noise: float | None, seed: int) -> Dataset:
    return load(name, size=size, noise=noise, seed=seed)


def own_features() -> set[str]:
    """The features of the data that lessons open on."""
    names = {each.data for each in (*LESSONS.values(), *DEMONSTRATIONS.values())} & {*available()}
    return {label for name in names for label in labels(built_in(Settings(data=name)).table)}


def unknown_features(data: Dataset, settings: Settings) -> dict[str, str]:
    """The settings that name a feature which the data lacks."""
    named = {name: getattr(settings, name) for name in (*PLANE, "feature")}
    known = {"", *labels(data.table)}
    return {name: value for name, value in named.items() if value not in known}


def build(name: str, data: Dataset, settings: Settings) -> Scene:
    settings = settle(name, settings)
    for value in unknown_features(data, settings).values():
        raise LessonError(f"The data has no feature “{value}”.")
    chosen = lesson(name, settings)
    scene = chosen.scene(data, settings)
    titles = (panel.title for panel in scene.panels.values())
    said = " ".join([scene.guide, *titles, *scene.footnotes, *(c for _, c in scene.captions[:20])])
    return replace(scene, title=chosen.title, words=terms_in(said), palette=PALETTE)
