"""Grow: a tree takes the best split on offer, one step at a time."""

from treeviz.cart import CRITERIA
from treeviz.datasets import Dataset
from treeviz.figures.diagram import diagram
from treeviz.figures.growth import Growth
from treeviz.figures.hovers import hovers
from treeviz.figures.mistakes import outline_mistakes
from treeviz.figures.plane import Plane, fits_a_plane
from treeviz.figures.working import Caption, Sheets
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.axes import ALL_FEATURES, AXES
from treeviz.lessons.common.growing import (
    CRITERION,
    DETAILS,
    MAX_DEPTH,
    MAX_LEAF_NODES,
    MIN_SAMPLES_LEAF,
    MIN_SAMPLES_SPLIT,
)
from treeviz.lessons.common.holdout import paint_of
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Settings
from treeviz.lessons.grow.captions import captions
from treeviz.lessons.grow.queue import Queue, Waiting
from treeviz.lessons.grow.story import Story, story_of
from treeviz.player import Chart, Notes, Scene, Slider, Working


def scene(data: Dataset, settings: Settings) -> Scene:
    story = story_of(data, settings)
    tree, table = story.tree, story.train
    growth = Growth.by_step(tree, paint_of(data))

    panels: dict[str, Chart | Notes] = {}
    notes = [*story.footnotes, *footnotes.on_trained(data, growth)]
    grid = '"tree" 1fr "queue" auto'
    if has_plane := fits_a_plane(table) and len(table) > 0:
        plane = Plane("The rows and the cuts", table)
        plane.shade(growth, newest=True)
        plane.points(table)
        outline_mistakes(plane, growth, table)
        panels["plane"], grid = plane.chart, '"plane tree" 1fr "queue queue" auto / 9fr 11fr'
        notes += footnotes.on_plane(plane, table)
        if plane.stacked:
            notes.append("A larger point stands for several rows.")
    panels["tree"] = diagram(
        "The tree", growth, newest=True, legend=not has_plane, detailed=settings[DETAILS]
    )
    queue, told = Queue(story, growth), captions(story, growth)
    panels["queue"] = queue.cards()

    tips, chains = hovers(growth)
    return Scene(
        guide=story.guide,
        slider=Slider("Step", [str(step) for step in range(tree.n_leaves)]),
        captions=[(caption.head, caption.text) for caption in told],
        panels=panels,
        grid=grid,
        footnotes=notes,
        tips=tips,
        chains=chains,
        working=_working(story, growth, queue.unmade, told),
    )


def _working(story: Story, growth: Growth, waiting: Waiting, told: list[Caption]) -> Working | None:
    """The arithmetic, where it is that of plain counts and means."""
    tree, table = story.tree, story.train
    if tree.weights is not None or tree.criterion not in CRITERIA or not len(table):
        return None
    sheets = Sheets(growth, weighted=True)
    sheets.add_nodes(table, waiting)
    return sheets.working('"working tree" 1fr "queue queue" auto / 5fr 3fr', told)


LESSON = Lesson(
    "Grow",
    "iris",
    scene,
    shown=(*AXES, ALL_FEATURES, CRITERION, DETAILS),
    folded=(MAX_DEPTH, MAX_LEAF_NODES, MIN_SAMPLES_SPLIT, MIN_SAMPLES_LEAF),
)
