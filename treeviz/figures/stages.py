"""Any tree seen in stages, and the notches that show them. This is all that a diagram needs."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, Protocol, Self, TypeVar

import numpy as np

from treeviz.cart.arrays import Array, Bools, Floats, Ints
from treeviz.figures.theme import Paint
from treeviz.player import Span


class Shape(Protocol):
    """Arrays with an entry for each node. Children follow their parent, from left to right."""

    @property
    def parent(self) -> Ints: ...  # -1 for the root
    @property
    def node_depth(self) -> Ints: ...
    @property
    def rows(self) -> Ints: ...
    @property
    def counts(self) -> Ints | None: ...  # by class
    @property
    def weights(self) -> Floats | None: ...  # by class or in all, unless every row counts once
    @property
    def value(self) -> Array: ...  # a class's code, or the mean
    @property
    def impurity(self) -> Floats: ...
    @property
    def criterion(self) -> str: ...


T = TypeVar("T", bound=Shape, covariant=True)


@dataclass(frozen=True)
class Stages(ABC, Generic[T]):
    tree: T
    paint: Paint
    opens: Ints  # the first stage at which each node is split; `stages` for never
    stages: int
    backwards: bool = False  # whether the slider runs from the last stage to the first
    first: int = 0  # the first notch
    hold: int = 1  # notches a stage
    name: str = "n"  # begins its nodes' ids, which must differ between the trees of one Scene
    wanted: tuple[int, ...] = ()  # nodes that are drawn, however large the tree

    @abstractmethod
    def question(self, node: int) -> tuple[str, str]:
        """The feature that a node asks about, and what it asks."""

    @abstractmethod
    def answer(self, node: int) -> str:
        """The word on the edge that leads to a node."""

    @abstractmethod
    def prediction(self, node: int) -> str: ...

    def is_mirrored(self, node: int) -> bool:
        """Whether a node's children are drawn in reverse order."""
        return False

    @cached_property
    def moving(self) -> set[int]:
        """The stages at which a step forward splits leaves, which can then be seen to happen.

        A node that is split as soon as it exists has no box to sweep, and no card to slide out of.
        """
        leaps = set(self.opens[self.born == self.opens].tolist())
        return set() if self.backwards else set(range(1, self.stages)) - leaps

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
    def splits(self) -> Ints:
        """The number of splits at each stage."""
        return self._so_far(self.opens)

    @cached_property
    def leaves(self) -> Ints:
        """The number of leaves at each stage."""
        return self._so_far(self.born) - self.splits

    def is_leaf(self, stage: int) -> Bools:
        return (self.born <= stage) & (stage < self.opens)

    def id(self, node: int) -> str:
        return f"{self.name}{node}"

    def chains(self) -> dict[str, str]:
        """By id, the parent that lights up with each node."""
        parent = self.tree.parent.tolist()
        return {self.id(node): self.id(parent[node]) for node in self.nodes[1:]}

    def span(self, start: int, stop: int) -> Span:
        """The notches of the stages from `start` up to `stop`."""
        start, stop = int(start), int(min(stop, self.stages))
        if self.backwards:
            start, stop = self.stages - stop, self.stages - start
        return self.first + start * self.hold, self.first + stop * self.hold

    def showing(self, *nodes: int) -> Self:
        return replace(self, wanted=nodes)

    def cut_short(self, splits: int) -> Self:
        """The same with only its earliest splits, and those that lead to `wanted` nodes."""
        if self.splits[-1] <= splits:
            return self
        opens = self.opens.copy()
        opens[np.argsort(opens, kind="stable")[splits:]] = self.stages
        for node in self.wanted:
            while (node := self.tree.parent[node]) >= 0:
                opens[node] = self.opens[node]
        return replace(self, opens=opens)

    def _so_far(self, stages: Ints) -> Ints:
        return np.bincount(stages, minlength=self.stages)[: self.stages].cumsum()
