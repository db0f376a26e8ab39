"""Scoring every way to cut a line in two, quickly in floats and exactly in integers.

A cut's *worth* is its node's rows × the decrease in impurity. Under every criterion it follows
from each side's number of rows and one more integer, its *tally*:

    squared error   Σ y             worth = left²/n_left + right²/n_right − whole²/n
    Gini            Σ count²        worth = left/n_left + right/n_right − whole/n
    entropy         Σ count·log₂count, less n·log₂n         worth = left + right − whole

Tallies change by a known amount as each row crosses the cut, so a cumulative sum gives them all.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from .arrays import Array, Bools, Floats, Ints, Segments
from .integers import DECIMALS, LOG_BITS, c_log_c, count_decimals, whole_targets
from .nodes import Nodes
from .table import Table

# Exact worths are integers with this many bits after the point. Two fractions whose denominators
# are below rows³ cannot agree that far without being equal.
BITS = 192
ROUNDING = 1e-14  # bounds a float score's error, as a share of the largest term in it


class Scorer(ABC):
    """A criterion made ready for some nodes."""

    slack: Floats  # (nodes,) scores closer than this may be in the wrong order
    scale: Floats  # (nodes,) the worth of a score of 1

    def __init__(self, nodes: Nodes) -> None:
        self.nodes, self.segments = nodes, nodes.segments
        # The sizes of the two sides of a cut just after each position.
        self.n_left = self.segments.offsets() + 1
        self.n_right = self.segments.spread(nodes.sizes) - self.n_left

    @abstractmethod
    def scan(self, slots: Ints) -> tuple[Floats, Ints, Ints]:
        """The score and both tallies of the cut after each entry; all (lines, positions)."""

    @abstractmethod
    def worth(self, node: Ints, n_left: Ints, left: Ints, right: Ints) -> Array:
        """The exact worth of some cuts, as Python integers in the criterion's unit."""

    def worth_of(self, goes_left: Bools) -> Array:
        """The exact worth (nodes,) of sending these (positions,) left."""
        line = self.nodes.slots[np.lexsort((~goes_left, self.segments.owner))]
        _, left, right = self.scan(line[None])
        n_left = self.segments.sum(goes_left)
        at = self.segments.starts + n_left - 1
        return self.worth(np.arange(len(at)), n_left, left[0, at], right[0, at])


class SumScorer(Scorer):
    """Squared error of integer `values` (positions,), each between 0 and its node's `span`."""

    def __init__(self, nodes: Nodes, values: Ints, span: Array) -> None:
        super().__init__(nodes)
        self.value_of_slot = nodes.by_slot(values)
        self.totals = self.segments.sum(values)
        self.whole = self.segments.spread(self.totals)
        n = self.n_left + self.n_right
        self.expected = self.whole / n * self.n_left
        self.weight = n / np.maximum(self.n_left * self.n_right, 1)
        self.slack = ROUNDING * nodes.sizes * span**2

    def scan(self, slots: Ints) -> tuple[Floats, Ints, Ints]:
        left = self.segments.accumulate(self.value_of_slot.take(slots), self.totals)
        # The formula at the top, rearranged: how far the left sum is from its fair share.
        score = left - self.expected
        score *= score
        score *= self.weight
        return score, left, self.whole - left

    def fraction(self, node: Ints, n_left: Ints, left: Ints, right: Ints) -> tuple[Array, Array]:
        n = self.nodes.sizes[node]
        n_right = n - n_left
        gap = left.astype(object) * n_right - right.astype(object) * n_left
        return gap * gap, (n_left * n_right).astype(object) * n


class SquaredError(SumScorer):
    def __init__(self, nodes: Nodes, decimals: Array, bits: int) -> None:
        values, self.tens, self.twos = whole_targets(nodes, decimals)
        super().__init__(nodes, values, values[nodes.segments.ends - 1].astype(np.float64))
        self.bits = bits
        self.scale = np.ldexp(100.0**-self.tens, -2 * self.twos)

    def worth(self, node: Ints, n_left: Ints, left: Ints, right: Ints) -> Array:
        numerator, denominator = self.fraction(node, n_left, left, right)
        numerator *= 100 ** (DECIMALS - self.tens[node])
        return np.asarray((numerator << (self.bits - 2 * self.twos[node])) // denominator)


class TwoClassGini(SumScorer):
    """With two classes, Gini impurity is twice the variance of the labels 0 and 1."""

    def __init__(self, nodes: Nodes) -> None:
        super().__init__(nodes, nodes.y, np.ones(len(nodes)))
        self.scale = np.full(len(nodes), 2.0)

    def worth(self, node: Ints, n_left: Ints, left: Ints, right: Ints) -> Array:
        numerator, denominator = self.fraction(node, n_left, left, right)
        return np.asarray((numerator << (BITS + 1)) // denominator)


class CountScorer(Scorer):
    """Tallies of the form Σ term(count), at a cost that does not grow with the classes.

    When the k-th row of a class crosses the cut, the left tally rises by term(k) − term(k − 1),
    whichever class it is. A stable sort of the labels tells each row its k.
    """

    def __init__(self, nodes: Nodes, term: Callable[[Ints], Ints]) -> None:
        super().__init__(nodes)
        counts = nodes.class_counts()
        self.label_of_slot = nodes.by_slot(nodes.y.astype(np.min_scalar_type(counts.shape[1])))
        self.totals = term(counts).sum(axis=1)
        self.whole = self.segments.spread(self.totals)
        groups = Segments(counts.T[counts.T > 0])  # as sorted labels lie: by class, then by node
        before = groups.offsets()
        remaining = groups.spread(groups.sizes) - before
        self.rise = term(before + 1) - term(before)
        self.fall = term(remaining) - term(remaining - 1)

    def tallies(self, slots: Ints) -> tuple[Ints, Ints]:
        order = self.label_of_slot.take(slots).argsort(axis=1, kind="stable")
        order += np.arange(len(slots))[:, None] * slots.shape[1]
        rises, falls = np.empty_like(order), np.empty_like(order)
        rises.ravel()[order], falls.ravel()[order] = self.rise, self.fall
        left = self.segments.accumulate(rises, self.totals)
        return left, self.whole - self.segments.accumulate(falls, self.totals)


class Gini(CountScorer):
    def __init__(self, nodes: Nodes) -> None:
        super().__init__(nodes, np.square)
        self.per_left, self.per_right = 1 / self.n_left, 1 / np.maximum(self.n_right, 1)
        self.parent = self.segments.spread(self.totals / nodes.sizes)
        self.slack = ROUNDING * nodes.sizes
        self.scale = np.ones(len(nodes))

    def scan(self, slots: Ints) -> tuple[Floats, Ints, Ints]:
        left, right = self.tallies(slots)
        score = left * self.per_left
        score += right * self.per_right
        score -= self.parent
        return score, left, right

    def worth(self, node: Ints, n_left: Ints, left: Ints, right: Ints) -> Array:
        n = self.nodes.sizes[node]
        n_right = n - n_left
        both = (n_left * n_right).astype(object)
        children = left.astype(object) * n_right + right.astype(object) * n_left
        return np.asarray(((children * n - both * self.totals[node]) << BITS) // (both * n))


class Entropy(CountScorer):
    """Tallies may wrap around in 64 bits. Their differences, at most a bit a row, do not."""

    def __init__(self, nodes: Nodes) -> None:
        term = c_log_c(int(nodes.sizes.max(initial=1))).take
        super().__init__(nodes, term)
        self.size_left, self.size_right = term(self.n_left), term(self.n_right)
        self.parents = self.totals - term(nodes.sizes)
        self.parent = self.segments.spread(self.parents)
        # Scores are exact already, but rounded logarithms may put a tiny one just below zero.
        self.slack = 64.0 * nodes.sizes
        self.scale = np.full(len(nodes), 2.0**-LOG_BITS)

    def scan(self, slots: Ints) -> tuple[Floats, Ints, Ints]:
        left, right = self.tallies(slots)
        left -= self.size_left
        right -= self.size_right
        return (left + right - self.parent).astype(np.float64), left, right

    def worth(self, node: Ints, n_left: Ints, left: Ints, right: Ints) -> Array:
        worth = np.maximum(left + right - self.parents[node], 0)
        return np.asarray(worth.astype(object) << (BITS - LOG_BITS))


class Criterion(NamedTuple):
    scorer: Callable[[Nodes], Scorer]
    unit: int  # the exact worth that stands for 1


def choose_criterion(name: str, table: Table) -> Criterion:
    if table.classes is None and name != "squared_error":
        raise ValueError(f"{name} needs classes, but the target is a number: use squared_error")
    if table.classes is not None and name == "squared_error":
        raise ValueError("squared_error needs numeric targets, but the target is classes")
    if name == "entropy":
        return Criterion(Entropy, 1 << BITS)
    if name == "gini":
        return Criterion(TwoClassGini if len(table.class_names) == 2 else Gini, 1 << BITS)
    # Targets that lie close together need that many more bits after the point.
    gaps = np.diff(np.sort(table.y))
    bits = BITS - 2 * int(np.frexp(gaps[gaps > 0].min(initial=0.5))[1])
    scorer = partial(SquaredError, decimals=count_decimals(table.y), bits=bits)
    return Criterion(scorer, 100**DECIMALS << bits)
