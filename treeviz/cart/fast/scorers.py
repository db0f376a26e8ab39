"""Scoring every way to cut sorted rows in two, quickly in floats and exactly in integers.

A cut's *worth* is its node's rows × its gain. Under every criterion it follows
from each side's number of rows and one more integer, its *tally*:

    criterion       tally                       worth
    squared error   Σ y                         left²/n_left + right²/n_right − whole²/n
    Gini            Σ count²                    left/n_left + right/n_right − whole/n
    entropy         Σ count·log count           left + right − whole, each less n·log n

These are the formulas of `impurities`, times the rows. For Gini, n × (1 − Σp²) is n − Σcount²/n,
and the n's cancel between a node and its two sides.

Tallies change by a known amount as each row crosses the cut, so a cumulative sum gives them all.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from operator import lshift
from typing import NamedTuple

import numpy as np

from ..arrays import FAST_SORT, Array, Bools, Floats, Ints, Longs, longs
from ..checkpoints import paced
from ..inputs import Table
from .integers import DECIMALS, LOG_BITS, c_log_c, count_decimals, whole_targets
from .nodes import Nodes
from .segments import Segments

# Exact worths are integers with this many bits after the point. Two fractions whose denominators
# are below rows³ cannot agree that far without being equal.
BITS = 192
ROUNDING = 1e-14  # bounds a float score's error, as a share of the largest term in it


class Scorer(ABC):
    """A criterion made ready for some nodes."""

    slack: Floats  # (nodes,) scores closer than this may be in the wrong order
    scale: Floats | float  # the worth of a score of 1

    def __init__(self, nodes: Nodes) -> None:
        self.nodes, self.segments = nodes, nodes.segments
        # The sizes of the two sides of a cut just after each position.
        self.n = self.segments.spread(nodes.sizes)
        self.n_left = self.segments.ordinals()
        self.n_right = self.n - self.n_left

    @abstractmethod
    def tallies(self, slots: Longs) -> tuple[Longs, Longs]:
        """Both tallies of the cut after each entry; all (features, positions)."""

    @abstractmethod
    def score(self, left: Longs, right: Longs, at: Ints | slice) -> Floats:
        """The quick worths of cuts with these tallies, made just after the positions `at`."""

    @abstractmethod
    def worth(self, node: int, n_left: int, n_right: int, left: int, right: int) -> int:
        """The exact worth of one cut, times the `unit` of its Scoring."""

    def worths(self, node: Ints, n_left: Ints, left: Longs, right: Longs) -> list[int]:
        """The exact worths of some cuts."""
        sides = n_left.tolist(), (self.nodes.sizes[node] - n_left).tolist()
        return list(map(self.worth, paced(node.tolist()), *sides, left.tolist(), right.tolist()))

    def worths_of(self, goes_left: Bools) -> list[int]:
        """For each node, the exact worth of sending these (positions,) left."""
        slots = self.nodes.slots[np.lexsort((~goes_left, self.segments.owner))]
        left, right = self.tallies(longs(slots[None]))
        n_left = self.segments.sum(goes_left)
        at = self.segments.starts + n_left - 1
        return self.worths(np.arange(len(at)), n_left, left[0, at], right[0, at])


class SumScorer(Scorer):
    """Squared error of integer `values` (positions,), each between 0 and its node's `span`."""

    units: list[int]  # by node: the exact worth of a score of 1

    def __init__(self, nodes: Nodes, values: Longs, span: Floats | float) -> None:
        super().__init__(nodes)
        self.value_of_slot = nodes.by_slot(values)
        totals = self.segments.sum(values)
        self.before, self.after = self.segments.running_totals(totals)
        self.fair_share: Floats = self.segments.spread(totals / nodes.sizes) * self.n_left
        self.weight = self.n / np.maximum(longs(self.n_left) * self.n_right, 1)
        self.slack = ROUNDING * span * span * nodes.sizes

    def tallies(self, slots: Longs) -> tuple[Longs, Longs]:
        left = self.value_of_slot.take(slots)
        np.add.accumulate(left, axis=1, out=left)
        right = self.after - left
        left -= self.before
        return left, right

    def score(self, left: Longs, right: Longs, at: Ints | slice) -> Floats:
        # The formula at the top, rearranged: how far the left sum is from its fair share.
        score = left - self.fair_share[at]
        score *= score
        score *= self.weight[at]
        return score

    def worth(self, node: int, n_left: int, n_right: int, left: int, right: int) -> int:
        # The formula at the top, over a common denominator.
        gap = left * n_right - right * n_left
        return gap * gap * self.units[node] // (n_left * n_right * (n_left + n_right))


class SquaredError(SumScorer):
    def __init__(self, nodes: Nodes, decimals: Array, bits: int) -> None:
        values, tens, twos = whole_targets(nodes, decimals)
        super().__init__(nodes, values, span=values[nodes.segments.ends - 1].astype(np.float64))
        self.scale = np.ldexp(100.0**-tens, -2 * twos)
        factors, shifts = 100 ** (DECIMALS - tens), bits - 2 * twos
        self.units = list(map(lshift, factors.tolist(), shifts.tolist()))


class TwoClassGini(SumScorer):
    """With two classes, Gini impurity is twice the variance of the labels 0 and 1."""

    scale = 2.0

    def __init__(self, nodes: Nodes) -> None:
        super().__init__(nodes, longs(nodes.y), span=1.0)
        self.units = [2 << BITS] * len(nodes)


class CountScorer(Scorer):
    """Tallies of the form Σ term(count), at a cost that does not grow with the classes.

    When the k-th row of a class crosses the cut, the left tally rises by term(k) − term(k − 1),
    whichever class it is. A stable sort of the labels tells each row its k.
    """

    def __init__(self, nodes: Nodes, term: Callable[[Ints], Longs]) -> None:
        super().__init__(nodes)
        counts = nodes.class_counts()
        self.term, self.counts = term, counts
        self.label_of_slot = nodes.by_slot(nodes.y.astype(np.min_scalar_type(counts.shape[1])))
        self.totals = term(counts).sum(axis=1)
        self.before, self.after = self.segments.running_totals(self.totals)
        groups = Segments(counts.T[counts.T > 0])  # as sorted labels lie: by class, then by node
        k = groups.ordinals()
        rest = groups.spread(groups.sizes) - k
        self.rise, self.fall = term(k) - term(k - 1), term(rest + 1) - term(rest)

    def tallies(self, slots: Longs) -> tuple[Longs, Longs]:
        order = self.label_of_slot.take(slots).argsort(axis=1, kind="stable")
        order += np.arange(len(slots))[:, None] * slots.shape[1]
        place = np.empty_like(order)
        place.ravel()[order.ravel()] = np.tile(np.arange(slots.shape[1]), len(slots))
        left = self.rise.take(place).cumsum(axis=1)
        left -= self.before
        return left, self.after - self.fall.take(place).cumsum(axis=1)


class Gini(CountScorer):
    """The tally is Σ count², and `totals` holds that of each whole node."""

    scale = 1.0

    def __init__(self, nodes: Nodes) -> None:
        super().__init__(nodes, lambda count: np.square(longs(count)))
        self.per_left, self.per_right = 1 / self.n_left, 1 / np.maximum(self.n_right, 1)
        self.parent = self.segments.spread(self.totals / nodes.sizes)
        self.wholes: list[int] = self.totals.tolist()
        self.slack = ROUNDING * nodes.sizes

    def score(self, left: Longs, right: Longs, at: Ints | slice) -> Floats:
        score = left * self.per_left[at]
        score += right * self.per_right[at]
        score -= self.parent[at]
        return score

    def worth(self, node: int, n_left: int, n_right: int, left: int, right: int) -> int:
        n, both = n_left + n_right, n_left * n_right
        numerator = (left * n_right + right * n_left) * n - self.wholes[node] * both
        return (numerator << BITS) // (both * n)


class Entropy(CountScorer):
    """Tallies may wrap around in 64 bits. Their differences, at most a bit a row, do not."""

    scale = 2.0**-LOG_BITS

    def __init__(self, nodes: Nodes) -> None:
        self.terms = c_log_c(int(nodes.sizes.max(initial=1)))
        term = self.terms.take
        super().__init__(nodes, term)
        wholes = self.totals - term(nodes.sizes)
        self.offset = term(self.n_left) + term(self.n_right) + self.segments.spread(wholes)
        self.wholes: list[int] = wholes.tolist()
        # Scores are exact already, but rounded logarithms may put a tiny one just below zero.
        self.slack = 64.0 * nodes.sizes

    def score(self, left: Longs, right: Longs, at: Ints | slice) -> Floats:
        score: Floats = (left + right - self.offset[at]).astype(np.float64)
        return score

    def worth(self, node: int, n_left: int, n_right: int, left: int, right: int) -> int:
        sides = left - self.terms.item(n_left) + right - self.terms.item(n_right)
        worth = (sides - self.wholes[node] + 2**63) % 2**64 - 2**63
        return max(worth, 0) << (BITS - LOG_BITS)


CLASS_SCORERS: dict[str, Callable[[Nodes], Scorer]] = {  # by criterion
    "gini": Gini,
    "entropy": Entropy,
}


class Scoring(NamedTuple):
    """A criterion made ready for one table."""

    scorer: Callable[[Nodes], Scorer]
    unit: int  # the exact worth that stands for 1


def scoring_for(criterion: str, table: Table) -> Scoring:
    if table.classes is None:
        if criterion != "squared_error":
            raise ValueError(
                f"{criterion} needs classes, but the target is a number: use squared_error"
            )
        return _squared_error(table.y)
    if criterion == "squared_error":
        raise ValueError("squared_error needs numeric targets, but the target is classes")
    if criterion == "gini" and len(table.class_names) == 2:  # the same worths, sooner
        return Scoring(TwoClassGini, 1 << BITS)
    return Scoring(CLASS_SCORERS[criterion], 1 << BITS)


def _squared_error(y: Floats) -> Scoring:
    # Targets that lie close together need that many more bits after the point.
    gaps = np.diff(np.sort(y, kind=FAST_SORT))
    bits = BITS - 2 * int(np.frexp(gaps[gaps > 0].min(initial=0.5))[1])
    scorer = partial(SquaredError, decimals=count_decimals(y), bits=bits)
    return Scoring(scorer, 100**DECIMALS << bits)
