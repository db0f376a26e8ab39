"""Endless exercises. A topic, a number and a criterion give the same one on every machine."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from treeviz.practice.dice import Dice
from treeviz.practice.exercises import depth, pruning, splits, trees
from treeviz.practice.exercises.exercise import Exercise
from treeviz.practice.exercises.ideas import IDEAS

__all__ = ["LAST", "TOPICS", "Exercise", "Which", "exercise"]

LAST = 999_999
ROUND = 8  # exercises of one kind, among which the answers are spread
TRIES = 20  # for an answer that its round has room for
APART = 0.002001  # answers that no one guess can both hit; not round, so that no gap equals it

# From dice, a criterion and whether there is to be a twist. None means "draw again".
Draw = Callable[[Dice, str, bool], Exercise | None]


@dataclass(frozen=True)
class Topic:
    title: str
    about: str
    lesson: str  # a link to where it is taught
    draws: Sequence[Draw]  # which take turns
    by_criterion: bool = False
    last: int = LAST


TOPICS = {
    "impurity": Topic(
        "Impurity", "Impurity says how mixed the classes in a node are.",
        "/worked", [splits.impurity], by_criterion=True,
    ),
    "gain": Topic(
        "Gain", "The gain of a split is the impurity that it removes.",
        "/worked", [splits.gain], by_criterion=True,
    ),
    "best": Topic(
        "Best split", "A tree tries each feature and threshold, and takes the best split.",
        "/split", [splits.best_split], by_criterion=True,
    ),
    "regression": Topic(
        "Regression", "To predict a number, a tree takes variance, or squared error, as impurity.",
        "/split?data=sine", [splits.regression],
    ),
    "row": Topic(
        "Follow a row", "A row answers questions from the root until it reaches a leaf.",
        "/read", [trees.route],
    ),
    "next": Topic(
        "Next leaf", "Each leaf waits with its best split, and one goes first.",
        "/grow?at=3", [trees.queue], by_criterion=True,
    ),
    "pruning": Topic(
        "Pruning", "Pruning turns the branch that earns least into a leaf.",
        "/prune?misclass=1", [pruning.weakest_link, pruning.alpha],
    ),
    "depth": Topic(
        "Depth", "Too little depth misses the pattern, and too much is overfitting.",
        "/overfit?spread=1", [depth.depth],
    ),
    "ideas": Topic(
        "Ideas", "What can a tree do, one split at a time, and what can it not?",
        "", [idea.draw for idea in IDEAS], last=len(IDEAS),
    ),
}  # fmt: skip


@dataclass(frozen=True)
class Which:
    """An exercise by name. Equal names are the same exercise, and other names another."""

    topic: str
    number: int
    criterion: str

    @classmethod
    def of(cls, name: str, number: int, criterion: str) -> "Which":
        topic = TOPICS[name]
        return cls(name, (number - 1) % topic.last + 1, criterion if topic.by_criterion else "")


@lru_cache(256)
def exercise(which: Which) -> Exercise:
    """It is drawn again while too many earlier ones of its round have the same answer.

    Left to chance, a few answers would come so often that they could be guessed.
    """
    kinds = len(TOPICS[which.topic].draws)
    before = range(which.number - kinds, 0, -kinds)
    earlier = [exercise(replace(which, number=n)).answer for n in before[: len(before) % ROUND]]
    for drawn in islice(_fair(which), TRIES):
        alike = sum(abs(each.guess - drawn.answer.guess) < APART for each in earlier)
        if alike <= ROUND * drawn.answer.chance:
            break
    return drawn


def _fair(which: Which) -> Iterator[Exercise]:
    # No worksheet's dice begin with this word, so no exercise gives away a key.
    dice = Dice("practice", which.topic, which.number, which.criterion)
    draws = TOPICS[which.topic].draws
    draw = draws[(which.number - 1) % len(draws)]
    while True:
        twist = bool(dice.roll(0, 1))
        while not (drawn := draw(dice, which.criterion, twist)):
            continue
        yield drawn
