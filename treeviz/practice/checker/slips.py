"""Well-known mistakes, each as the calculation that a student who made it would do."""

from collections.abc import Callable, Iterator
from functools import partial
from math import isnan, log, log10, nan, sqrt
from statistics import fmean, median

from treeviz.analysis.trace import IMPURITIES
from treeviz.figures import arithmetic, text
from treeviz.practice.checker.cases import CLOSE, Case
from treeviz.textbook import Impurity, Split, Values, entropy, gini, shares, variance

Scores = Callable[[Case], dict[Split, float]]  # of the candidates that it tries; the highest wins

WEIGH = "Multiply each side’s impurity by its own share of the rows, and add the two."
# The two-class Gini of p = mean(y) chooses the very splits that variance does.
AS_NUMBERS = (
    'It treats y as numbers. For a regression, pass criterion="variance". For classes, count the '
    "rows of each class that y holds."
)


def of_impurity(criterion: str) -> Iterator[tuple[str, Impurity]]:
    right, formula = IMPURITIES[criterion], arithmetic.FORMULAS[criterion]
    yield f"The sign is reversed. It should be {formula}.", lambda y: -right(y)
    yield "It is a total over the rows, not divided by their number.", lambda y: right(y) * len(y)
    for other in "gini", "entropy", "misclassification":
        if other != criterion:
            advice = f'If that is meant, pass criterion="{other}".'
            yield f"It uses {text.CRITERIA[other]} as its criterion. {advice}", IMPURITIES[other]
    if criterion == "squared_error":
        for alone in nan, 0:
            words = "It divides by n − 1, and a tree divides by n. In pandas, pass ddof=0."
            yield words, partial(_by_one_less, alone)
        yield "It uses the standard deviation, not its square.", lambda y: sqrt(variance(y))
        for middle in fmean, median:
            yield "The errors are not squared.", partial(_absolute_error, middle)
        return
    yield AS_NUMBERS, variance
    if criterion == "entropy":
        yield "It takes the natural logarithm. Use log2.", lambda y: entropy(y) * log(2)
        yield "It takes the logarithm to base 10. Use log2.", lambda y: entropy(y) * log10(2)
        return
    yield f"The “1 −” of {formula} is missing.", lambda y: 1 - right(y)
    if criterion == "gini":
        yield "The shares are not squared.", lambda y: 1 - sum(shares(y))
        yield f"It is half of {formula}.", lambda y: gini(y) / 2


def of_split(criterion: str) -> Iterator[tuple[str, Scores]]:
    right = IMPURITIES[criterion]
    largest = "It takes the largest impurity after the split. The best split leaves the smallest."
    yield largest, lambda case: {split: case.impurity - gain for split, gain in case.gains.items()}
    for words, weights in {
        "The two sides are not weighted.": lambda share: (1, 1),
        "The two sides have each other’s weights.": lambda share: (1 - share, share),
        "Only the left side is counted.": lambda share: (1, 0),
        "Only the right side is counted.": lambda share: (0, 1),
    }.items():
        yield f"{words} {WEIGH}", partial(_gains, right, weights)
    for words, impurity in of_impurity(criterion):
        yield words, partial(_gains, impurity, lambda share: (share, 1 - share))
    yield "The first candidate wins. Is there a return inside the loop?", partial(_at_end, 0)
    yield "The last candidate wins. Is the best score so far ever updated?", partial(_at_end, -1)
    is_tried: dict[str, Callable[[Case, Split], bool]] = {
        "Only the first feature counts. Is there a return inside the loop?": (
            lambda case, split: split[0] == 0
        ),
        "Only the last feature counts. Is the best so far reset, or compared after the loop?": (
            lambda case, split: split[0] == case.size[1] - 1
        ),
        "The first feature is never tried.": lambda case, split: split[0] > 0,
        "The last feature is never tried. X holds no target, so every column is a feature.": (
            lambda case, split: split[0] < case.size[1] - 1
        ),
        "Each feature’s lowest threshold is never tried.": partial(_is_not_end, min),
        "Each feature’s highest threshold is never tried.": partial(_is_not_end, max),
        "Only the mean of each feature is tried as a threshold.": partial(_is_at, fmean),
        "Only the median of each feature is tried as a threshold.": partial(_is_at, median),
    }
    for words, test in is_tried.items():
        yield words, partial(_among, test)


def _gains(
    impurity: Impurity, weights: Callable[[float], tuple[float, float]], case: Case
) -> dict[Split, float]:
    gains, before = {}, impurity(case.y)
    for split, (left, right) in case.sides.items():
        first, second = weights(len(left) / len(case.y))
        gains[split] = before - first * impurity(left) - second * impurity(right)
    return {split: gain for split, gain in gains.items() if not isnan(gain)}  # which beats nothing


def _at_end(end: int, case: Case) -> dict[Split, float]:
    """Of all the candidates, or of those that gain something: that depends on its first score."""
    gaining = [split for split, gain in case.gains.items() if gain > CLOSE * case.impurity]
    return {splits[end]: 1 for splits in (list(case.gains), gaining) if splits}


def _among(is_tried: Callable[[Case, Split], bool], case: Case) -> dict[Split, float]:
    return {split: gain for split, gain in case.gains.items() if is_tried(case, split)}


def _is_not_end(end: Callable[[Values], Split], case: Case, split: Split) -> bool:
    return split != end([each for each in case.gains if each[0] == split[0]])


def _is_at(middle: Callable[[Values], float], case: Case, split: Split) -> bool:
    return split == case.candidate(split[0], round(middle(case.columns[split[0]]), 9), "<=")


def _by_one_less(alone: float, y: Values) -> float:
    return variance(y) * len(y) / (len(y) - 1) if len(y) > 1 else alone


def _absolute_error(middle: Callable[[Values], float], y: Values) -> float:
    centre = middle(y)
    return fmean(abs(value - centre) for value in y)
