"""A straight line to hold a tree against: linear regression, or logistic regression for classes.

Numbers are standardised, with the mean in place of a missing one, and each category has a weight
of its own. Logistic regression has scikit-learn's usual penalty on its weights.
"""

from collections.abc import Callable

import numpy as np

from treeviz.analysis.descent import minimise
from treeviz.cart import Table
from treeviz.cart.arrays import Array, Floats

Loss = Callable[[Floats], tuple[float, Floats]]  # of the outputs, and its slope in each of them

FAR = 1e100  # standard deviations; a value beyond this would overflow
DECIMALS = 6  # of an output; the rest is rounding, which differs from machine to machine


class Columns:
    """Encoded rows as a matrix: ones, the numbers, then a 0-or-1 column for each category.

    The last kind is never written out, since a thousand categories would fill the memory.
    """

    def __init__(self, training: Table, X: Floats) -> None:
        plain = np.flatnonzero(~training.is_text)
        scaled = (_standardised(X[:, f], training.X[:, f]) for f in plain)
        self.numbers = np.array([np.ones(len(X)), *scaled])
        self.width, self.ones = len(self.numbers), []
        for f in np.flatnonzero(training.is_text):
            missing = len(training.features[f].levels or ())
            self.ones.append(self.width + np.nan_to_num(X[:, f], nan=missing).astype(np.intp))
            self.width += missing + 1

    def outputs(self, weights: Floats) -> Floats:
        """(outputs, width) -> (outputs, rows)."""
        outputs = weights[:, : len(self.numbers)] @ self.numbers
        for column in self.ones:
            outputs += weights.take(column, axis=1)
        return outputs

    def totals(self, amounts: Floats) -> Floats:
        """(outputs, rows) -> (outputs, width): the same product, transposed."""
        totals = np.zeros((len(amounts), self.width))
        totals[:, : len(self.numbers)] = amounts @ self.numbers.T
        for column in self.ones:
            totals += [np.bincount(column, each, self.width) for each in amounts]
        return totals

    def squares(self) -> Floats:
        """(width,) each column's sum of squares."""
        squares = self.totals(self.numbers[:1])[0]
        squares[: len(self.numbers)] = (self.numbers**2).sum(axis=1)
        return np.asarray(squares)


def linear_model(table: Table) -> Callable[[Floats], Array]:
    """A function from encoded rows to the class codes or the numbers that the line predicts."""
    return _regression(table) if table.classes is None else _logistic(table)


def _regression(table: Table) -> Callable[[Floats], Array]:
    mean, spread = table.y.mean(), np.ptp(table.y) or 1.0
    y = (table.y - mean) / spread

    def squared_error(outputs: Floats) -> tuple[float, Floats]:
        errors = outputs - y
        return float((errors**2).sum() / 2), errors

    weights = _fit(Columns(table, table.X), 1, squared_error, penalty=0, tolerance=1e-8)
    return lambda X: mean + spread * Columns(table, X).outputs(weights)[0].round(DECIMALS)


def _logistic(table: Table) -> Callable[[Floats], Array]:
    classes, y = np.unique(table.y, return_inverse=True)
    right = y, np.arange(len(y))

    def log_loss(outputs: Floats) -> tuple[float, Floats]:
        outputs -= outputs.max(axis=0)
        of_right = outputs[right].sum()
        chances = np.exp(outputs, out=outputs)
        totals = chances.sum(axis=0)
        chances /= totals
        chances[right] -= 1
        return float(np.log(totals).sum() - of_right), chances

    # Two classes usually share one set of weights. Here each has half, which halves their penalty.
    penalty = 2 if len(classes) == 2 else 1
    weights = _fit(Columns(table, table.X), len(classes), log_loss, penalty, tolerance=1e-4)
    return lambda X: classes[Columns(table, X).outputs(weights).round(DECIMALS).argmax(axis=0)]


def _fit(columns: Columns, outputs: int, loss: Loss, penalty: float, tolerance: float) -> Floats:
    """The weights with the least loss + penalty × Σ weight² / 2, the intercept going free."""
    rows = columns.numbers.shape[1]
    penalties = np.append(0, np.full(columns.width - 1, penalty))
    # In these units the loss curves about equally along every weight, so that few steps are needed.
    units = np.sqrt(rows / np.maximum(columns.squares() / outputs + penalties, 1))

    def mean_loss(point: Floats) -> tuple[float, Floats]:
        weights = point * units
        total, slopes = loss(columns.outputs(weights))
        total += (penalties * weights**2).sum() / 2
        return total / rows, (columns.totals(slopes) + penalties * weights) * units / rows

    return np.asarray(units * minimise(mean_loss, np.zeros((outputs, columns.width)), tolerance))


def _standardised(values: Floats, training: Floats) -> Floats:
    known = training[~np.isnan(training)]
    if not len(known) or known.min() == known.max():
        return np.zeros(len(values))
    largest = np.abs(known).max()
    known = known / largest  # so that no square overflows
    with np.errstate(over="ignore"):
        scaled = (values / largest - known.mean()) / known.std()
    return np.asarray(np.nan_to_num(scaled).clip(-FAR, FAR))
