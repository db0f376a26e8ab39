"""Names, questions and nodes as they are written on screen."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from treeviz import cart
from treeviz.cart import Feature, Split, Tree
from treeviz.figures.numbers import apart, means, number, printed
from treeviz.figures.shortening import LONGEST_NAME as LONGEST_NAME
from treeviz.figures.shortening import name as name
from treeviz.figures.shortening import short_names as short_names
from treeviz.figures.shortening import shorten as shorten

CRITERIA = {
    **{name: definition.title for name, definition in cart.DEFINITIONS.items()},
    # Only a user's own model has these.
    "absolute_error": "absolute error",
    "poisson": "half Poisson deviance",
}
LONGEST_CONDITION = 240


def count(many: int, noun: str, plural: str = "") -> str:
    return f"{many:,} {noun if many == 1 else plural or noun + 's'}"


def label(features: Sequence[Feature], feature: int, most: int = LONGEST_NAME) -> str:
    """The name of one of a table's features."""
    return name(features[feature].label, most, (each.label for each in features))


def wrap(text: str, width: int) -> str:
    """Break lines at spaces, after underscores and between theWordsOfCamelCase."""
    if len(text) <= width:
        return text
    lines = [""]
    for word in re.split(r"(?<=[ _])(?<![≤<≥>] )|(?<=[a-z])(?=[A-Z])", text):
        if lines[-1] and len(lines[-1] + word.rstrip()) > width:
            lines.append("")
        lines[-1] += word
    return "\n".join(line.strip() for line in lines)


def question(
    split: Split, features: Sequence[Feature], left: bool | None = None
) -> tuple[str, str]:
    """The feature, and what is asked of it. Given a side, it is what holds on that side."""
    brief = [*features[: split.feature], _brief(features, split.feature)]
    return cart.question(split, brief, left)


def asked(split: Split, features: Sequence[Feature], left: bool | None = None) -> str:
    return " ".join(question(split, features, left))


def asked_briefly(split: Split, features: Sequence[Feature], most: int) -> str:
    """A question in at most `most` letters. The name gives way first, down to half of them."""
    subject, condition = question(split, features)
    room = max(most - len(condition) - 1, most // 2)
    if not features[split.feature].marks:
        subject = label(features, split.feature, min(room, LONGEST_NAME))
    return shorten(f"{subject} {condition}", most)


def answer(split: Split, features: Sequence[Feature], left: bool) -> str:
    """The word on the edge to one side. A question about categories may have "yes" on the right."""
    return "yes" if left == cart.yes_is_left(split, features) else "no"


def conditions(tree: Tree, nodes: Iterable[int]) -> list[list[str]]:
    """What leads to each node, one condition a feature."""
    used = set(tree.splits.feature.tolist())
    features = tuple(
        _brief(tree.features, f) if f in used else each for f, each in enumerate(tree.features)
    )
    whole = replace(tree, features=features).conditions(nodes)
    return [[shorten(part, LONGEST_CONDITION) for part in parts] for parts in whole]


def _brief(features: Sequence[Feature], f: int) -> Feature:
    """One of them, with names short enough that a question can list hundreds."""
    feature = features[f]
    if max(map(len, (feature.label, *(feature.names or ())))) <= LONGEST_NAME:
        return feature
    levels, order = (each and tuple(short_names(each)) for each in (feature.levels, feature.order))
    if marks := feature.marks:
        subjects, categories = zip(*(each.marks for each in features if each.marks), strict=True)
        marks = name(marks[0], among=subjects), name(marks[1], among=categories)
    return replace(feature, name=label(features, f), levels=levels, order=order, marks=marks)


def size(tree: Tree) -> str:
    return f"{count(tree.n_leaves, 'leaf', 'leaves')}, depth {tree.depth}"


def root(tree: Tree) -> str:
    return asked(tree.split(0), tree.features) if tree.step[0] else "no split"


def value(feature: Feature, encoded: float) -> str:
    """One row's value, exactly."""
    return name(feature.show(float(encoded)), among=feature.names or ())


def roughly(feature: Feature, places: Iterable[float]) -> list[str]:
    """Places along a feature: short numbers, or the date or the category at or below each."""
    if not feature.resolution:
        return apart(places)
    return [
        value(feature, math.floor(at * feature.resolution + 1e-3) / feature.resolution)
        for at in places
    ]


def predictions(tree: Tree, nodes: Sequence[int]) -> dict[int, str]:
    """What these nodes predict, written so that different means look different."""
    values = tree.value[list(nodes)].tolist()
    if tree.classes is None:
        return dict(zip(nodes, means(values, tree.impurity[0]), strict=True))
    classes = short_names(tree.class_names)
    return {node: classes[k] for node, k in zip(nodes, values, strict=True)}


def largest(
    sizes: Sequence[float], most: int, weights: Sequence[float] = ()
) -> tuple[list[int], list[int]]:
    """Of the classes that have a size: the `most` largest or heaviest, in order; and the others."""
    present = [k for k, size in enumerate(sizes) if size]
    if len(present) <= most:
        return present, []
    present.sort(key=lambda k: -(weights or sizes)[k])
    return sorted(present[:most]), present[most:]


def tally(counts: Sequence[float], names: Sequence[str], most: int = 6) -> str:
    """Class counts or weights with their names: the largest few, in class order."""
    (named, others), short = largest(counts, most), short_names(names, 30)
    parts = [f"{short[k]}: {_weight(counts[k])}" for k in named]
    if others:
        parts.append(f"others: {_weight(sum(counts[k] for k in others))}")
    return ", ".join(parts)


def _weight(weight: float) -> str:
    whole = round(weight)
    return f"{whole:,}" if weight == whole or weight >= 1000 else number(weight)


def contents(tree: Tree, node: int, prediction: str) -> str:
    if tree.counts is not None:
        return tally(tree.counts[node].tolist(), tree.class_names)
    if tree.classes is not None:  # a model with weights keeps no counts
        return f"predicts {prediction}"
    if tree.corrects:
        return f"correction {prediction}"
    return f"{average(tree)} {name(tree.target)} {prediction}"


def weights(tree: Tree, node: int) -> str:
    """What a node's rows weigh, in a tree whose weights decide."""
    assert tree.weights is not None
    if tree.classes is None:
        return f"{_weight(float(tree.weights[node]))} in all"
    return tally(tree.weights[node].tolist(), tree.class_names)


def rows(tree: Tree, node: int) -> str:
    """A node's rows, and what they weigh where that decides."""
    many = count(tree.rows[node], "row")
    if tree.weights is None:
        return many
    return f"{many} of weight {_weight(float(tree.weights[node].sum()))}"


def average(tree: Tree) -> str:
    """What a leaf of a regression tree predicts."""
    kind = "median" if tree.criterion == "absolute_error" else "mean"
    return kind if tree.weights is None else f"weighted {kind}"


def gain_name(criterion: str) -> str:
    return "information gain" if criterion == "entropy" else "gain"


def impurity(criterion: str, value: float) -> str:
    return f"{CRITERIA[criterion]} {printed(value)}"


def regions(tree: Tree, nodes: Iterable[int]) -> list[str]:
    return [" and ".join(parts) or "all rows" for parts in conditions(tree, nodes)]
