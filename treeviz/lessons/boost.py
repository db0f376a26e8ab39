"""Boost: small trees in a row, each fitted to what those before it still get wrong."""

from collections.abc import Iterator
from dataclasses import replace

from treeviz.analysis.boosting import Trial, boost, loss_of, with_residuals
from treeviz.cart import Table
from treeviz.datasets import Dataset
from treeviz.figures import boosting as pictures
from treeviz.figures import text
from treeviz.figures.boosting import Fit, short
from treeviz.figures.numbers import number, percent
from treeviz.figures.plane import Plane, fits_a_plane, sample
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.data import DATA
from treeviz.lessons.common.growing import (
    MAX_DEPTH,
    MIN_SAMPLES_LEAF,
    MIN_SAMPLES_SPLIT,
    how_many,
    limits_for,
    row_cost,
)
from treeviz.lessons.common.holdout import HOLD_OUT, held_out
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.memory import remember
from treeviz.lessons.common.options import Number
from treeviz.lessons.common.settings import Control, Option, Settings
from treeviz.player import Scene, Slider

ROUNDS = 5, 100  # fewest and most
MOST_TREES = 150  # where a round has one for each class, unless that leaves under SINGLY rounds
ROWS = 300, 20_000  # fewest and most that a large table is cut down to, for training and for test
BUDGET = 40_000_000  # cells that all the levels of all the trees scan, in a second or two
RESIDUAL_COST = 3  # cells for each row, since its residuals are sorted too
USUAL_DEPTH, MOST_DEPTH = 2, 6
SINGLY, STRIDE = 20, 5  # the slider stops at each of the first rounds, and then at every fifth


class ShownClass(Option[str]):
    """A class by its name, or "" for the first."""

    def parse(self, text: str) -> str:
        return text

    def controls(self, data: Dataset, settings: Settings) -> list[Control]:
        names = data.table.class_names
        chosen = names[_column(data.table, settings)]
        return [Control(self.name, self.label, "menu", chosen, {name: name for name in names})]


RATE = Number(
    "learning_rate", "rate", "learning_rate", 0.5, 0.01, 1.0, 0.05,
    help="The share of each tree's correction that is added to the sum.",
)  # fmt: skip
DEPTH = replace(
    MAX_DEPTH, default=USUAL_DEPTH, help=f"The depth of each tree, up to {MOST_DEPTH} here."
)
SHOWN_CLASS = ShownClass(
    "shown_class", "class", "Show the trees of", "", follows=(DATA,),
    applies=lambda data, settings: len(data.table.class_names) > 2,
)  # fmt: skip


def scene(data: Dataset, settings: Settings) -> Scene:
    trial = trial_of(data, settings.without([SHOWN_CLASS]))
    model, train, column = trial.model, trial.train, _column(trial.train, settings)
    stops, (unit, loss) = _stops(len(model.rounds)), _names(trial)
    rows, notes = _drawn(train)
    residuals = model.residuals([max(n - 1, 0) for n in stops], rows)
    fits = [
        Fit(notch, residuals[notch][:, column], model.tree(n, column) if n else None)
        for notch, n in enumerate(stops)
    ]
    left, total = "The residuals", "The sum so far"
    if train.classes is not None:
        left += f" for {text.short_names(train.class_names, 20)[column]}"
        total += ", as probabilities"
    widths = "6fr 6fr 5fr" if fits_a_plane(train) else "8fr 6fr 5fr"
    return Scene(
        guide="Add trees. Boosting fits each one to the residuals that those before it left.",
        slider=Slider(f"{unit.title()}s", [str(n) for n in stops], start=1),
        captions=[_caption(trial, n, column) for n in stops],
        panels={
            "residuals": pictures.residual_chart(left, rows, fits),
            "sum": pictures.sum_chart(total, rows, lambda X: model.after(stops, X)),
            "curves": pictures.loss_curves(loss, f"{unit}s", trial.seen, trial.unseen, stops),
        },
        grid=f'"residuals sum curves" 1fr / {widths}',
        footnotes=[*_on_size(data, settings, trial), *notes, *_on_steps(settings, trial)],
        tips=pictures.leaf_tips(fits),
    )


@remember(2)
def trial_of(data: Dataset, settings: Settings) -> Trial:
    """As many rounds, on as many of the rows, as there is time for."""
    table, limits = data.table, limits_for(data.table, settings)
    depth = min(limits.max_depth or 0, MOST_DEPTH)
    trees = len(loss_of(table).columns)
    wanted = how_many(MOST_TREES, trees, SINGLY, ROUNDS[1])
    # What a row costs in one level of a round's trees, which are regressions whatever the target.
    cost = trees * (row_cost(with_residuals(table, table.y)) + RESIDUAL_COST)
    most = how_many(BUDGET, wanted * USUAL_DEPTH * cost, *ROWS)
    train, test = (part.take(range(min(len(part), most))) for part in held_out(table, settings))
    rounds = how_many(BUDGET, len(train) * max(depth, 1) * cost, ROUNDS[0], wanted)
    model = boost(train, replace(limits, max_depth=depth), settings[RATE], rounds)
    return Trial.of(model, train, test)


def _column(table: Table, settings: Settings) -> int:
    """Whose residuals are shown."""
    names, chosen = table.class_names, settings[SHOWN_CLASS]
    return names.index(chosen) if chosen in names else int(len(names) == 2)


def _stops(last: int) -> list[int]:
    return [n for n in range(last + 1) if n <= SINGLY or n % STRIDE == 0 or n == last]


def _names(trial: Trial) -> tuple[str, str]:
    """Of what the slider adds, and of the loss."""
    unit = "round" if len(trial.model.loss.columns) > 1 else "tree"
    return unit, "RMSE" if trial.train.classes is None else "log loss"


def _drawn(train: Table) -> tuple[Table, list[str]]:
    """The rows that become points, and footnotes on their picture."""
    rows, notes = train, ["Point at a strip for its whole rule."]
    if fits_a_plane(train):
        plane = Plane("", train)
        rows, notes = train.take(plane.rows(train)), list(footnotes.on_plane(plane))
    rows = rows.take(sample(len(rows), pictures.MOST_POINTS))
    if len(rows) < len(train):
        notes.append(
            f"The points are {len(rows):,} of the training rows; the numbers use them all."
        )
    return rows, notes


def _caption(trial: Trial, n: int, column: int) -> tuple[str, str]:
    (unit, loss), best = _names(trial), trial.best
    scores = (
        f"The {loss} is {short(trial.seen[n])} on the training rows "
        f"and {short(trial.unseen[n])} on the test rows"
    )
    if n == 0:
        head, residual = _beginning(trial, column)
        return head, f"{residual} {scores}."
    if trial.overshoots(n):
        head = f"After {text.count(n, unit)}, the steps have overshot: try a lower learning rate."
    elif n == best:
        head = f"After {text.count(n, unit)}, the test {loss} is at its lowest."
    elif trial.overfits(n):
        head = f"After {text.count(n, unit)}, the sum is overfitting."
        scores += f", up from {short(trial.unseen[best])} at the star"
    else:
        head = f"{unit.title()} {n} is fitted to what was still wrong."
    return head, f"{_newest(trial, n, column)} {scores}."


def _beginning(trial: Trial, column: int) -> tuple[str, str]:
    start = trial.model.loss.start[column]
    if trial.train.classes is None:
        return (
            f"With no trees, every row is given the mean, {number(start)}.",
            "A row's residual is its actual value less that prediction.",
        )
    name = text.short_names(trial.train.class_names, 30)[column]
    return (
        f"With no trees, every row is given a probability of {percent(start)} for {name}.",
        f"Its residual is 1 if it is {name} and 0 if not, less that probability.",
    )


def _newest(trial: Trial, n: int, column: int) -> str:
    tree, trees = trial.model.tree(n, column), len(trial.model.loss.columns)
    does = f"first asks “{text.shorten(text.root(tree), 70)}”" if tree.depth else "has no split"
    if trees == 1:
        return f"The new tree {does}."
    name = text.short_names(trial.train.class_names, 30)[column]
    return f"Each of the {trees} classes gets a new tree, and that of {name} {does}."


def _on_size(data: Dataset, settings: Settings, trial: Trial) -> Iterator[str]:
    train, test, rounds = trial.train, trial.test, len(trial.model.rounds)
    yield f"{text.count(len(train), 'training row')}, {text.count(len(test), 'test row')}."
    if len(train) + len(test) < len(data.table):
        yield f"To save time, they are a sample of the {len(data.table):,}."
    if rounds < ROUNDS[1]:
        yield f"To keep it quick, it stops at {rounds} {_names(trial)[0]}s."
    if settings[DEPTH] not in range(MOST_DEPTH + 1):
        yield f"These trees stop at depth {MOST_DEPTH}."


def _on_steps(settings: Settings, trial: Trial) -> Iterator[str]:
    rate = f"times the learning rate, {settings[RATE]:g}"
    if trial.train.classes is None:
        yield f"Each leaf adds its mean residual {rate}."
        return
    yield f"Each leaf adds Newton's step, which Words explains, {rate}."
    if settings[SHOWN_CLASS] not in ("", *trial.train.class_names):
        yield f"The data has no class “{text.name(settings[SHOWN_CLASS], 30)}”."
    if not trial.model.loss.start[trial.test.y].all():
        yield "Some test rows are of a class that no training row has."


LESSON = Lesson(
    "Boost",
    "sine",
    scene,
    shown=(RATE, DEPTH, SHOWN_CLASS),
    folded=(*HOLD_OUT, MIN_SAMPLES_SPLIT, MIN_SAMPLES_LEAF),
)
