"""Sums as a student does them: rounded along the way, and now and then by a wrong method."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, product
from math import floor, log, log2, log10, sqrt
from typing import NamedTuple

from treeviz import textbook
from treeviz.practice.exercises.answers import Result
from treeviz.textbook import Values

LN = "That is what the natural logarithm gives. Use log₂, which is ln divided by ln 2."
LOG10 = "That is what the logarithm to base 10 gives. Use log₂, which is log divided by log 2."
NOT_ENTROPY = "That is what Gini gives, but this exercise asks for entropy."
NOT_GINI = "That is what entropy gives, but this exercise asks for Gini."
NO_MINUS = "The minus sign is missing. The logarithm of a share is negative, and entropy is not."
SQUARES = "That is the sum of the squared shares. Gini is 1 minus that sum."
MINORITY = "That is the share of rows outside the largest class, which is another impurity."
SAMPLE = "That is what dividing by n − 1 gives. A tree divides by the number of rows, n."
UNDIVIDED = "That is the drop in the sum of squares. Divide by the rows to get a variance."
DEVIATION = "That is what standard deviations give. Use variances, with no square root."
UNWEIGHTED = "That counts the branches equally. Weight each by its share of the rows."
ADDED = "That subtracts each branch's impurity in full. Weight each by its share of the rows."
CHILDREN = "That is the impurity left in the branches. The gain is the node's own, minus that."
BACKWARDS = "That is the right size with the wrong sign. Subtract the branches from the node."
WRONG_SIDE = "That sends a row that equals the threshold to no. With ≤, it answers yes."


class Rounding(NamedTuple):
    """What is done to each kind of number before it is used again."""

    share: Callable[[float], float]
    log: Callable[[float], float]
    term: Callable[[float], float]
    total: Callable[[float], float]


def _three_decimals(value: float) -> float:
    return floor(abs(value) * 1000 + 0.5 + 1e-9) / (1000 if value > 0 else -1000)


STEP: tuple[Callable[[float], float], ...] = float, _three_decimals
ROUNDINGS = [Rounding(*steps) for steps in product(STEP, repeat=4)]  # the first rounds nothing

Measure = Callable[[Values, Rounding], float]
Mistakes = list[tuple[str, Result]]


def _gini(y: Values, r: Rounding) -> float:
    return 1 - sum(r.term(r.share(p) ** 2) for p in textbook.shares(y))


def _entropy(y: Values, r: Rounding, log: Callable[[float], float] = log2) -> float:
    return -sum(r.term(r.share(p) * r.log(log(r.share(p)))) for p in textbook.shares(y))


def _squares(y: Values, r: Rounding) -> float:
    mean = r.share(sum(y) / len(y))
    return sum(r.term((value - mean) ** 2) for value in y)


MEASURES: dict[str, Measure] = {
    "gini": _gini,
    "entropy": _entropy,
    "squared_error": lambda y, r: _squares(y, r) / len(y),
}
MISTAKEN: dict[str, dict[str, Measure]] = {  # for the criterion's own measure
    "gini": {NOT_GINI: _entropy},
    "entropy": {
        LN: partial(_entropy, log=log),
        LOG10: partial(_entropy, log=log10),
        NOT_ENTROPY: _gini,
    },
    "squared_error": {
        SAMPLE: lambda y, r: _squares(y, r) / max(len(y) - 1, 1),
        DEVIATION: lambda y, r: sqrt(_squares(y, r) / len(y)),
    },
}


def _result(method: Callable[[Rounding], float]) -> Result:
    return Result.of(*map(method, ROUNDINGS))


def impurity(y: Values, criterion: str) -> tuple[Result, Mistakes]:
    """Of rows with these classes: what the right method gives, and what each wrong one does."""
    wrong = dict(MISTAKEN[criterion])
    if criterion == "gini":
        wrong[SQUARES] = lambda y, r: 1 - _gini(y, r)
        wrong[MINORITY] = lambda y, r: textbook.misclassification(y)
    else:
        wrong[NO_MINUS] = lambda y, r: -_entropy(y, r)
    mistakes = [(said, _result(partial(measure, y))) for said, measure in wrong.items()]
    return _result(partial(MEASURES[criterion], y)), mistakes


def gain(
    branches: Sequence[Values], criterion: str, misplaced: Sequence[Values] = ()
) -> tuple[Result, Mistakes]:
    """The same for a split. `misplaced` are its branches if < is taken for ≤."""
    y, own = list(chain(*branches)), MEASURES[criterion]

    def after(
        r: Rounding, measure: Measure = own, parts: Sequence[Values] = branches, weight: float = 0
    ) -> float:
        terms = (r.share(weight or len(p) / len(y)) * r.total(measure(p, r)) for p in parts)
        return r.total(sum(map(r.term, terms)))

    def drop(
        r: Rounding, measure: Measure = own, parts: Sequence[Values] = branches, weight: float = 0
    ) -> float:
        return r.total(measure(y, r)) - after(r, measure, parts, weight)

    wrong: dict[str, Callable[[Rounding], float]] = {
        UNWEIGHTED: partial(drop, weight=1 / len(branches)),
        ADDED: partial(drop, weight=1),
        CHILDREN: after,
        BACKWARDS: lambda r: -drop(r),
    }
    wrong |= {said: partial(drop, measure=other) for said, other in MISTAKEN[criterion].items()}
    if criterion == "squared_error":
        wrong[UNDIVIDED] = lambda r: _squares(y, r) - sum(_squares(part, r) for part in branches)
    if misplaced:
        wrong[WRONG_SIDE] = partial(drop, parts=misplaced)
    return _result(drop), [(said, _result(method)) for said, method in wrong.items()]
