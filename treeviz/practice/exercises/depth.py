"""An exercise on curves: which depth to choose."""

import numpy as np

from treeviz.analysis import depth_scores
from treeviz.cart import Limits, fit
from treeviz.cart.arrays import Floats
from treeviz.figures.curves import Curves
from treeviz.figures.metric import Metric
from treeviz.practice.dice import Dice
from treeviz.practice.exercises.answers import Choice, Choices
from treeviz.practice.exercises.exercise import Exercise
from treeviz.practice.exercises.lettered import plain_table
from treeviz.practice.stories import STORIES

TRAINING, HELD_OUT = 100, 100  # rows; as many for validation as for the test
DEEPEST = 6
DEALS = 6  # of the held-out rows, which is quicker than growing another tree
SERIES = {"training": "train", "validation": "cross-validation", "test": "test"}  # and their looks

BY_TRAINING = "The training score is best there, but it never falls as a tree gets deeper."
BY_TEST = (
    "The test score is best there. But if the test rows choose the depth, their score is no "
    "longer a fair estimate for new rows."
)
SHALLOW = "A deeper tree does better on the validation rows, so this one is too simple."
DEEP = "A shallower tree does better on the validation rows, so this one overfits."


def depth(dice: Dice, criterion: str, twist: bool) -> Exercise | None:
    """None, unless each curve has a clear peak of its own. There is no twist."""
    story = dice.pick(STORIES)
    table = story.draw(dice, TRAINING + 2 * HELD_OUT, numbers=3)
    tree = fit(table.take(range(TRAINING)), Limits(max_depth=DEEPEST))
    training = depth_scores(tree, None, DEEPEST)
    if not (fitted := _peak(training, 0.005)):
        return None
    for _ in range(DEALS):
        rest = dice.shuffled(range(TRAINING, len(table)))
        halves = table.take(rest[:HELD_OUT]), table.take(rest[HELD_OUT:])
        scores = [training, *(depth_scores(tree, half, DEEPEST) for half in halves)]
        best, lucky = _peak(scores[1], 0.015), _peak(scores[2], 0.005)
        if best and lucky and len({fitted, best, lucky}) == 3:
            break
    else:
        return None

    def reply(depth: int) -> str:
        peaks = {best: "", fitted: BY_TRAINING, lucky: BY_TEST}
        return peaks.get(depth, SHALLOW if depth < best else DEEP)

    depths = range(DEEPEST + 1)
    curves = Curves(
        "Accuracy by depth", "max_depth", {d: str(d) for d in depths}, Metric.of(table), scores
    )
    for (name, look), series in zip(SERIES.items(), scores, strict=True):
        curves.line(name, series, look)
    curves.chart.drag = {}
    shown = [[f"{score:.0%}" for score in series] for series in scores]
    told = (f"{name}: {', '.join(row)}." for name, row in zip(SERIES, shown, strict=True))
    return Exercise(
        f"{story.sentence} Trees of each depth learnt “{table.target}” from {TRAINING} training "
        f"rows. Two more sets were held back: {HELD_OUT} validation rows, for comparing trees, "
        f"and {HELD_OUT} test rows, for the final report.",
        "Which max_depth should you choose?",
        Choices([Choice(str(d), str(d), reply(d)) for d in depths[1:]], str(best)),
        "The training rows flatter deep trees, and the test rows must play no part in the choice. "
        "That leaves the validation rows: where is their curve highest?",
        f"Choose depth {best}, where the validation score peaks. Then report its test score, "
        f"{shown[2][best]}.",
        plain_table(["depth", *SERIES], zip(map(str, depths), *shown, strict=True)),
        chart=curves.chart,
        described=f"Accuracy at each depth from 0 to {DEEPEST}, for {' '.join(told)}",
    )


def _peak(scores: Floats, lead: float) -> int:
    """The depth that scores best by this lead, or 0 if none does."""
    second, first = np.sort(scores)[-2:]
    return int(scores.argmax()) if first - second > lead else 0
