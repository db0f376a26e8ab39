"""One tree seen in stages, as by step, by depth or by alpha, and the notches that show them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from treeviz.cart import Tree
from treeviz.cart.arrays import Bools, Ints
from treeviz.figures import text
from treeviz.figures.theme import Paint
from treeviz.player import Span


@dataclass(frozen=True)
class Growth:
    tree: Tree
    paint: Paint
    opens: Ints  # the first stage at which each node is split; `stages` for never
    stages: int
    backwards: bool = False  # whether the slider runs from the last stage to the first
    first: int = 0  # the first notch
    hold: int = 1  # notches a stage
    name: str = "n"  # begins its nodes' ids, which must differ between the trees of one Scene
    wanted: tuple[int, ...] = ()  # nodes that are drawn, however large the tree

    @classmethod
    def by_step(cls, tree: Tree, paint: Paint) -> "Growth":
        return cls(tree, paint, np.where(tree.step > 0, tree.step, tree.n_leaves), tree.n_leaves)

    @classmethod
    def by_depth(cls, tree: Tree, paint: Paint, deepest: int) -> "Growth":
        return cls(
            tree, paint, np.where(tree.step > 0, tree.node_depth + 1, deepest + 1), deepest + 1
        )

    @classmethod
    def still(
        cls, tree: Tree, paint: Paint, first: int = 0, hold: int = 1, name: str = "n"
    ) -> "Growth":
        """The whole tree, shown from one notch for `hold` notches."""
        return cls(
            tree, paint, (tree.step == 0).astype(np.intp), 1, first=first, hold=hold, name=name
        )

    @cached_property
    def born(self) -> Ints:
        """The first stage at which each node exists."""
        return np.where(self.tree.parent < 0, 0, self.opens[self.tree.parent])

    @cached_property
    def nodes(self) -> list[int]:
        """The nodes that exist at some stage, parents first."""
        return list(np.flatnonzero(self.born < self.stages).tolist())

    @cached_property
    def colors(self) -> list[str]:
        """The colour of each node's prediction."""
        return [self.paint.colors[group] for group in self.paint.group(self.tree.value).tolist()]

    @cached_property
    def predictions(self) -> dict[int, str]:
        return text.predictions(self.tree, self.nodes)

    @cached_property
    def leaves(self) -> Ints:
        """The number of leaves at each stage."""
        splits = np.bincount(self.opens, minlength=self.stages)[: self.stages]
        return np.asarray(1 + splits.cumsum())

    def is_leaf(self, stage: int) -> Bools:
        return (self.born <= stage) & (stage < self.opens)

    def id(self, node: int) -> str:
        return f"{self.name}{node}"

    def span(self, start: int, stop: int) -> Span:
        """The notches of the stages from `start` up to `stop`."""
        start, stop = int(start), int(min(stop, self.stages))
        if self.backwards:
            start, stop = self.stages - stop, self.stages - start
        return self.first + start * self.hold, self.first + stop * self.hold

    def showing(self, *nodes: int) -> "Growth":
        return replace(self, wanted=nodes)

    def cut_short(self, splits: int) -> "Growth":
        """The same with only its earliest splits, and those that lead to `wanted` nodes."""
        if self.tree.n_leaves <= splits:
            return self
        opens = self.opens.copy()
        opens[np.argsort(opens, kind="stable")[splits:]] = self.stages
        for node in self.wanted:
            while (node := self.tree.parent[node]) >= 0:
                opens[node] = self.opens[node]
        return replace(self, opens=opens)
