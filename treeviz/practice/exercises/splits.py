"""Exercises on a small table: its impurity, a split's gain, the best split, a regression split.

Each function draws one, or gives None if what it drew is not fair.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from treeviz import textbook
from treeviz.analysis.trace import Candidate, Trace
from treeviz.cart import Table
from treeviz.figures import arithmetic, text
from treeviz.figures.blackboard import (
    Line,
    asked,
    board,
    candidate_lines,
    group_lines,
    impurity_name,
    ranking,
    rows_table,
)
from treeviz.figures.numbers import amount
from treeviz.player import Html, join, tag
from treeviz.practice.dice import Dice
from treeviz.practice.exercises import by_hand
from treeviz.practice.exercises.answers import Choice, Choices
from treeviz.practice.exercises.exercise import Exercise
from treeviz.practice.stories import STORIES, Story

BANDS = ("few", "some", "many")
# Also the least lead of one split over another. It is no round number, since a gain that equalled
# it could fall on either side from one machine to the next.
LEAST_GAIN = 0.020001

IMPURITY_HINTS = {
    "gini": "Count each class. Square each one's share of the rows, and take their sum from 1.",
    "entropy": "Count each class. For each share p of the rows take −p × log₂ p, and add these up.",
}
IF_EQUAL = "That split would win if its branches counted equally. Weight each by its rows."
WORST = "That split leaves the most impurity in its branches. The best one leaves the least."
BEATEN = "That split helps, but another leaves less impurity in its branches."


def impurity(dice: Dice, criterion: str, twist: bool) -> Exercise | None:
    """The twist is a third class."""
    story = dice.pick(STORIES)
    table = story.draw(dice, dice.roll(6, 12), regression=twist)
    if twist:  # the amounts are cut into three classes
        bands = np.digitize(table.y, [5, 8]).astype(np.intp)
        table = replace(table, y=bands, classes=np.array(BANDS), class_names=BANDS)
    name = "Gini impurity" if criterion == "gini" else "entropy"
    answer = by_hand.impurity(y := table.y.tolist(), criterion)
    if len(set(y)) < len(table.class_names) or not answer.is_fair:
        return None
    trace = Trace(table, criterion)
    root = trace.nodes[0].group
    formula = Line(name.capitalize(), "", arithmetic.FORMULAS[criterion])
    return Exercise(
        f"{story.sentence} A node holds these rows, and their class is “{table.target}”.",
        f"What is the node's {name}?",
        answer,
        IMPURITY_HINTS[criterion],
        f"The {name} is {amount(root.impurity)}.",
        board([formula, *group_lines(trace, root, "The node")]),
        rows_table(table),
        formulas=(text.CRITERIA[criterion],),
    )


def gain(dice: Dice, criterion: str, twist: bool) -> Exercise | None:
    """The twist is a split with a branch for each category."""
    story = dice.pick(STORIES)
    numbers, categories = (1, 1) if twist else (2, 0)
    table = story.draw(dice, dice.roll(7, 10), numbers, categories)
    return _gain(dice, story, table, criterion, 1 if twist else dice.roll(0, 1))


def regression(dice: Dice, criterion: str, twist: bool) -> Exercise | None:
    """The twist is more rows."""
    story = dice.pick(STORIES)
    table = story.draw(dice, dice.roll(6, 8) if twist else 5, regression=True)
    if 10 * table.y.sum() % len(table):  # a mean of one decimal at most keeps the squares easy
        return None
    return _gain(dice, story, table, "squared_error", dice.roll(0, 1))


def _gain(dice: Dice, story: Story, table: Table, criterion: str, feature: int) -> Exercise | None:
    X, y, label = table.X.tolist(), table.y.tolist(), table.features[feature].label

    def branches(threshold: float | None) -> list[list[float]]:
        return list(textbook.divide(X, y, (feature, threshold)).values())

    # The threshold is one of the column's values, so that a row lies on it.
    threshold = None if table.features[feature].levels else dice.pick(X)[feature]
    parts, misplaced = branches(threshold), [] if threshold is None else branches(threshold - 0.5)
    if len(parts) < 2 or min(map(len, parts)) < 2 or not all(misplaced):
        return None
    if table.classes is None and any(2 * sum(part) % len(part) for part in parts):
        return None  # each branch's mean is to be a whole number or a half
    name = text.gain_name(criterion)
    answer = by_hand.gain(parts, criterion, misplaced)
    if answer.right.exact < LEAST_GAIN or not answer.is_fair:
        return None

    trace = Trace(table, criterion)
    root = trace.nodes[0]
    alike = next(
        each
        for each in root.candidates
        if each.feature == feature and len(each.branches[0].rows) == len(parts[0])
    )
    split = replace(alike, threshold=threshold)
    how = f"the split “{asked(table, split)}”"
    if threshold is None:
        how = f"a split with one branch for each value of “{label}”"
    term, measure = text.CRITERIA[criterion], impurity_name(trace)
    both = term if term == measure else f"{term}, or {measure},"
    return Exercise(
        f"{story.sentence} A tree is to predict “{table.target}”, with {both} as its impurity.",
        f"What is the {name} of {how}?",
        answer,
        f"Work out the {measure} of all {len(table)} rows, and then of each branch. Multiply each "
        "branch's by its share of the rows, and take their sum from the first.",
        f"The {name} is {amount(split.gain)}.",
        board([*group_lines(trace, root.group, "All rows"), *candidate_lines(trace, root, split)]),
        rows_table(table, feature=feature),
        sorted_table=_by_branch(table, split),
        formulas=(term, name),
    )


def best_split(dice: Dice, criterion: str, twist: bool) -> Exercise | None:
    """The twist is a rival that wins if the branches are not weighted."""
    story = dice.pick(STORIES)
    table = story.draw(dice, dice.roll(7, 10), numbers=3)
    trace = Trace(table, criterion)
    root = trace.nodes[0]
    if not _are_well_apart(root.ranked()[:2]) or not (best := root.winner) or not best.after:
        return None
    rivals = [each for each in root.candidates if each.feature != best.feature and each.gain]
    trios = (
        sorted([best, one, other], key=lambda each: -each.gain)
        for one, other in pairwise(dice.shuffled(rivals))
        if one.feature != other.feature
    )
    place = 1 if twist else 0  # of the split that is to win unweighted
    ranked = next(
        (t for t in trios if _are_well_apart(t) and _unweighted_winner(t) is t[place]), None
    )
    if not ranked:
        return None
    replies = dict(zip(ranked, ["", IF_EQUAL if twist else BEATEN, WORST], strict=True))
    offered = sorted(ranked, key=lambda each: each.feature)
    choices = [Choice(f"f{each.feature}", asked(table, each), replies[each]) for each in offered]
    name, measure = text.gain_name(criterion), text.CRITERIA[criterion]
    sums = (
        tag(
            "details",
            tag("summary", f"The sums for “{asked(table, each)}”"),
            board(candidate_lines(trace, root, each)),
        )
        for each in ranked
    )
    return Exercise(
        f"{story.sentence} A tree is to predict “{table.target}”, with {measure} as its impurity.",
        "Which of these splits is best?",
        Choices(choices, f"f{best.feature}"),
        f"For each split, count the classes on both sides. Weight each side's {measure} by its "
        "share of the rows. The split with the lowest sum has the highest gain.",
        f"“{asked(table, best)}” has the highest {name}, {amount(best.gain)}.",
        join(
            ranking(table, ranked, best), board(group_lines(trace, root.group, "All rows")), *sums
        ),
        rows_table(table),
        sorted_table=_by_branch(table, best),
        formulas=(measure, name),
    )


def _by_branch(table: Table, split: Candidate) -> Html:
    return rows_table(table, [branch.rows for branch in split.branches], split.feature)


def _are_well_apart(ranked: Sequence[Candidate]) -> bool:
    return all(one.gain - other.gain > LEAST_GAIN for one, other in pairwise(ranked))


def _unweighted_winner(splits: Sequence[Candidate]) -> Candidate | None:
    """None, if it is a close thing."""
    sums = {each: sum(branch.impurity for branch in each.branches) for each in splits}
    first, second, *_ = sorted(splits, key=sums.__getitem__)
    return first if sums[second] - sums[first] > LEAST_GAIN else None
