"""One of the engine's trees in stages: by step, by depth or by alpha."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from treeviz.cart import Tree
from treeviz.figures import text
from treeviz.figures.stages import Stages
from treeviz.figures.theme import Paint


@dataclass(frozen=True)
class Growth(Stages[Tree]):
    levels: int | None = None  # of questions to draw, if not all that a picture holds
    room: int | None = None  # the most splits to draw, likewise
    thin: int = 0  # a leaf of no more rows is yellow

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
        cls, tree: Tree, paint: Paint, first: int = 0, hold: int = 1, name: str = ""
    ) -> "Growth":
        """The whole tree, shown from one notch for `hold` notches."""
        name = name or (f"t{first}n" if first else "n")  # trees of one Scene must not share ids
        return cls(
            tree, paint, (tree.step == 0).astype(np.intp), 1, first=first, hold=hold, name=name
        )

    def cut_short(self, splits: int) -> Self:
        splits = min(splits, self.room or splits)
        if self.levels is None:
            return super().cut_short(splits)
        opens = np.where(self.tree.node_depth < self.levels, self.opens, self.stages)
        return replace(self, opens=opens, levels=None).cut_short(splits)

    @cached_property
    def colors(self) -> list[str]:
        pairs = zip(super().colors, self.tree.rows.tolist(), strict=True)
        return ["flag" if rows <= self.thin else color for color, rows in pairs]

    @cached_property
    def predictions(self) -> dict[int, str]:
        return text.predictions(self.tree, self.nodes)

    @cached_property
    def regions(self) -> dict[int, str]:
        """What leads to each node."""
        return dict(zip(self.nodes, text.regions(self.tree, self.nodes), strict=True))

    def prediction(self, node: int) -> str:
        return self.predictions[node]

    def question(self, node: int) -> tuple[str, str]:
        return text.question(self.tree.split(node), self.tree.features)

    def answer(self, node: int) -> str:
        parent = int(self.tree.parent[node])
        return "yes" if (node == self.tree.left[parent]) != self.is_mirrored(parent) else "no"

    def is_mirrored(self, node: int) -> bool:
        """With "yes" always on the left, a tree can be read where its edges have no words."""
        return not self.tree.yes_is_left[node]


def sharing(growths: Sequence[Growth], splits: int, each: int) -> list[Growth]:
    """Trees for one picture, which holds so many splits in all, and of each. The largest give way.

    One tree has the picture to itself.
    """
    sizes = np.array([growth.splits[-1] for growth in growths])
    totals = np.minimum.outer(np.arange(1, each + 1), sizes).sum(axis=1)
    room = int((totals <= splits).sum())
    if len(growths) == 1 or room >= sizes.max():
        return list(growths)
    return [replace(growth, room=room) for growth in growths]
