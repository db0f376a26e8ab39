"""Every candidate is a *cut*: put a node's rows in some order, and send the first few left."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, Bools, Floats, Ints, Longs
from .segments import Segments


class Cuts(NamedTuple):
    """Candidates as parallel arrays."""

    node: Ints
    feature: Ints
    ranking: Ints  # which of a text feature's rankings of its levels; 0 for a number
    n_present: Ints  # rows on the left that have a value
    n_left: Ints  # more than n_present if the missing values go left
    left: Longs  # the two tallies
    right: Longs
    score: Floats

    @property
    def missing_left(self) -> Bools:
        return self.n_left > self.n_present

    def take(self, which: Array | slice) -> "Cuts":
        return Cuts._make([array[which] for array in self])

    def in_tie_order(self) -> "Cuts":
        """By node, then first column, first ranking, lowest threshold, and missing values left."""
        keys = -self.n_left, self.n_present, self.ranking, self.feature, self.node  # the last leads
        return self.take(np.lexsort(keys))


class Shortlist:
    """Picks the *contenders*: the cuts that come within `slack` (nodes,) of their node's best.

    With `turns` (features, nodes), that is the best of the first turn in which the node has a cut.
    """

    def __init__(self, slack: Floats, turns: Ints | None) -> None:
        self.slack, self.turns = slack, turns
        self.best = np.zeros(len(slack))  # so far

    def hopeful(
        self, score: Floats, allowed: Bools, segments: Segments, node: Ints | None = None
    ) -> Bools:
        """Which of one scan's cuts (features, positions) may contend.

        The segments are the nodes, unless the `node` of each is given.
        """
        score *= allowed
        if self.turns is not None:  # any one feature's turn may yet be the first
            bar = segments.max(score) - (self.slack if node is None else self.slack[node])
        elif node is None:
            self.best = np.maximum(self.best, segments.max(np.maximum.reduce(score)))
            bar = self.best - self.slack
        else:
            np.maximum.at(self.best, node, segments.max(np.maximum.reduce(score)))
            bar = (self.best - self.slack)[node]
        hopeful: Bools = allowed & (score >= segments.spread(bar))
        return hopeful

    def contenders(self, cuts: Cuts) -> Cuts:
        """Those of the hopeful cuts of all the scans that still contend."""
        if self.turns is not None:
            turn = self.turns[cuts.feature, cuts.node]
            first = np.full(len(self.best), len(self.turns))
            np.minimum.at(first, cuts.node, turn)
            cuts = cuts.take((turn == first[cuts.node]).nonzero()[0])
            np.maximum.at(self.best, cuts.node, cuts.score)
        return cuts.take((cuts.score >= (self.best - self.slack)[cuts.node]).nonzero()[0])
