"""A split in words: the one wording of diagrams, captions and rules. No threshold is rounded."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, nextafter

from .inputs import Feature
from .splits import Split, other_levels

FEW_LEVELS = 3  # this many are listed even where "is not …" would be shorter
DENIALS = frozenset({"false", "no"})
# A category that could be mistaken for part of the sentence around it is put in quotes.
CONFUSING = re.compile(
    r'(^|\s)(or|nor|and|then)(\s|$)|^(not|neither)(\s|$)|^missing$|^\s|\s$|^$|["\n\r]', re.I
)


def question(
    split: Split, features: Sequence[Feature], left: bool | None = None
) -> tuple[str, str]:
    """The feature's label, and what is asked of it: ("age", "≤ 6.5"), ("outlook", "is overcast").

    Given a side, it is what holds on that side instead, whichever answer leads there.
    """
    feature = features[split.feature]
    side = yes_is_left(split, features) if left is None else left
    return Condition.of(split, feature, side).said(feature)


def yes_is_left(split: Split, features: Sequence[Feature]) -> bool:
    """Whether the question asks about the left child. It asks about the one simpler to name."""
    feature = features[split.feature]
    if split.levels is None:  # "is missing" and "is Dream", and not their denials
        return split.threshold != inf and not feature.marks
    names = feature.levels or ()

    def effort(levels: frozenset[int], takes_missing: bool) -> tuple[int, bool, bool]:
        denies = len(levels) == 1 and names[min(levels)].lower() in DENIALS
        return len(levels), takes_missing and feature.has_missing, denies

    right = other_levels(feature, split.levels)
    return effort(split.levels, split.missing_left) <= effort(right, not split.missing_left)


@dataclass(frozen=True)
class Condition:
    """The values of one feature that lead to a node. With no arguments, it is all of them."""

    missing: bool = True
    above: float = -inf
    up_to: float = inf
    levels: frozenset[int] = frozenset()
    excluded: bool = True  # whether `levels` are those kept out: a column may have thousands
    # Another library may ask x < 3. That is held as x ≤ the float just below 3, and such bounds
    # are listed here, to be written as they were asked.
    strict: frozenset[float] = frozenset()

    @classmethod
    def of(cls, split: Split, feature: Feature, left: bool) -> "Condition":
        """What holds on one side of a split."""
        missing = split.missing_left == left
        if split.threshold is not None:
            bound = nextafter(split.threshold, -inf) if split.strict else split.threshold
            bounds = (-inf, bound) if left else (bound, inf)
            return cls(missing, *bounds, strict=frozenset([bound] if split.strict else []))
        return cls(missing, levels=split.named(feature), excluded=split.unseen_left == left)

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
            self.strict | other.strict,
        )

    def sentence(self, feature: Feature) -> str:
        """With the feature's name: "2.45 < length ≤ 4.95"."""
        words = " ".join(self.said(feature))
        if not -inf < self.above < self.up_to < inf:
            return words
        sign = "≤" if self.above in self.strict else "<"
        return f"{self._bound(self.above, feature)} {sign} {words}"

    def said(self, feature: Feature) -> tuple[str, str]:
        """What it is about, and what holds of that."""
        if not feature.marks or feature.has_missing:
            return feature.label, self.words(feature)
        subject, level = feature.marks
        return subject, f"is {'not ' if self.up_to < inf else ''}{_quoted(level)}"

    def words(self, feature: Feature) -> str:
        """What follows the feature's name. Missing values are mentioned if the feature has any."""
        or_missing = " or missing" if feature.has_missing and self.missing else ""
        if feature.levels is not None:
            return self._level_words(feature, or_missing)
        if self.above >= self.up_to:
            return "is missing"
        if self.up_to < inf:
            sign = "<" if self.up_to in self.strict else "≤"
            return f"{sign} {self._bound(self.up_to, feature)}{or_missing}"
        if self.above > -inf:
            sign = "≥" if self.above in self.strict else ">"
            return f"{sign} {self._bound(self.above, feature)}{or_missing}"
        return "is not missing"

    def _bound(self, bound: float, feature: Feature) -> str:
        text = feature.show(nextafter(bound, inf) if bound in self.strict else bound)
        return _quoted(text) if feature.order else text

    def _level_words(self, feature: Feature, or_missing: str) -> str:
        """The levels that pass, unless they are many and fewer are kept out."""
        names = feature.levels or ()
        passing = len(names) - len(self.levels) if self.excluded else len(self.levels)
        if passing == 0:
            return "is missing"
        if passing == len(names):
            return "is not missing"
        positive = passing <= max(FEW_LEVELS, len(names) - passing)
        levels = other_levels(feature, self.levels) if positive == self.excluded else self.levels
        listed = [_quoted(names[code]) for code in sorted(levels)]
        if positive:
            return f"is {' or '.join(listed)}{or_missing}"
        if feature.has_missing and not self.missing:
            listed.append("missing")
        words = f"is not {listed[0]}" if len(listed) == 1 else f"is neither {' nor '.join(listed)}"
        return f"{words}, or is missing" if or_missing else words


def _quoted(level: str) -> str:
    return json.dumps(level, ensure_ascii=False) if CONFUSING.search(level) else level
