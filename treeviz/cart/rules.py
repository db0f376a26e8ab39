"""The parts of an if-then rule: the premise that leads to a node, and its outcome."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from math import inf, log10, sqrt
from typing import NamedTuple

from .arrays import Ints
from .checkpoints import paced
from .inputs import Feature, plain
from .questions import Condition
from .splits import Split

UNASKED = Condition(), ""


class Premise(NamedTuple):
    """All the answers on the way to a node, merged into one condition for each feature."""

    features: Sequence[Feature]
    conditions: dict[int, tuple[Condition, str]]  # by feature, each with its sentence

    def narrowed(self, split: Split, left: bool) -> "Premise":
        feature = self.features[split.feature]
        before, _ = self.conditions.get(split.feature, UNASKED)
        after = before & Condition.of(split, feature, left)
        changed = {split.feature: (after, after.sentence(feature))}
        return Premise(self.features, self.conditions | changed)

    def sentences(self) -> list[str]:
        """Ready to be joined by "and": an "or missing" that could reach further is in brackets."""
        loose = (" or missing", " or is missing") if len(self.conditions) > 1 else ()
        return [f"({s})" if s.endswith(loose) else s for _, s in self.conditions.values()]

    def rule(self, outcome: str, note_missing: bool) -> str:
        """One line. The note lists the features that may be missing here, yet never were."""
        if not self.conditions:
            return f"always {outcome}"
        line = f"if {' and '.join(self.sentences())} then {outcome}"
        may_miss = [self.features[f] for f, (each, _) in self.conditions.items() if each.missing]
        unsaid = ", ".join(each.label for each in may_miss if not (each.has_missing or each.filled))
        return f"{line}  [also if missing: {unsaid}]" if note_missing and unsaid else line


def premises(
    nodes: Iterable[int],
    parent: Ints,
    split_of: Callable[[int], Split],
    features: Sequence[Feature],
) -> Iterator[Premise]:
    """Each node's premise is its parent's, narrowed by one answer and worked out only once."""
    known = {0: Premise(features, {})}
    for node in paced(nodes):
        path = [node]
        while path[-1] not in known:
            path.append(int(parent[path[-1]]))
        for above, child in pairwise(reversed(path)):
            is_left = child % 2 == 1  # step k makes nodes 2k − 1 and 2k
            known[child] = known[above].narrowed(split_of(above), is_left)
        yield known[node]


def class_outcome(name: str, right: int, rows: int) -> str:
    """A class, which is right for some of the rows: "setosa (50 rows, 100% pure)"."""
    return f"{name} ({counted(rows)}, {purity(right, rows)} pure)"


def mean_outcome(mean: float, variance: float | None, rows: str, root_variance: float) -> str:
    """A mean: "26.5294 (17 rows, sd 2.83)"."""
    digits = min(15, 6 + digits_above_spread(mean, root_variance))
    spread = "" if variance is None else f", sd {plain(sqrt(variance), digits=3)}"
    return f"{plain(mean, digits)} ({rows}{spread})"


def digits_above_spread(mean: float, variance: float) -> int:
    """Means that are large beside their spread need so many more digits to be told apart."""
    return int(log10(max(abs(mean) / (sqrt(variance) or inf), 1)))


def purity(right: float, whole: float = 1) -> str:
    return "100%" if right >= whole else f"{min(99, round(100 * right / whole))}%"


def counted(rows: int) -> str:
    return "1 row" if rows == 1 else f"{rows} rows"
