"""Things to try on the sheet. Each is judged from the drawing, so a link is its proof."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from treeviz.analysis.by_eye import is_parted_by_a_line, perfect_at_depth_two
from treeviz.analysis.scores import depth_scores
from treeviz.cart import Tree, fit
from treeviz.cart.limits import Limits
from treeviz.datasets import Dataset
from treeviz.datasets.drawing import BLANK, STARTER, Drawing
from treeviz.figures import text
from treeviz.lessons.common.data import DATA, DRAWING, DRAWN
from treeviz.lessons.common.options import Choice
from treeviz.lessons.common.settings import Changes, Settings

DEEP = 5
STAIRS = 8


class Verdict(NamedTuple):
    solved: bool
    why: str
    better: Tree | None = None  # a person's, whose cuts are drawn on the sheet


@dataclass(frozen=True)
class Challenge:
    title: str
    task: str
    start: Drawing
    judge: Callable[[Drawing, Tree], Verdict]
    depth: int | None = None  # at which the slider stands, if not at its end

    def verdict(self, drawing: Drawing, tree: Tree | None) -> Verdict:
        if not drawing.classes or tree is None:
            return Verdict(False, "Draw some points, in two classes or more.")
        return self.judge(drawing, tree)


def _root(drawing: Drawing, tree: Tree) -> Verdict:
    first = fit(STARTER.table, Limits(max_depth=1))
    was = text.asked(first.split(0), first.features)
    if [p.label for p in drawing.points] != [p.label for p in STARTER.points]:
        return Verdict(False, "Points were added or erased. Undo that, or start again.")
    moved = sum(now != then for now, then in zip(drawing.points, STARTER.points, strict=True))
    if moved > 1:
        return Verdict(False, f"You have moved {moved} points. Undo, or start again.")
    now = text.asked(tree.split(0), tree.features)
    if tree.feature[0] == first.feature[0]:
        return Verdict(False, f"The root asks {now}.")
    return Verdict(True, f"The root asked {was}, and now asks {now}. One point changed it all.")


def _greed(drawing: Drawing, tree: Tree) -> Verdict:
    wrong = round((1 - depth_scores(tree, None, 2)[2]) * len(drawing.points))
    if not wrong:
        return Verdict(False, "At depth 2 the tree gets every point right.")
    missed = f"At depth 2 the tree gets {text.count(wrong, 'point')} wrong"
    if better := perfect_at_depth_two(drawing.table):
        return Verdict(True, f"{missed}. The dashed cuts, also of depth 2, get none wrong.", better)
    return Verdict(False, f"{missed}, but no cuts of depth 2 could get them all right.")


def _deep(drawing: Drawing, tree: Tree) -> Verdict:
    told = f"The tree has depth {tree.depth}, on {text.count(len(drawing.points), 'point')}."
    if tree.depth >= DEEP and len(drawing.points) <= DEEP + 1:
        return Verdict(True, f"{told} It has a leaf for each: it has only memorised them.")
    return Verdict(False, told)


def _stairs(drawing: Drawing, tree: Tree) -> Verdict:
    if not is_parted_by_a_line(drawing.table):
        return Verdict(False, "No straight line parts your points into two classes.")
    leaves = text.count(tree.n_leaves, "leaf", "leaves")
    return Verdict(tree.n_leaves >= STAIRS, f"One line parts them, and the tree needs {leaves}.")


CHALLENGES = {
    "root": Challenge(
        "Change the root",
        "Move one point so that the root asks about the other feature.",
        STARTER,
        _root,
    ),
    "greed": Challenge(
        "Beat the algorithm", "Make depth 2 fail where a person would succeed.", BLANK, _greed, 2
    ),
    "deep": Challenge(
        "Few points, deep tree", f"Reach depth {DEEP} with only {DEEP + 1} points.", BLANK, _deep
    ),
    "stairs": Challenge(
        "A staircase",
        f"Draw two classes that one straight line parts, and that need {STAIRS} leaves.",
        BLANK,
        _stairs,
    ),
}


class ChallengeChoice(Choice):
    def entered(self, data: Dataset, settings: Settings, part: str, value: Any) -> Changes:
        """A challenge clears the drawing, and so shows the sheet that it starts from."""
        changes = dict(super().entered(data, settings, part, value))
        if changes[self] in CHALLENGES:
            changes |= {DATA: DRAWN, DRAWING: None}
        return changes


_TITLES = {"none": "None: draw freely"} | {name: each.title for name, each in CHALLENGES.items()}
CHALLENGE = ChallengeChoice(
    "challenge", "challenge", "Challenge", "none", _TITLES, "radio", follows=(DATA,)
)
