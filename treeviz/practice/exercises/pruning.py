"""Exercises on cost-complexity pruning: which link is the weakest, and what its alpha is.

A leaf costs its wrong rows, as a share of all rows, since those can be counted in a picture. Each
function draws one exercise, or gives None. The twist is a weakest link of more than two leaves.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import combinations

import numpy as np

from treeviz.analysis import node_losses
from treeviz.cart import Tree
from treeviz.figures.blackboard import Line, board
from treeviz.figures.numbers import amount
from treeviz.player import join, tag, typeset
from treeviz.practice.dice import Dice
from treeviz.practice.exercises import by_hand
from treeviz.practice.exercises.answers import Bounds, Choices, Quantity
from treeviz.practice.exercises.exercise import Exercise
from treeviz.practice.exercises.lettered import Lettered, below, grown
from treeviz.practice.stories import STORIES

SPLITS = 4
LEAD = Fraction(1, 200)  # of the second smallest alpha over the smallest

FORMULA = "α = cost saved/leaves added"
HINT = (
    "Say that a branch gets 9 of 100 rows wrong as a leaf, and its 3 leaves get 5 wrong in all. "
    "It saves 4 rows and adds 2 leaves, so its α is 4/100 ÷ 2. Do the same for each branch here."
)
LEAST_SAVED = (
    "That branch saves the fewest rows, but what counts is the saving for each added leaf."
)
STRONGER = "Another branch saves fewer rows for each leaf that it adds."
OTHER_LINK = "That is the α of another branch. The weakest link has the smallest α."
ALL_LEAVES = "That divides by all of the branch's leaves. One leaf remains, so divide by one fewer."
WHOLE_SAVING = "That is all that the branch saves. Divide it by the number of leaves that it adds."
IN_ROWS = "That is counted in rows. A cost is a share of all rows, so divide by their number."
BOUNDS = Bounds(
    1,
    "α cannot be negative, since a branch never gets more rows wrong than one leaf in its place.",
    "α cannot be above 1, since a cost is a share of all rows.",
)


@dataclass(frozen=True)
class Branch:
    node: int
    as_leaf: int  # wrong rows
    leaves: list[int]  # the wrong rows of each
    rows: int  # of the whole tree

    @property
    def saved(self) -> int:
        return self.as_leaf - sum(self.leaves)

    @property
    def alpha(self) -> Fraction:
        return Fraction(self.saved, self.rows * (len(self.leaves) - 1))

    def saving(self, r: by_hand.Rounding, among: float = 0) -> float:
        """As a student finds it: for each leaf that it adds, unless it is shared otherwise."""
        before, after = (r.share(wrong / self.rows) for wrong in (self.as_leaf, sum(self.leaves)))
        return r.total(before - after) / (among or len(self.leaves) - 1)

    @property
    def working(self) -> str:
        costs = f"{self.as_leaf}/{self.rows} − {sum(self.leaves)}/{self.rows}"
        return f"({costs}) ÷ ({len(self.leaves)} − 1) = {amount(float(self.alpha))}"


def weakest_link(dice: Dice, criterion: str, twist: bool) -> Exercise | None:
    return next((_exercise(*each) for each in _trees(dice, twist)), None)


def alpha(dice: Dice, criterion: str, twist: bool) -> Exercise | None:
    for drawn, ranked in _trees(dice, twist):
        if (answer := _alpha(*ranked)).is_fair:
            question = "What is the α of the weakest link?"
            return replace(_exercise(drawn, ranked), question=question, answer=answer)
    return None


def _trees(dice: Dice, twist: bool) -> Iterator[tuple[Lettered, list[Branch]]]:
    """The prunings of one tree that have a clear weakest link, with their branches by alpha."""
    rows = dice.roll(24, 60)
    whole, table = grown(dice, dice.pick(STORIES), "gini", rows, 8)
    for splits in dice.shuffled(combinations(whole.split_nodes[1:].tolist(), SPLITS - 1)):
        if not set(whole.parent[list(splits)].tolist()) <= {0, *splits}:
            continue
        tree = whole.keep(np.isin(np.arange(len(whole)), [0, *splits]))
        weakest, second, *_ = ranked = sorted(_branches(tree), key=lambda branch: branch.alpha)
        is_clear = weakest.saved and second.alpha - weakest.alpha >= LEAD
        if is_clear and (len(weakest.leaves) > 2) == twist:
            yield Lettered.branches(tree, table), ranked


def _branches(tree: Tree) -> Iterator[Branch]:
    wrong = node_losses(tree, None).astype(int).tolist()
    for node in tree.split_nodes.tolist():
        leaves = [wrong[each] for each in below(tree, node) if not tree.step[each]]
        yield Branch(node, wrong[node], leaves, int(tree.rows[0]))


def _alpha(weakest: Branch, *others: Branch) -> Quantity:
    leaves = len(weakest.leaves)
    wrong: list[tuple[str, by_hand.Method]] = [(OTHER_LINK, other.saving) for other in others]
    wrong.append((ALL_LEAVES, partial(weakest.saving, among=leaves)))
    wrong.append((IN_ROWS, lambda r: weakest.saved / (leaves - 1)))
    if leaves > 2:
        wrong.append((WHOLE_SAVING, partial(weakest.saving, among=1)))
    return by_hand.quantity(weakest.saving, wrong, BOUNDS)


def _exercise(drawn: Lettered, ranked: list[Branch]) -> Exercise:
    weakest, least_saved = ranked[0], min(each.saved for each in ranked)

    def reply(node: int) -> str:
        if node == weakest.node:
            return ""
        least = [each.node for each in ranked if each.saved == least_saved]
        return LEAST_SAVED if least == [node] else STRONGER

    wrong = node_losses(drawn.tree, None)
    notes = {node: [f"{count:g} wrong"] for node, count in enumerate(wrong)}
    notes |= {node: [f"{notes[node][0]} as a leaf", *notes[node]] for node in drawn.letters}
    lines = sorted(
        Line(drawn.name(each.node), "", each.working, each is weakest) for each in ranked
    )
    chart, described = drawn.picture(notes)
    return Exercise(
        f"A leaf's cost is the rows that it gets wrong, as a share of all {weakest.rows} rows. "
        "A branch's α (alpha) is the cost that it saves, compared with one leaf in its place, for "
        "each leaf that it adds. The weakest link is the branch with the smallest α.",
        "Which branch is the weakest link, the first to be pruned?",
        Choices(drawn.choices(reply), drawn.id(weakest.node)),
        HINT,
        f"{drawn.name(weakest.node)} is the weakest link. Its α is {amount(float(weakest.alpha))}.",
        join(tag("p", typeset(FORMULA)), board(lines)),
        chart=chart,
        described=described,
        lit=tuple(map(drawn.id, below(drawn.tree, weakest.node))),
    )
