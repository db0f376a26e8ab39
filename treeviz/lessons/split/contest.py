"""The contest in the Split lesson: a student's tree against the greedy one."""

import math
from dataclasses import replace

from treeviz.analysis.growth import total_weighted_gain
from treeviz.analysis.scores import depth_scores
from treeviz.cart import Tree, fit
from treeviz.figures import text
from treeviz.figures.metric import Metric
from treeviz.figures.numbers import apart, printed_apart
from treeviz.lessons.split.board import Board
from treeviz.player import Notes, note


def contest(now: Board, finished: bool) -> Notes:
    """The student's score beside that of the greedy tree with at most as many splits."""
    table, metric, mine = now.table, Metric.of(now.table), now.tree
    greedy = fit(table, replace(now.limits, max_leaf_nodes=mine.n_leaves))
    ours, theirs = (float(depth_scores(tree, None)[-1]) for tree in (mine, greedy))
    if math.isclose(ours, theirs, abs_tol=1e-12):
        ours = theirs
    told = [metric.tell(score, len(table)) for score in (ours, theirs)]
    if metric.regression:
        told = apart([ours, theirs], metric.show)
    whose = "Your tree, finished by the algorithm" if finished else "Your tree"
    head = (
        f"{whose}, {text.count(mine.n_leaves - 1, 'split')}: {told[0]}. "
        f"The greedy tree with {greedy.n_leaves - 1}: {told[1]}."
    )
    if ours > theirs:
        verdict = _why_ahead(mine, greedy)
    elif ours < theirs:
        verdict = "The greedy tree is ahead."
    elif greedy.n_leaves < mine.n_leaves:
        verdict = "The greedy tree wins: the same score with fewer splits."
    else:
        verdict = "A draw."
    return Notes("", [note(head, verdict, color="accent")])


def _why_ahead(mine: Tree, greedy: Tree) -> str:
    if total_weighted_gain(mine) <= total_weighted_gain(greedy) * (1 + 1e-12):
        return (
            "You win on rows, though not on impurity, which is all that the greedy tree looks at."
        )
    if not greedy.step[0] or mine.gain[0] > greedy.gain[0]:
        return "You win: your first cut is a group of categories that the search does not try."
    if mine.gain[0] < greedy.gain[0]:
        first, best = printed_apart([mine.gain[0], greedy.gain[0]])
        return (
            f"You win: greedy search looks only one split ahead. Your first cut gained {first} "
            f"against its {best}, but it opened the way to better cuts."
        )
    return "You win: greedy search looks only one split ahead, and your cuts work better together."
