"""Numbers and names as they are written on screen."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from treeviz.cart import Feature, Split, Tree, conditions, question

CRITERIA = {"gini": "Gini", "entropy": "entropy", "squared_error": "squared error"}


def number(value: float, digits: int = 3) -> str:
    """A measured value to a few significant digits; whole parts are never rounded away."""
    if value and not 1e-9 <= abs(value) < 1e15:
        return f"{value:.{digits}g}"
    whole = len(f"{abs(value):.0f}")
    text = np.format_float_positional(value + 0.0, max(digits, whole), fractional=False, trim="-")
    return text


def amount(value: float, more: int = 0) -> str:
    """An impurity or a gain: three decimals and `more`, unless it is very small or large."""
    if 0.001 <= value < 10:
        return f"{value:.{3 + more}f}"
    return number(value, (2 if value < 1 else 4) + more)


def percent(share: float) -> str:
    """A share that reads 100% only if it is."""
    return f"{share:.0%}" if share in (0, 1) else f"{min(max(share, 0.001), 0.999):.1%}"


def count(many: int, noun: str, plural: str = "") -> str:
    return f"{many:,} {noun if many == 1 else plural or noun + 's'}"


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def wrap(text: str, width: int) -> str:
    """Break lines at spaces, after underscores and between theWordsOfCamelCase."""
    lines = [""]
    for word in re.split(r"(?<=[ _])|(?<=[a-z])(?=[A-Z])", text):
        if lines[-1] and len(lines[-1] + word.rstrip()) > width:
            lines.append("")
        lines[-1] += word
    return "\n".join(line.strip() for line in lines)


def asked(split: Split, features: Sequence[Feature], left: bool = True) -> str:
    return " ".join(question(split, features, left=left))


def root(tree: Tree) -> str:
    return asked(tree.split(0), tree.features) if tree.step[0] else "no split"


def last_answer(tree: Tree, node: int) -> str:
    if node == 0:
        return "the root"
    parent = tree.parent[node]
    return shorten(asked(tree.split(parent), tree.features, node == tree.left[parent]), 80)


def value(feature: Feature, encoded: float) -> str:
    """One row's value, exactly."""
    if np.isnan(encoded):
        return "missing"
    return feature.levels[int(encoded)] if feature.levels else number(encoded, 17)


def prediction(tree: Tree, node: int) -> str:
    value = tree.value[node]
    return number(value) if tree.classes is None else tree.class_names[int(value)]


def tally(counts: Sequence[int], names: Sequence[str], most: int = 6) -> str:
    """Class counts with their names: the largest few, in class order."""
    present = [k for k in np.argsort(np.negative(counts), kind="stable") if counts[k]]
    parts = [f"{names[k]}: {counts[k]:,}" for k in sorted(present[:most])]
    others = sum(counts[k] for k in present[most:])
    return ", ".join([*parts, f"others: {others:,}"] if others else parts)


def contents(tree: Tree, node: int) -> str:
    if tree.counts is None:
        return f"mean {tree.target} {prediction(tree, node)}"
    return tally(tree.counts[node].tolist(), tree.class_names)


def regions(tree: Tree, nodes: Iterable[int]) -> list[str]:
    return [" and ".join(parts) or "all rows" for parts in conditions(tree, nodes)]


def describe(tree: Tree, node: int, region: str) -> str:
    """What a hover says about a node."""
    lines = [
        shorten(region, 300),
        f"{count(tree.rows[node], 'row')} · {contents(tree, node)}",
        f"{CRITERIA[tree.criterion]} {amount(tree.impurity[node])}",
    ]
    if tree.step[node]:
        split = tree.split(node)
        lines.append(f"Its split: {shorten(asked(split, tree.features), 200)}")
        lines.append(f"A missing value goes to {'yes' if split.missing_left else 'no'}.")
    return "\n".join(lines)
