"""From a lesson to its finished Scene, with what every lesson has: a subject, words, colours."""

from collections.abc import Mapping
from dataclasses import replace

from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.svg import GLANCE, depth_within
from treeviz.figures.theme import PALETTE
from treeviz.lessons.common.axes import labels
from treeviz.lessons.common.data import NAMES
from treeviz.lessons.common.fitted import fitted
from treeviz.lessons.common.glossary import glossary, terms_in
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.options import FeatureName
from treeviz.lessons.common.settings import LessonError, Settings
from treeviz.player import Panel, Scene


def unknown_features(data: Dataset, settings: Settings) -> list[FeatureName]:
    """The options that name a feature which the data lacks."""
    known = {"", *labels(data.table)}
    return [o for o in settings.values if isinstance(o, FeatureName) and settings[o] not in known]


def build(chosen: Lesson, data: Dataset, settings: Settings) -> Scene:
    """The Scene for the data and the Settings that `Lesson.prepare` gave."""
    if unknown := unknown_features(data, settings):
        raise LessonError(f"The data has no feature “{settings[unknown[0]]}”.")
    if chosen.lacks_points(settings):
        raise LessonError("Your drawing has no points. Add some in Draw, or choose other data.")
    scene = chosen.scene(data, settings)
    titles = (panel.title for panel in scene.panels.values())
    said = " ".join([scene.guide, *titles, *scene.footnotes, *(c for _, c in scene.captions[:20])])
    words = terms_in(said)
    source = NAMES.get(data.name, data.name).removesuffix(" (regression)")
    if own := fitted(data):
        scene = replace(scene, warning=own.warning)
        scene = _of_member(scene, own.member) if own.member else scene
    else:
        source = text.name(source)
    subject = f"{source}, predicting {text.name(data.table.target)}"
    return replace(
        scene,
        title=chosen.title,
        subject=subject if chosen.data else scene.subject,
        words=words,
        glossary=glossary(words),
        palette=PALETTE,
    )


def picture(data: Dataset) -> str:
    """The top of the user's own tree, under its name."""
    tree = data.tree
    return str(tree.to_svg(max_depth=depth_within(tree, GLANCE), title=data.name)) if tree else ""


def _of_member(scene: Scene, member: str) -> Scene:
    """Every title begins with the member, so that no number passes for the whole model's."""

    def named(title: str) -> str:
        return title and f"{member} · {title}"

    def retitled(panels: Mapping[str, Panel]) -> dict[str, Panel]:
        return {area: replace(panel, title=named(panel.title)) for area, panel in panels.items()}

    asides = {}
    for name, aside in scene.asides.items():
        titles = {area: named(title) for area, title in aside.titles.items()}
        asides[name] = replace(aside, panels=retitled(aside.panels), titles=titles)
    return replace(scene, panels=retitled(scene.panels), asides=asides)
