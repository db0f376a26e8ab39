"""Exercises on a picture of a tree: where a row ends up, and which leaf is split next.

Each function draws one, or gives None if what it drew is not fair.
"""

from dataclasses import replace

import numpy as np

from treeviz.figures import text
from treeviz.figures.blackboard import Line, board
from treeviz.figures.numbers import amount
from treeviz.practice.dice import Dice
from treeviz.practice.exercises.answers import Choices
from treeviz.practice.exercises.by_hand import WRONG_SIDE
from treeviz.practice.exercises.exercise import Exercise
from treeviz.practice.exercises.lettered import Lettered, grown, plain_table
from treeviz.practice.stories import STORIES, Column

ROWS = 50
LEAD = 0.005001  # of the largest gain over the next; not round, so that no gain equals it

TOP_GAIN = "That leaf has the highest gain, but too few rows. Multiply by its share of all rows."
MOST_ROWS = "That leaf has the most rows, but its split gains too little for each of them."
OUTDONE = "Another leaf's split removes more impurity from the whole tree."


def route(dice: Dice, criterion: str, twist: bool) -> Exercise | None:
    """The twist is a value that equals a threshold."""
    story = dice.pick(STORIES)
    # With every other value left out, the thresholds are whole numbers, which a row can equal.
    sparse = tuple(Column(each.name, each.values[::2]) for each in story.numbers)
    tree, table = grown(dice, replace(story, numbers=sparse), "gini", ROWS, 5)
    rows = np.array([[dice.pick(each.values) for each in story.numbers] for _ in range(9)], float)
    # A little more on each value sends a row where it goes if ≤ is taken for <.
    reached, strictly = tree.leaves_of(rows), tree.leaves_of(rows + 0.25)
    fitting = np.flatnonzero(((reached != strictly) == twist) & (tree.node_depth[reached] > 1))
    if tree.n_leaves < 5 or not len(fitting):
        return None
    row, leaf, slip = (each[fitting[0]].tolist() for each in (rows, reached, strictly))
    drawn = Lettered.leaves(tree, table)
    path = drawn.path(leaf)

    def step(node: int) -> tuple[str, str, str]:
        feature = tree.feature[node]
        has = f"{tree.features[feature].label} is {row[feature]:g}"
        return drawn.asked(node), has, "yes" if tree.left[node] in path else "no"

    def reply(other: int) -> str:
        if other in (leaf, slip):
            return "" if other == leaf else WRONG_SIDE
        fork = [node for node in path if node in drawn.path(other)][-1]
        return "Look again at “{}”. In this row {}, so the answer there is {}.".format(*step(fork))

    # A bare yes or no in a leaf would look like the answer on a branch.
    said = {node: f"{table.target}: {tree.class_names[tree.value[node]]}" for node in drawn.letters}
    notes = {node: [words.replace(": ", ":\n"), ""] for node, words in said.items()}
    chart, described = drawn.picture(notes)
    return Exercise(
        f"{story.sentence} This tree predicts “{table.target}”, and here is a new row.",
        "In which leaf does the row end up?",
        Choices(drawn.choices(reply), drawn.id(leaf)),
        "Start at the top. At each question, go left if the row's value is at most the threshold.",
        f"The row ends up in leaf {drawn.letters[leaf]}, which predicts “{said[leaf]}”.",
        working=plain_table(["question", "the row", "answer"], map(step, path[:-1])),
        table=plain_table(
            [each.label for each in tree.features], [[f"{value:g}" for value in row]]
        ),
        chart=chart,
        described=described,
        lit=tuple(map(drawn.id, reversed(path))),
    )


def queue(dice: Dice, criterion: str, twist: bool) -> Exercise | None:
    """The twist is a small leaf that has the highest gain."""
    story = dice.pick(STORIES)
    tree, table = grown(dice, story, criterion, ROWS, 3 if dice.roll(0, 2) else 4)
    drawn = Lettered.leaves(tree, table)
    gains = {leaf: tree.gain[leaf] for leaf in drawn.letters if tree.gain[leaf] > LEAD}
    if len(gains) < 3 or any(tree.impurity[leaf] for leaf in drawn.letters if leaf not in gains):
        return None
    best, second, *_ = sorted(gains, key=lambda leaf: -tree.weighted_gain[leaf])
    top, runner_up, *_ = sorted(gains, key=lambda leaf: -gains[leaf])
    leads = tree.weighted_gain[best] - tree.weighted_gain[second], gains[top] - gains[runner_up]
    if min(leads) < LEAD or (top != best) != twist:
        return None

    def reply(leaf: int) -> str:
        if leaf not in gains:
            return "That leaf is pure, so there is nothing to split."
        if leaf in (best, top):
            return "" if leaf == best else TOP_GAIN
        largest = all(tree.rows[leaf] > tree.rows[n] for n in drawn.letters if n != leaf)
        return MOST_ROWS if largest else OUTDONE

    def line(leaf: int) -> Line:
        gain = amount(gains[leaf])  # as the student was given it
        product = f"{tree.rows[leaf]}/{ROWS} × {gain} = {tree.rows[leaf] * float(gain) / ROWS:.4f}"
        return Line(f"Leaf {drawn.letters[leaf]}", "", product, leaf == best)

    waiting = [
        [letter, str(tree.rows[leaf]), amount(gains[leaf]) if leaf in gains else "none: it is pure"]
        for leaf, letter in drawn.letters.items()
    ]
    notes = {leaf: [text.count(tree.rows[leaf], "row")] for leaf in drawn.letters}
    chart, described = drawn.picture(notes)
    return Exercise(
        f"{story.sentence} A tree on {ROWS} rows is growing best-first: each step makes the one "
        "split that lowers the whole tree's impurity most.",
        "Which leaf is split next?",
        Choices(drawn.choices(reply), drawn.id(best)),
        f"A gain counts only for the rows in its leaf. Multiply each by the leaf's rows ÷ {ROWS}.",
        f"Leaf {drawn.letters[best]} is next, since it has the highest weighted gain.",
        working=board(map(line, gains)),
        table=plain_table(
            ["leaf", "rows", f"{text.gain_name(criterion)} of its best split"], waiting
        ),
        chart=chart,
        described=described,
        lit=tuple(map(drawn.id, reversed(drawn.path(best)))),
    )
