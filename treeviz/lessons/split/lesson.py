"""Split: why the tree chose this cut, and whether a student can do better."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from treeviz.analysis.sides import Division, NodeRows
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.diagram import diagram
from treeviz.figures.growth import Growth
from treeviz.figures.hovers import hovers
from treeviz.figures.theme import Paint
from treeviz.figures.working import Caption, Sheets
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.axes import ALL_FEATURES, AXES
from treeviz.lessons.common.growing import CRITERION, MIN_SAMPLES_LEAF
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.options import Choice
from treeviz.lessons.common.settings import Control, Settings
from treeviz.lessons.split import pictures
from treeviz.lessons.split.board import (
    CATEGORIES,
    CUTS,
    FEATURE,
    FINISH,
    GUESS,
    MOST_LEAVES,
    NODE,
    Board,
    act,
    board,
    next_leaf,
    take_back,
)
from treeviz.lessons.split.captions import BEST, caption, no_cut, sheet_of
from treeviz.lessons.split.contest import contest
from treeviz.lessons.split.cuts import MOST_CUTS, hand_split
from treeviz.player import Action, Aside, Chart, Notes, Scene, Slider

TITLES = {
    "gains": "Every candidate's gain",
    "sides": "The two sides",
    "measures": "The impurity curve",
}
TABS = {"gains": "Gains", "sides": "Sides", "measures": "Impurity"}  # in a saved file
TOP_LEVELS = 3  # of questions, whose labels fit in half of the page's height


class Detail(Choice):
    """The third picture. A regression has no impurity curve, and gets the first in its place."""

    def offered(self, data: Dataset) -> list[str]:
        return [each for each in TITLES if each != "measures" or data.task == "classes"]

    def of(self, data: Dataset, settings: Settings) -> str:
        return settings[self] if settings[self] in self.offered(data) else self.default

    def controls(self, data: Dataset, settings: Settings) -> list[Control]:
        choices = {each: TITLES[each] for each in self.offered(data)}
        return [Control(self.name, self.label, "radio", self.of(data, settings), choices)]


DETAIL = Detail("detail", "detail", "Under the rows", "gains", TITLES)


def scene(data: Dataset, settings: Settings) -> Scene:
    now, detail = board(data, settings), DETAIL.of(data, settings)
    tree, paint, here = now.tree, Paint.of(now.table), now.table.take(now.rows)
    growth = Growth.still(tree, paint, hold=max(len(now.offers), 1))
    rows = NodeRows(here, tree.criterion, paint.group(here.y), len(paint.names))
    divisions = [rows.divide(split) for _, split in now.offers]

    plane, points = pictures.plane(now, growth, divisions)
    panels: dict[str, Chart | Notes] = {
        "plane": plane.chart,
        detail: pictures.BY_DETAIL[detail](now, rows.whole, divisions),
        "tree": _tree(now, growth, detail),
    }
    if now.own:
        panels["contest"] = contest(now, settings[FINISH])
    grid, working_grid = _grids(now, detail)
    asides = {}
    for each in DETAIL.offered(data):
        own = {} if each == detail else {each: pictures.BY_DETAIL[each](now, rows.whole, divisions)}
        asides[each] = Aside(TABS[each], _grids(now, each)[0], own)

    label, guide = "Threshold", "Drag the threshold"
    if tree.features[now.feature].levels:
        label, guide = "Categories", "Try the groups of categories"
    conditions = (text.question(split, tree.features)[1] for _, split in now.offers)
    picks = f"Click a node{' or a feature' if detail == 'gains' else ''} to go there."
    captions = [caption(now, k, each) for k, each in enumerate(divisions)]
    captions = captions or [Caption(*no_cut(now), {"": "node"})]
    tips, chains = hovers(growth)
    return Scene(
        guide=f"{guide} to lower the impurity ({text.CRITERIA[tree.criterion]}).",
        slider=Slider(label, text.short_names(conditions, 22) or ["none"], now.start),
        captions=[(each.head, each.text) for each in captions],
        panels=panels,
        grid=grid,
        footnotes=[
            *footnotes.on_features(data, now.table),
            *footnotes.on_tree(growth),
            *footnotes.on_plane(plane, points),
            *_footnotes(settings, now),
        ],
        tips=tips,
        chains=chains,
        focus=[growth.id(now.node)] * growth.hold,
        picks="Cut to see the winner." if now.hidden else picks,
        actions=list(_actions(settings, now)),
        working=_sheets(now, growth, rows, divisions).working(working_grid, captions),
        asides=asides,
        aside=detail,
    )


def _gains_are_wide(now: Board, detail: str) -> bool:
    """Whether they take the page's width, which leaves the tree half of its height."""
    return detail == "gains" and len(now.scans) > 2


def _tree(now: Board, growth: Growth, detail: str) -> Chart:
    """With half the height, it has only its top levels and those down to the node's children."""
    title = "Your tree" if now.own or now.hidden else "The algorithm's tree"
    if now.own or not _gains_are_wide(now, detail):  # a student's own cuts are never hidden
        return diagram(title, growth)
    deepest = max(TOP_LEVELS, int(now.tree.node_depth[now.node]) + 1)
    return diagram(title, replace(growth, deepest=deepest), one_line=True)


def _grids(now: Board, detail: str) -> tuple[str, str]:
    """The usual grid, and the one for open arithmetic."""
    below = '"contest contest" auto' if now.own else ""
    corner = "gains" if _gains_are_wide(now, detail) else "tree"
    beside = "plane" if detail == "gains" else detail
    return (
        f'"plane tree" 5fr "{detail} {corner}" 4fr {below} / 1fr 1fr',
        f'"working {beside}" 1fr "working tree" 1fr {below} / 5fr 3fr',
    )


def _sheets(now: Board, growth: Growth, rows: NodeRows, divisions: Sequence[Division]) -> Sheets:
    sheets = Sheets(growth)
    sheets.add_nodes(now.table)
    sheets.add_impurity("node", "this node", rows.whole)
    for notch, ((_, split), division) in enumerate(zip(now.offers, divisions, strict=True)):
        sheets.add_gain(sheet_of(notch), split, division, now.gain(notch, division))
    if now.winner and not now.hidden:
        split, gain = now.winner
        sheets.add_gain(BEST, split, rows.divide(split), gain)
    return sheets


def _actions(settings: Settings, now: Board) -> Iterator[Action]:
    if settings[GUESS] and not now.hidden:
        yield Action("next", "Next node", bool(next_leaf(now.tree)) and not settings[FINISH])
    else:
        yield Action("cut", "Cut here", bool(now.offers) and len(now.own) < MOST_CUTS)
    yield Action("finish", "Let the algorithm finish", bool(now.own) and not settings[FINISH])


def _footnotes(settings: Settings, now: Board) -> Iterator[str]:
    offered, total = sum(i is not None for i, _ in now.offers), len(now.scans[now.feature])
    if offered < total:
        yield f"The slider stops at {offered} of {total:,} candidates, the best among them."
    if now.tree.n_leaves == MOST_LEAVES:
        yield f"This lesson stops at {MOST_LEAVES} leaves."
    if len(now.own) == MOST_CUTS:
        yield f"A tree takes at most {MOST_CUTS} cuts by hand."
    if len(now.own) < len(settings[CUTS]):
        yield "Some of the cuts do not fit these rows, features and limits, and were left out."
    chosen = settings[CATEGORIES]
    if chosen and not hand_split(now.table, now.rows, now.limits, now.feature, chosen):
        yield "The categories that you chose leave too few rows on one side."


LESSON = Lesson(
    "Split",
    "iris",
    scene,
    shown=(*AXES, ALL_FEATURES, FEATURE, CATEGORIES, DETAIL, CRITERION, GUESS),
    folded=(MIN_SAMPLES_LEAF,),
    picked=(NODE, CUTS, FINISH),
    act=act,
    take_back=take_back,
    keeps_notch="never",
)
