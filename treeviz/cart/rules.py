"""A tree in words. The printed rule is the rule used: no threshold is rounded."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, log10, sqrt
from typing import TYPE_CHECKING

from .columns import plain
from .splits import Split
from .table import Feature

if TYPE_CHECKING:
    from .tree import Tree

# A category that could be mistaken for part of the sentence around it is put in quotes.
CONFUSING = re.compile(
    r'(^|\s)(or|nor|and|then)(\s|$)|^not(\s|$)|^missing$|^\s|\s$|^$|["\n\r]', re.I
)


@dataclass(frozen=True)
class Condition:
    """The values of one feature that lead to a node."""

    missing: bool = True
    above: float = -inf
    up_to: float = inf
    levels: frozenset[int] = frozenset()
    excluded: bool = True  # whether `levels` are the ones kept out, which lets unseen ones in

    def __and__(self, other: "Condition") -> "Condition":
        if self.excluded and other.excluded:
            levels = self.levels | other.levels
        elif self.excluded or other.excluded:
            levels = other.levels - self.levels if self.excluded else self.levels - other.levels
        else:
            levels = self.levels & other.levels
        return Condition(
            self.missing and other.missing,
            max(self.above, other.above),
            min(self.up_to, other.up_to),
            levels,
            self.excluded and other.excluded,
        )


def question(
    split: Split, features: Sequence[Feature], left: bool = True, missing: bool = False
) -> tuple[str, str]:
    """The feature's label, and what holds for the left or the right child: ("age", "≤ 6.5").

    Missing values are mentioned if the feature has any, or if `missing` asks for it.
    """
    feature = features[split.feature]
    return feature.label, _words(_side(split, feature, left), feature, missing)


def conditions(tree: "Tree", node: int, missing: bool = False) -> list[str]:
    """What leads to a node, one condition a feature: ["2.45 < length ≤ 4.95", "sex is male"]."""
    path = [node]
    while path[-1] != 0:
        path.append(tree.parent[path[-1]])
    merged: dict[int, Condition] = {}
    for child in reversed(path[:-1]):
        merged = _narrow(merged, tree, child)
    return [_sentence(each, tree.features[column], missing) for column, each in merged.items()]


def outcome(tree: "Tree", node: int) -> str:
    """What a node predicts, and on what evidence: "setosa (50 rows, 100% pure)"."""
    rows, value = int(tree.rows[node]), tree.value[node]
    covered = f"{rows} row" if rows == 1 else f"{rows} rows"
    if tree.counts is None:
        # Means that are large beside their spread need more digits to be told apart.
        ratio = abs(value) / (sqrt(tree.impurity[0]) or inf)
        mean = plain(value, digits=min(15, 6 + int(log10(max(ratio, 1)))))
        return f"{mean} ({covered}, sd {plain(sqrt(tree.impurity[node]), digits=3)})"
    right = int(tree.counts[node, value])
    percent = 100 if right == rows else min(99, round(100 * right / rows))
    return f"{tree.class_names[value]} ({covered}, {percent}% pure)"


def rules(tree: "Tree") -> str:
    """One line a leaf, from left to right.

    A missing value meets a condition only where the line says so. For features that had none in
    training, that is said at the end of the line, to keep the conditions short.
    """
    lines = []
    stack: list[tuple[int, dict[int, Condition]]] = [(0, {})]
    while stack:
        node, merged = stack.pop()
        if tree.step[node]:
            for child in (tree.right[node], tree.left[node]):
                stack.append((child, _narrow(merged, tree, child)))
            continue
        pairs = [(condition, tree.features[column]) for column, condition in merged.items()]
        premise = _all_of([_sentence(each, feature, False) for each, feature in pairs])
        line = f"if {premise} then {outcome(tree, node)}" if pairs else f"always {outcome(tree, 0)}"
        unsaid = [f.label for each, f in pairs if each.missing and not f.has_missing]
        lines.append(f"{line}  [may be missing: {', '.join(unsaid)}]" if unsaid else line)
    return "\n".join(lines)


def _all_of(sentences: list[str]) -> str:
    """Joined by "and", with brackets where an "or missing" could be read as reaching further."""
    if len(sentences) == 1:
        return sentences[0]
    loose = (" or missing", " or is missing")
    return " and ".join(f"({each})" if each.endswith(loose) else each for each in sentences)


def _narrow(merged: dict[int, Condition], tree: "Tree", child: int) -> dict[int, Condition]:
    """The conditions of a node's parent, with the one that leads on to the node."""
    split = tree.split(tree.parent[child])
    side = _side(split, tree.features[split.feature], left=bool(child % 2))
    return merged | {split.feature: merged.get(split.feature, Condition()) & side}


def _side(split: Split, feature: Feature, left: bool) -> Condition:
    missing = split.missing_left == left
    if split.threshold is not None:
        bounds = (-inf, split.threshold) if left else (split.threshold, inf)
        return Condition(missing, *bounds)
    levels = split.levels or frozenset()
    named = frozenset(range(len(feature.levels or ()))) - levels if split.unseen_left else levels
    return Condition(missing, levels=named, excluded=split.unseen_left == left)


def _sentence(condition: Condition, feature: Feature, missing: bool) -> str:
    words = _words(condition, feature, missing)
    between = -inf < condition.above < condition.up_to < inf
    return f"{plain(condition.above)} < " * between + f"{feature.label} {words}"


def _words(condition: Condition, feature: Feature, mention_missing: bool) -> str:
    """What follows the feature's name. Of two bounds, only the upper one does."""
    mention_missing = mention_missing or feature.has_missing
    or_missing = " or missing" if mention_missing and condition.missing else ""
    if condition.above >= condition.up_to or not (condition.levels or condition.excluded):
        return "is missing"
    if condition.up_to < inf:
        return f"≤ {plain(condition.up_to)}{or_missing}"
    if condition.above > -inf:
        return f"> {plain(condition.above)}{or_missing}"
    if feature.levels is None or not condition.levels:
        return "is not missing"
    names = " or ".join(_quoted(feature.levels[code]) for code in sorted(condition.levels))
    if not condition.excluded:
        return f"is {names}{or_missing}"
    if not mention_missing:
        return f"is not {names}"
    return f"is not {names}, or is missing" if condition.missing else f"is not {names}, nor missing"


def _quoted(level: str) -> str:
    return json.dumps(level, ensure_ascii=False) if CONFUSING.search(level) else level
