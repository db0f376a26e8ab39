"""What is on the screen: the sheet with its pen, the tree, and the challenge if there is one."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from treeviz.analysis.scores import depth_scores
from treeviz.cart import fit
from treeviz.datasets import Dataset
from treeviz.datasets.drawing import BLANK, BLANK_CURVE, MOST_POINTS, Drawing
from treeviz.figures import text
from treeviz.figures.canvas import Canvas
from treeviz.figures.diagram import diagram
from treeviz.figures.growth import Growth
from treeviz.figures.hovers import hovers
from treeviz.figures.metric import Metric
from treeviz.figures.mistakes import outline_mistakes
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.data import DATA, DRAWN
from treeviz.lessons.common.growing import CRITERION, MIN_SAMPLES_LEAF, limits_for
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Option, Settings
from treeviz.lessons.draw.challenges import CHALLENGE, CHALLENGES, Challenge, Verdict
from treeviz.lessons.draw.copying import ACROSS, UP
from treeviz.lessons.draw.sheet import act, on_screen
from treeviz.player import Action, Notes, Panel, Scene, Slider, note

CURVE_DEPTH = 3  # a whole tree has a step for each point


def scene(data: Dataset, settings: Settings) -> Scene:
    drawing = on_screen(data, settings)
    table, canvas = drawing.table, Canvas(drawing)
    tree = fit(table, limits_for(table, settings)) if drawing.points else None
    challenge = CHALLENGES.get(settings[CHALLENGE])
    verdict = challenge and challenge.verdict(drawing, tree)

    panels: dict[str, Panel] = {"plane": canvas.chart}
    notes = list(_footnotes(data, settings, drawing))
    if tree:
        growth = Growth.by_depth(tree, canvas.paint, max(tree.depth, 1))
        canvas.shade(growth)
        if verdict and verdict.better:
            canvas.dashed(Growth.still(verdict.better, canvas.paint))
        canvas.grips()
        outline_mistakes(canvas, growth, table)
        panels["tree"] = diagram("The tree", growth)
        captions = list(_captions(drawing, growth))
        notes += footnotes.on_tree(growth)
        tips, chains = hovers(growth)
    else:
        panels["tree"] = Notes("The tree", [note("", "It grows here, from your first point.")])
        captions = [("No points yet.", "Click or tap the sheet to add one.")] * 2
        tips, chains = {}, {}
    if challenge and verdict:  # first, where a phone stacks them
        panels = {"challenge": _challenge(challenge, verdict), **panels}
    if verdict and verdict.solved:
        captions = [(f"Solved! {head}", told) for head, told in captions]

    return Scene(
        guide="The slider limits the depth.",
        picks="Click or drag to add points. Drag a point to move it.",
        slider=_slider(len(captions) - 1, drawing, challenge),
        captions=captions,
        panels=panels,
        grid=f'"plane {"challenge" if challenge else "tree"}" 8.5em "plane tree" 1fr / 1fr 1fr',
        footnotes=notes,
        tips=tips,
        chains=chains,
        pen=canvas.pen("plane"),
        actions=list(_actions(drawing, challenge)),
    )


def _slider(deepest: int, drawing: Drawing, challenge: Challenge | None) -> Slider:
    usual = deepest if drawing.classes else CURVE_DEPTH
    start = challenge.depth if challenge and challenge.depth else usual
    return Slider("max_depth", [str(depth) for depth in range(deepest + 1)], min(start, deepest))


def _captions(drawing: Drawing, growth: Growth) -> Iterator[tuple[str, str]]:
    """Each is short, so that the sheet keeps its size under the pen."""
    tree, points = growth.tree, len(drawing.points)
    for depth, score in enumerate(depth_scores(tree, drawing.table, growth.stages - 1)):
        leaves = growth.leaves[depth]
        of = f"{depth} of " if depth < tree.depth else ""
        head = f"Depth {of}{tree.depth}, {text.count(leaves, 'leaf', 'leaves')}."
        if drawing.classes:
            right = round(score * points)
            told = f"It gets {right} of {text.count(points, 'point')} right"
            told += "; the rest are outlined." if depth and right < points else "."
        else:
            told = f"Each step is the mean of its points; R² is {Metric(True).show(score)}."
        if leaves > 1:
            told += f" The root asks {text.shorten(text.asked(tree.split(0), tree.features), 50)}."
        yield head, told


def _challenge(challenge: Challenge, verdict: Verdict) -> Notes:
    result, color = ("Solved!", "flag") if verdict.solved else ("Not yet.", "edge")
    lines = (
        note(challenge.task, color="accent"),
        note(result, verdict.why, color=color, bar=int(verdict.solved)),
    )
    return Notes(f"Challenge: {challenge.title.lower()}", list(lines))


def _actions(drawing: Drawing, challenge: Challenge | None) -> Iterator[Action]:
    if challenge:
        yield Action("again", "Start again", drawing != challenge.start)
    elif drawing.classes:
        yield Action("curve", "Draw a curve", True)
        yield Action("blank", "Clear", drawing != BLANK)
    else:
        yield Action("blank", "Draw classes", True)
        yield Action("curve", "Clear", drawing != BLANK_CURVE)


def _footnotes(data: Dataset, settings: Settings, drawing: Drawing) -> Iterator[str]:
    points, rows = len(drawing.points), len(data.table)
    if points == MOST_POINTS:
        yield f"The sheet is full: a link holds {MOST_POINTS} points. Erase some to add others."
    elif settings[DATA] == DRAWN:
        yield f"The link holds it, up to {MOST_POINTS} points, and other lessons can use it."
    else:
        part = f"{points} of its {rows:,} rows" if points < rows else "its rows"
        yield f"These are {part}. Your first change makes them your drawing."


def _outside_challenges(option: Option[Any]) -> Option[Any]:
    """A challenge is against the usual tree, so that the points alone decide it."""

    def applies(data: Dataset, settings: Settings) -> bool:
        return settings[CHALLENGE] not in CHALLENGES and option.applies(data, settings)

    return replace(option, applies=applies)


LESSON = Lesson(
    "Draw",
    DRAWN,
    scene,
    shown=(ACROSS, UP, CHALLENGE),
    folded=(_outside_challenges(CRITERION), _outside_challenges(MIN_SAMPLES_LEAF)),
    act=act,
)
