"""Split: why the tree chose this cut, and whether a student can do better."""

from collections.abc import Iterator, Sequence

from treeviz.analysis.sides import Division, NodeRows
from treeviz.datasets import Dataset
from treeviz.figures import scan, text
from treeviz.figures.diagram import diagram
from treeviz.figures.growth import Growth
from treeviz.figures.hovers import hovers
from treeviz.figures.theme import Paint
from treeviz.figures.working import Caption, Sheets
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.axes import ALL_FEATURES, AXES
from treeviz.lessons.common.growing import CRITERION, MIN_SAMPLES_LEAF
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Settings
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
from treeviz.player import Action, Chart, Notes, Scene, Slider


def scene(data: Dataset, settings: Settings) -> Scene:
    now = board(data, settings)
    tree, paint, here = now.tree, Paint.of(now.table), now.table.take(now.rows)
    growth = Growth.still(tree, paint, hold=max(len(now.offers), 1))
    rows = NodeRows(here, tree.criterion, paint.group(here.y), len(paint.names))
    divisions = [rows.divide(split) for _, split in now.offers]
    gains = [(now.offers[k][0], now.gain(k, d)) for k, d in enumerate(divisions)]

    plane, points = pictures.plane(now, growth, divisions)
    panels: dict[str, Chart | Notes] = {
        "plane": plane.chart,
        "sides": pictures.sides(tree, paint, rows.whole, divisions),
        "tree": diagram("Your tree" if now.own or now.hidden else "The algorithm's tree", growth),
        "gains": scan.gains(tree, now.node, now.scans, now.feature, gains, now.hidden),
    }
    if tree.classes is not None:
        panels["measures"] = pictures.measures(tree, rows.whole, divisions)
    if now.own:
        panels["contest"] = contest(now, settings[FINISH])
    corner = "measures" if "measures" in panels else "gains"
    below = '"contest contest contest" auto' if now.own else ""

    label, guide = "Threshold", "Drag the threshold"
    if tree.features[now.feature].levels:
        label, guide = "Categories", "Try the groups of categories"
    values = [text.shorten(text.question(split, tree.features)[1], 22) for _, split in now.offers]
    tips, chains = hovers(growth)
    captions = [caption(now, k, each) for k, each in enumerate(divisions)]
    captions = captions or [Caption(*no_cut(now), {"": "node"})]
    beside = '"working sides" 1fr "working tree" 1fr' + (' "contest contest" auto' if below else "")
    return Scene(
        guide=f"{guide} to lower the impurity ({text.CRITERIA[tree.criterion]}).",
        slider=Slider(label, values or ["none"], now.start),
        captions=[(each.head, each.text) for each in captions],
        panels=panels,
        grid=f'"plane sides tree" 10fr "gains gains {corner}" 7fr {below} / 11fr 9fr 11fr',
        footnotes=[
            *footnotes.on_features(data, now.table),
            *footnotes.on_tree(growth),
            *footnotes.on_plane(plane, points),
            *_footnotes(settings, now),
        ],
        tips=tips,
        chains=chains,
        focus=[growth.id(now.node)] * growth.hold,
        picks="Cut to see the winner." if now.hidden else "Click a node or a feature to go there.",
        actions=list(_actions(settings, now)),
        working=_sheets(now, growth, rows, divisions).working(f"{beside} / 5fr 3fr", captions),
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
    shown=(*AXES, ALL_FEATURES, FEATURE, CATEGORIES, CRITERION, GUESS),
    folded=(MIN_SAMPLES_LEAF,),
    picked=(NODE, CUTS, FINISH),
    act=act,
    take_back=take_back,
    keeps_notch="never",
)
