"""What the slider moves through: a tree for each value of one limit, each larger than the last."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from treeviz.analysis import ladders
from treeviz.analysis.scores import curve, values_by_stage
from treeviz.cart import Table, Tree
from treeviz.cart.arrays import Array, Floats
from treeviz.figures.growth import Growth
from treeviz.figures.theme import Paint
from treeviz.lessons.common.growing import (
    MAX_DEPTH,
    MAX_LEAF_NODES,
    MIN_SAMPLES_LEAF,
    MIN_SAMPLES_SPLIT,
    affordable,
    limits_for,
)
from treeviz.lessons.common.settings import Settings
from treeviz.lessons.overfit.options import SLIDER

OPENING_DEPTH = 4
OPENING_LEAVES = 16
THIN = 2  # rows; a leaf that rests on no more is flagged
FITS = (3, 24)  # fewest and most
FIT_CELLS = 10_000_000  # rows × features × fits that take two seconds or so

CUTS = {MAX_LEAF_NODES.name: ladders.by_leaves, MIN_SAMPLES_SPLIT.name: ladders.by_rows_to_split}


@dataclass(frozen=True)
class Ladder:
    limit: str
    values: list[int]  # by notch
    growths: list[Growth]  # one tree in stages, or a still one for each notch

    @classmethod
    def of(
        cls, whole: Tree, train: Table, paint: Paint, settings: Settings, deepest: int
    ) -> "Ladder":
        """Up to the `whole` tree. Depths go on to `deepest`, even if that tree stops sooner."""
        limit = settings[SLIDER]
        if limit == MIN_SAMPLES_LEAF.name:
            fits = affordable(train, FIT_CELLS, *FITS)
            trees = ladders.by_rows_in_a_leaf(whole, train, limits_for(train, settings), fits)
            return cls(limit, list(trees), Growth.in_turn(trees.values(), paint))
        if limit in CUTS:
            values, opens = CUTS[limit](whole)
            return cls(limit, values, [Growth(whole, paint, opens, len(values))])
        deepest = max(deepest, whole.depth)
        return cls(limit, list(range(deepest + 1)), [Growth.by_depth(whole, paint, deepest)])

    @property
    def is_depth(self) -> bool:
        return self.limit == MAX_DEPTH.name

    @property
    def start(self) -> int:
        """A notch with a tree that can be read, and on most data has begun to overfit."""
        if self.is_depth:
            return min(OPENING_DEPTH, self.growths[0].tree.depth)
        return sum(leaves <= OPENING_LEAVES for leaves in self.leaves) - 1

    @cached_property
    def leaves(self) -> list[int]:
        return [leaves for growth in self.growths for leaves in growth.leaves.tolist()]

    @property
    def thin_leaves(self) -> list[int]:
        return [
            int((growth.is_leaf(stage) & (growth.tree.rows <= THIN)).sum())
            for growth in self.growths
            for stage in range(growth.stages)
        ]

    def scores(self, rows: Table) -> Floats:
        return np.concatenate([curve(g.tree, rows, g.opens, g.stages) for g in self.growths])

    def predictions(self, rows: Table) -> Iterator[Array]:
        for growth in self.growths:
            yield from values_by_stage(growth.tree, rows.X, growth.opens, growth.stages)
