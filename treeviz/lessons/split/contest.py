"""The contest in the Split lesson: a student's tree against the greedy one."""

from dataclasses import replace

from treeviz.analysis.scores import score
from treeviz.cart import Tree, fit
from treeviz.figures import text
from treeviz.figures.curves import Metric
from treeviz.lessons.split.board import Board
from treeviz.player import Mark, note


def contest(now: Board, finished: bool) -> list[Mark]:
    """The student's score beside that of the greedy tree with as many splits."""
    table, metric, mine = now.table, Metric.of(now.table), now.tree
    greedy = fit(table, replace(now.limits, max_leaf_nodes=mine.n_leaves))
    ours, theirs = (score(table, tree.values_of(table.X)) for tree in (mine, greedy))
    head = (
        f"Your tree{', finished by the algorithm' * finished}, "
        f"{text.count(mine.n_leaves - 1, 'split')}: "
        f"{metric.tell(ours, len(table))}. The greedy tree with {greedy.n_leaves - 1}: "
        f"{metric.tell(theirs, len(table))}."
    )
    why = "A draw." if ours == theirs else "The greedy tree is ahead."
    if ours > theirs:
        why = _why_ahead(mine, greedy)
    return [note(head, why, color="accent")]


def _why_ahead(mine: Tree, greedy: Tree) -> str:
    if mine.gain[mine.step > 0].sum() <= greedy.gain[greedy.step > 0].sum():
        return (
            "You win on rows, though not on impurity, which is all that the greedy tree looks at."
        )
    first, best = (text.amount(tree.gain[0]) for tree in (mine, greedy))
    if mine.gain[0] < greedy.gain[0]:
        return (
            f"You win: greedy search looks only one split ahead. Your first cut gained {first} "
            f"against its {best}, but it opened the way to better cuts."
        )
    return "You win: greedy search looks only one split ahead, and your cuts work better together."
