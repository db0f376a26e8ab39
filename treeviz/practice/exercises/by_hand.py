"""Sums as a student does them: rounded along the way, and now and then by a wrong method."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, product
from math import copysign, floor, log, log2, log10, sqrt
from typing import NamedTuple

from treeviz import textbook
from treeviz.figures.numbers import amount
from treeviz.practice.exercises.answers import Bounds, Quantity, Result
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

NEGATIVE = {
    "gini": "Gini cannot be negative, since the squared shares add up to 1 at most.",
    "entropy": "Entropy cannot be negative, since no term −p × log₂ p is.",
}
NEGATIVE_GAIN = "A gain cannot be negative. The branches' weighted sum is at most the node's own."
OVER_EVEN = "That is too high for {} classes. An even mix is the most impure, and has {}."
OVER_NODE = "That is more than the node's own impurity, which is all that a split can remove."


class Rounding(NamedTuple):
    """What is done to each kind of number before it is used again."""

    share: Callable[[float], float]
    log: Callable[[float], float]
    term: Callable[[float], float]
    total: Callable[[float], float]
    weighted: Callable[[float], float]  # a branch's impurity, times its share


def _roundings(decimals: int, half_up: bool = True) -> list[Rounding]:
    """Each kind of number is rounded or is not. The first way rounds nothing."""

    def rounded(value: float) -> float:
        digits = floor(abs(value) * 10**decimals + 0.5 + (1e-9 if half_up else -1e-9))
        return copysign(digits / 10**decimals, value)

    steps: list[Callable[[float], float]] = [float, rounded]
    return [Rounding(*each) for each in product(steps, repeat=len(Rounding._fields))]


CAREFUL = _roundings(3)
ROUGH = _roundings(2) + _roundings(2, half_up=False)

Method = Callable[[Rounding], float]
Measure = Callable[[Values, Rounding], float]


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


def quantity(right: Method, wrong: Iterable[tuple[str, Method]], bounds: Bounds) -> Quantity:
    """What the right method gives, and what each wrong one does, with its diagnosis."""
    mistakes = [(said, Result.of(*map(method, CAREFUL))) for said, method in wrong]
    careful, rough = (Result.of(*map(right, ways)) for ways in (CAREFUL, ROUGH))
    return Quantity(careful, mistakes, rough, bounds)


def impurity(y: Values, criterion: str) -> Quantity:
    """Of rows with these classes."""
    wrong = dict(MISTAKEN[criterion])
    if criterion == "gini":
        wrong[SQUARES] = lambda y, r: 1 - _gini(y, r)
        wrong[MINORITY] = lambda y, r: textbook.misclassification(y)
    else:
        wrong[NO_MINUS] = lambda y, r: -_entropy(y, r)
    own, classes = MEASURES[criterion], list(set(y))
    most = own(classes, CAREFUL[0])
    bounds = Bounds(most, NEGATIVE[criterion], OVER_EVEN.format(len(classes), amount(most)))
    methods = ((said, partial(measure, y)) for said, measure in wrong.items())
    return quantity(partial(own, y), methods, bounds)


def gain(branches: Sequence[Values], criterion: str, misplaced: Sequence[Values] = ()) -> Quantity:
    """Of a split. `misplaced` are its branches if < is taken for ≤."""
    y, own = list(chain(*branches)), MEASURES[criterion]

    def after(
        r: Rounding, measure: Measure = own, parts: Sequence[Values] = branches, weight: float = 0
    ) -> float:
        terms = (r.share(weight or len(p) / len(y)) * r.total(measure(p, r)) for p in parts)
        return sum(map(r.weighted, terms))

    def drop(
        r: Rounding, measure: Measure = own, parts: Sequence[Values] = branches, weight: float = 0
    ) -> float:
        return r.total(measure(y, r)) - after(r, measure, parts, weight)

    wrong: dict[str, Method] = {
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
    return quantity(drop, wrong.items(), Bounds(own(y, CAREFUL[0]), NEGATIVE_GAIN, OVER_NODE))
