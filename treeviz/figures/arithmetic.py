"""Impurities and gains as sums on one line, each of which comes out on a calculator."""

from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from math import log2
from typing import TypeVar

from treeviz.cart import DEFINITIONS, plain
from treeviz.figures.numbers import amount, average, worked

T = TypeVar("T")

MOST_TERMS = 4  # in a longer sum, equal terms are written once and multiplied
FORMULAS = {name: definition.formula for name, definition in DEFINITIONS.items()}


def impurity(criterion: str, counts: Sequence[int], value: float) -> str:
    """Of rows with these counts of each class: "1 − (9/14)² − (5/14)² = 0.459"."""
    rows, terms = sum(counts), _gathered(count for count in counts if count)
    if criterion == "misclassification":
        return f"1 − {max(counts)}/{rows} = {amount(value)}"
    if criterion == "gini":
        squares = (_times(many, f"({count}/{rows})²") for count, many in terms)
        return f"1 − {' − '.join(squares)} = {amount(value)}"
    if criterion != "entropy":
        return _without_terms(criterion, value)
    logs = " − ".join(_times(many, f"{n}/{rows} log₂ {n}/{rows}") for n, many in terms)
    if len(terms) == 1:
        return f"−{logs} = {amount(value)}"
    bits = [-many * count / rows * log2(count / rows) for count, many in terms]
    written, result, _ = worked(lambda *parts: Decimal(sum(parts)), bits, value)
    return f"−{logs} = {' + '.join(written)} = {result}"


def impurity_by_sums(criterion: str, counts: Sequence[int], value: float) -> str:
    """The same, where the classes are too many for a term each."""
    rows, counts = sum(counts), [count for count in counts if count]
    if criterion == "gini":
        squares = sum(count * count for count in counts)
        return f"1 − (Σ nₖ²) ÷ {rows}² = 1 − {squares}/{rows * rows} = {amount(value)}"
    if criterion != "entropy":
        return _without_terms(criterion, value)
    (whole, parts), result, _ = worked(
        lambda whole, parts: whole - parts / rows,
        [log2(rows), sum(count * log2(count) for count in counts)],
        value,
    )
    return f"log₂ {rows} − (Σ nₖ log₂ nₖ) ÷ {rows} = {whole} − {parts}/{rows} = {result}"


def mean(targets: Sequence[float]) -> str:
    total = sum(Decimal(repr(target)) for target in targets)
    result = average(float(total / len(targets))).replace("-", "−", total < 0)
    return f"{plain(float(total)).replace('-', '−', total < 0)}/{len(targets)} = {result}"


def variance(targets: Sequence[float], value: float) -> str:
    """Of a few numbers: "[(3 − 4)² + (5 − 4)²] ÷ 2 = 1.000"."""
    exact, rows = [Decimal(repr(target)) for target in targets], len(targets)
    (middle,), result, _ = worked(
        lambda middle: Decimal(sum((target - middle) ** 2 for target in exact)) / rows,
        [float(sum(exact) / rows)],
        value,
        write_term=average,
    )
    less = f"+ {middle[1:]}" if middle.startswith("-") else f"− {middle}"
    squares = (
        _times(many, f"({plain(target).replace('-', '−', target < 0)} {less})²")
        for target, many in _gathered(targets)
    )
    return f"[{' + '.join(squares)}] ÷ {rows} = {result}"


def variance_by_sums(rows: int, value: float) -> str:
    """Where the rows are too many for a term each."""
    (squares,), result, _ = worked(lambda squares: squares / rows, [rows * value], value)
    return f"Σ(yᵢ − mean)² ÷ {rows} = {squares}/{rows} = {result}"


def weighted_mean(sizes: Sequence[int], impurities: Sequence[float], value: float) -> str:
    """Of branches with so many rows: "5/14 × 0.971 + 9/14 × 0 = 0.347"."""
    rows, terms = sum(sizes), _gathered(zip(sizes, impurities, strict=True))
    weights = [size * many for (size, _), many in terms]
    written, result, _ = worked(
        lambda *parts: (
            Decimal(sum(w * part for w, part in zip(weights, parts, strict=True))) / rows
        ),
        [each for (_, each), _ in terms],
        value,
    )
    products = (
        _times(many, f"{size}/{rows} × {part}")
        for ((size, _), many), part in zip(terms, written, strict=True)
    )
    return f"{' + '.join(products)} = {result}"


def gain(before: float, after: float, value: float) -> str:
    (first, second), result, _ = worked(Decimal.__sub__, [before, after], value)
    return f"{first} − {second} = {result}"


def weighted_gain(rows: int, total: int, gain: float, value: float) -> str:
    (written,), result, _ = worked(lambda gain: gain * rows / total, [gain], value)
    return f"{rows}/{total} × {written} = {result}"


def ratio(gain: float, split_information: float, value: float) -> str:
    (above, below), result, _ = worked(Decimal.__truediv__, [gain, split_information], value)
    return f"{above}/{below} = {result}"


def _without_terms(criterion: str, value: float) -> str:
    """For a criterion whose sum is not written out here."""
    return f"{FORMULAS[criterion]} = {amount(value)}"


def _gathered(terms: Iterable[T]) -> list[tuple[T, int]]:
    """Each term of a sum, and how many times it is taken."""
    terms = list(terms)
    return list(Counter(terms).items()) if len(terms) > MOST_TERMS else [(t, 1) for t in terms]


def _times(many: int, term: str) -> str:
    return term if many == 1 else f"{many} × {term}"
