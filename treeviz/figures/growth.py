"""One of the engine's trees in stages: by step, by depth or by alpha."""

from collections.abc import Iterable, Sequence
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
    deepest: int | None = None  # the depth to draw, if not all that a picture holds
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

    @classmethod
    def in_turn(cls, trees: Iterable[Tree], paint: Paint) -> list["Growth"]:
        """A whole tree for each notch."""
        return [cls.still(tree, paint, k, name=f"t{k}n") for k, tree in enumerate(trees)]

    def cut_short(self, splits: int) -> Self:
        splits = min(splits, self.room or splits)
        if self.deepest is None:
            return super().cut_short(splits)
        opens = np.where(self.tree.node_depth < self.deepest, self.opens, self.stages)
        return replace(self, opens=opens, deepest=None).cut_short(splits)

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

    @cached_property
    def questions(self) -> dict[int, tuple[str, str]]:
        """What each node asks, even if it stays a leaf at every stage."""
        tree, steps = self.tree, self.tree.step.tolist()
        return {n: text.question(tree.split(n), tree.features) for n in self.nodes if steps[n]}

    def prediction(self, node: int) -> str:
        return self.predictions[node]

    def question(self, node: int) -> tuple[str, str]:
        return self.questions[node]

    def answer(self, node: int) -> str:
        is_left = node % 2 == 1
        return "yes" if is_left != self.is_mirrored(self.tree.parent[node]) else "no"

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
