"""Gradient boosting: fit a small tree to what is still wrong, add a part of it, and repeat.

For numbers, the trees add up to a correction of the mean. For classes, they add up to the logarithm
of a factor on each class's share of the rows. The predictions are those of scikit-learn's
GradientBoostingRegressor and GradientBoostingClassifier.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from treeviz.analysis.grove import leaves_in_each
from treeviz.cart import Limits, Table, Tree, fit, fit_many
from treeviz.cart.arrays import Array, Floats

LN2 = 0.6931471805599453
LEAST_PROBABILITY = 2.0**-52  # a smaller one counts as this, or one row's loss could be infinite
CERTAIN = 1e-150  # a leaf whose rows leave less doubt than this takes no step
# Smaller rises are hard to see: of the training loss, beside that of no trees, and of the test
# loss, beside its lowest.
OVERSHOT, OVERFITTED = 0.02, 0.04


class Correction(NamedTuple):
    tree: Tree  # fitted to residuals, so each leaf holds their mean
    steps: Floats  # (nodes,) what each leaf adds to the sum, at the learning rate


@dataclass(frozen=True)
class Squared:
    """Squared error, for numbers. Sums, predictions and residuals are all (rows, 1)."""

    start: Floats  # the mean
    columns: Sequence[int] = (0,)  # those that get a tree in each round

    def predict(self, sums: Floats) -> Floats:
        return self.start + sums

    def residuals(self, y: Array, predicted: Floats) -> Floats:
        return np.asarray(y[:, None] - predicted)

    def steps(self, tree: Tree, leaves: Array, predicted: Floats) -> Floats:
        """The best step for a leaf is its mean residual."""
        return tree.value

    def mean(self, y: Array, predicted: Floats) -> float:
        """The root of the mean squared error, which is in the target's own units."""
        return float(np.sqrt(np.mean(self.residuals(y, predicted) ** 2)))


@dataclass(frozen=True)
class LogLoss:
    """Log loss, for classes. Sums, probabilities and residuals are all (rows, classes)."""

    start: Floats  # each class's share

    @property
    def columns(self) -> Sequence[int]:
        """Of two classes only the second needs trees: what it gains, the first loses."""
        return (1,) if len(self.start) == 2 else range(len(self.start))

    def predict(self, sums: Floats) -> Floats:
        weights = self.start * exp(sums - sums.max(axis=1, keepdims=True))
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    def residuals(self, y: Array, predicted: Floats) -> Floats:
        """1 for a row's own class and 0 for the others, less the probability of each."""
        return np.asarray((y[:, None] == np.arange(len(self.start))) - predicted)

    def steps(self, tree: Tree, leaves: Array, predicted: Floats) -> Floats:
        """Newton's step: a leaf's mean residual over its mean p(1 − p).

        Where all K classes move at once, each takes (K − 1) / K of that.
        """
        doubt = np.bincount(leaves, predicted * (1 - predicted), len(tree)) / tree.rows
        moving = len(self.columns)
        share = (moving - 1) / moving if moving > 1 else 1
        return share * tree.value / np.where(doubt < CERTAIN, np.inf, doubt)

    def mean(self, y: Array, predicted: Floats) -> float:
        """The mean of −ln p, where p is the probability of a row's own class."""
        own = np.maximum(predicted[np.arange(len(y)), y], LEAST_PROBABILITY)
        return abs(round(float(np.log(own).mean()), 8))  # a browser's last bit may differ


Loss = Squared | LogLoss


def loss_of(table: Table) -> Loss:
    if table.classes is None:
        # Measured from one of them, the mean of equal targets is exactly their value.
        return Squared(np.array([table.y[0] + np.mean(table.y - table.y[0])]))
    return LogLoss(np.bincount(table.y, minlength=len(table.classes)) / len(table))


@dataclass(frozen=True)
class Boosted:
    loss: Loss
    rounds: list[dict[int, Correction]]  # by column

    def staged(self, X: Floats) -> Iterator[Floats]:
        """The predictions for encoded X before the first round, and after each."""
        return map(self.loss.predict, self._sums(X))

    def after(self, counts: Sequence[int], X: Floats) -> list[Floats]:
        """The predictions after each of these numbers of rounds."""
        wanted = {n: self.loss.predict(sums) for n, sums in enumerate(self._sums(X)) if n in counts}
        return [wanted[n] for n in counts]

    def residuals(self, counts: Sequence[int], table: Table) -> list[Floats]:
        """What is left of the targets after each of these numbers of rounds."""
        return [self.loss.residuals(table.y, each) for each in self.after(counts, table.X)]

    def tree(self, number: int, column: int) -> Tree:
        """Rounds count from 1."""
        return self.rounds[number - 1][column].tree

    def losses(self, table: Table) -> Floats:
        """The loss on some rows before the first round, and after each."""
        return np.array([self.loss.mean(table.y, each) for each in self.staged(table.X)])

    def _sums(self, X: Floats) -> Iterator[Floats]:
        """One array, before the first round and as each adds to it."""
        trees = [tree for corrections in self.rounds for tree, _ in corrections.values()]
        leaves, sums = leaves_in_each(trees, X), np.zeros((len(X), len(self.loss.start)))
        yield sums
        for corrections in self.rounds:
            for column, (_, steps) in corrections.items():
                sums[:, column] += steps.take(next(leaves))
            yield sums


def boost(table: Table, limits: Limits, rate: float, rounds: int) -> Boosted:
    loss, limits = loss_of(table), replace(limits, criterion="squared_error")
    model, sums = Boosted(loss, []), np.zeros((len(table), len(loss.start)))
    for _ in range(rounds):
        predicted = loss.predict(sums)
        residuals = loss.residuals(table.y, predicted)
        corrections = {}
        for column, tree in _fit_columns(table, residuals, loss.columns, limits).items():
            leaves = tree.leaves_of(table.X)
            steps = rate * loss.steps(tree, leaves, predicted[:, column])
            sums[:, column] += steps[leaves]
            corrections[column] = Correction(tree, steps)
        model.rounds.append(corrections)
    return model


def _fit_columns(
    table: Table, residuals: Floats, columns: Sequence[int], limits: Limits
) -> dict[int, Tree]:
    """A regression tree for each of these columns of residuals, even if the target is classes.

    The engine is quickest on many trees at once, so each gets its copy of the rows in one table.
    """
    if len(columns) == 1:
        return {k: fit(with_residuals(table, residuals[:, k]), limits) for k in columns}
    copies = table.take(np.tile(np.arange(len(table)), len(columns)))
    copies = with_residuals(copies, residuals.T[list(columns)].ravel())
    samples = list(np.arange(len(copies)).reshape(len(columns), -1))
    trees = fit_many(copies, samples, limits)
    return dict(zip(columns, trees, strict=True))


def with_residuals(table: Table, residuals: Floats) -> Table:
    return Table(table.X, residuals, table.features, None, (), "residual")


@dataclass(frozen=True)
class Trial:
    """A model, and its loss on the training rows and the test rows after 0, 1, 2, ... rounds."""

    model: Boosted
    train: Table
    test: Table
    seen: Floats
    unseen: Floats

    @classmethod
    def of(cls, model: Boosted, train: Table, test: Table) -> "Trial":
        return cls(model, train, test, model.losses(train), model.losses(test))

    @property
    def best(self) -> int:
        return int(self.unseen.argmin())

    def overshoots(self, rounds: int) -> bool:
        """Whether even the training loss has clearly risen, as Newton's steps can make it do."""
        return bool(self.seen[rounds] - self.seen[: rounds + 1].min() > OVERSHOT * self.seen[0])

    def overfits(self, rounds: int) -> bool:
        """Whether, since the best round, the training loss fell and the test loss clearly rose."""
        fall = self.seen[self.best] - self.seen[rounds]
        rise = self.unseen[rounds] - self.unseen[self.best]
        return bool(rounds > self.best and fall > 0 and rise > OVERFITTED * self.unseen[self.best])


def exp(x: Floats) -> Floats:
    """eˣ for x ≤ 0, from arithmetic that is the same to the last bit on every machine.

    NumPy's own is not. One bit of a residual can decide between two splits that all but tie, and
    every later tree would then differ between the app and the site.
    """
    x = np.maximum(x, -600)
    twos = np.rint(x / LN2)
    rest, series = x - twos * LN2, np.ones_like(x)
    for term in range(13, 0, -1):  # 1 + r + r²/2! + ..., from the inside out
        series = 1 + series * rest / term
    return np.asarray(np.ldexp(series, twos.astype(np.intc)))
