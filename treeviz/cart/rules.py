"""A tree in words. The printed rule is the rule used: no threshold is rounded."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf, log10, sqrt
from typing import TYPE_CHECKING

from .inputs import Feature, plain
from .splits import Split
from .watch import paced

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


Premise = dict[int, tuple[Condition, str]]  # by feature, each condition with its sentence


def question(split: Split, features: Sequence[Feature], left: bool = True) -> tuple[str, str]:
    """The feature's label, and what holds for the left or the right child: ("age", "≤ 6.5").

    Missing values are mentioned if the feature has any. "is not false" is hard to answer, so where
    it is no longer the other levels are named, which is the same for any row of the table.
    """
    feature = features[split.feature]
    side = _side(split, feature, left)
    rest = frozenset(range(len(feature.levels or ()))) - side.levels
    if side.excluded and side.levels and 0 < len(rest) <= len(side.levels):
        side = Condition(side.missing, levels=rest, excluded=False)
    return feature.label, _words(side, feature)


def conditions(tree: "Tree", nodes: Iterable[int]) -> list[list[str]]:
    """What leads to each node, one condition a feature: ["2.45 < length ≤ 4.95", "sex is male"]."""
    return [_sentences(premise) for premise in _premises(tree, nodes)]


def leaves_in_order(tree: "Tree") -> list[int]:
    """From left to right."""
    leaves, stack = [], [0]
    while stack:
        if tree.step[node := stack.pop()]:
            stack += [int(tree.right[node]), int(tree.left[node])]
        else:
            leaves.append(node)
    return leaves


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
    lines, leaves = [], leaves_in_order(tree)
    for leaf, premise in zip(leaves, _premises(tree, leaves), strict=True):
        line = f"if {' and '.join(_sentences(premise))} then" if premise else "always"
        line += f" {outcome(tree, leaf)}"
        open_to_gaps = [tree.features[c] for c, (each, _) in premise.items() if each.missing]
        unsaid = [feature.label for feature in open_to_gaps if not feature.has_missing]
        lines.append(f"{line}  [also if missing: {', '.join(unsaid)}]" if unsaid else line)
    return "\n".join(lines)


def _premises(tree: "Tree", nodes: Iterable[int]) -> Iterator[Premise]:
    """Each node's premise is its parent's, narrowed by one answer and worked out only once."""
    known: dict[int, Premise] = {0: {}}
    for node in paced(nodes):
        path = [node]
        while path[-1] not in known:
            path.append(int(tree.parent[path[-1]]))
        for parent, child in pairwise(reversed(path)):
            split = tree.split(parent)
            feature = tree.features[split.feature]
            before, _ = known[parent].get(split.feature, (Condition(), ""))
            after = before & _side(split, feature, left=bool(child % 2))
            known[child] = known[parent] | {split.feature: (after, _sentence(after, feature))}
        yield known[node]


def _sentences(premise: Premise) -> list[str]:
    """Ready to be joined by "and": an "or missing" that could reach further is in brackets."""
    loose = (" or missing", " or is missing") if len(premise) > 1 else ()
    return [f"({words})" if words.endswith(loose) else words for _, words in premise.values()]


def _side(split: Split, feature: Feature, left: bool) -> Condition:
    missing = split.missing_left == left
    if split.threshold is not None:
        bounds = (-inf, split.threshold) if left else (split.threshold, inf)
        return Condition(missing, *bounds)
    levels = split.levels or frozenset()
    named = frozenset(range(len(feature.levels or ()))) - levels if split.unseen_left else levels
    return Condition(missing, levels=named, excluded=split.unseen_left == left)


def _sentence(condition: Condition, feature: Feature) -> str:
    words = _words(condition, feature)
    between = -inf < condition.above < condition.up_to < inf
    if between:
        return f"{_bound(condition.above, feature)} < {feature.label} {words}"
    return f"{feature.label} {words}"


def _words(condition: Condition, feature: Feature) -> str:
    """What follows the feature's name. Of two bounds, only the upper one does."""
    or_missing = " or missing" if feature.has_missing and condition.missing else ""
    if condition.above >= condition.up_to or not (condition.levels or condition.excluded):
        return "is missing"
    if condition.up_to < inf:
        return f"≤ {_bound(condition.up_to, feature)}{or_missing}"
    if condition.above > -inf:
        return f"> {_bound(condition.above, feature)}{or_missing}"
    if feature.levels is None or not condition.levels:
        return "is not missing"
    names = " or ".join(_quoted(feature.levels[code]) for code in sorted(condition.levels))
    if not condition.excluded:
        return f"is {names}{or_missing}"
    if not feature.has_missing:
        return f"is not {names}"
    return f"is not {names}, or is missing" if condition.missing else f"is not {names}, nor missing"


def _bound(threshold: float, feature: Feature) -> str:
    return _quoted(feature.show(threshold)) if feature.order else feature.show(threshold)


def _quoted(level: str) -> str:
    return json.dumps(level, ensure_ascii=False) if CONFUSING.search(level) else level
