"""Impurities and gains as sums on one line, each of which comes out on a calculator."""

from collections.abc import Sequence
from decimal import Decimal
from math import log2

from treeviz.cart import plain
from treeviz.figures.numbers import amount, number, worked

FORMULAS = {
    "gini": "1 − Σ pₖ²",
    "entropy": "−Σ pₖ log₂ pₖ",
    "misclassification": "1 − max pₖ",
    "squared_error": "1/n Σ(yᵢ − mean)²",
}


def impurity(criterion: str, counts: Sequence[int], value: float) -> str:
    """Of rows with these counts of each class: "1 − (9/14)² − (5/14)² = 0.459"."""
    rows, present = sum(counts), [count for count in counts if count]
    shares = [f"{count}/{rows}" for count in present]
    if criterion == "gini":
        return " − ".join(["1", *(f"({share})²" for share in shares)]) + f" = {written(value)}"
    if criterion == "misclassification":
        return f"1 − {max(counts)}/{rows} = {written(value)}"
    logarithms = "−" + " − ".join(f"{share} log₂ {share}" for share in shares)
    if len(present) == 1:
        return f"{logarithms} = 0"
    bits = [-count / rows * log2(count / rows) for count in present]
    terms, result, _ = worked(lambda *terms: Decimal(sum(terms)), bits, value)
    return f"{logarithms} = {' + '.join(terms)} = {result}"


def mean(targets: Sequence[float]) -> str:
    total = sum(Decimal(repr(target)) for target in targets)
    return f"{_signed(plain(float(total)))}/{len(targets)} = {number(float(total / len(targets)), 1)}"


def variance(targets: Sequence[float], value: float) -> str:
    """Of a few numbers: "[(3 − 4)² + (5 − 4)²] ÷ 2 = 1.000"."""
    exact, rows = [Decimal(repr(target)) for target in targets], len(targets)
    (middle,), result, _ = worked(
        lambda middle: Decimal(sum((target - middle) ** 2 for target in exact)) / rows,
        [float(sum(exact) / rows)],
        value,
        write_term=lambda term, more: number(term, more + 1),
    )
    minus = f"+ {middle[1:]}" if middle.startswith("-") else f"− {middle}"
    squares = " + ".join(f"({plain(target)} {minus})²" for target in targets)
    return f"[{squares}] ÷ {rows} = {result}"


def weighted_mean(sizes: Sequence[int], impurities: Sequence[float], value: float) -> str:
    """Of branches with so many rows: "5/14 × 0.971 + 9/14 × 0 = 0.347"."""
    rows = sum(sizes)
    terms, result, _ = worked(
        lambda *terms: Decimal(sum(n * term for n, term in zip(sizes, terms, strict=True))) / rows,
        impurities,
        value,
    )
    products = (f"{size}/{rows} × {term}" for size, term in zip(sizes, terms, strict=True))
    return f"{' + '.join(products)} = {result}"


def gain(before: float, after: float, value: float) -> str:
    (first, second), result, _ = worked(Decimal.__sub__, [before, after], value)
    return f"{first} − {second} = {result}"


def ratio(gain: float, split_information: float, value: float) -> str:
    (above, below), result, _ = worked(Decimal.__truediv__, [gain, split_information], value)
    return f"{above}/{below} = {result}"
