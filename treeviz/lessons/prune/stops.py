"""The trees of the pruning path at which the slider stops, with their scores."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from treeviz.analysis.choice import Validation
from treeviz.analysis.scores import curve
from treeviz.cart import Limits, PruningPath, Table, Tree, prune_path
from treeviz.cart.arrays import Floats, Ints
from treeviz.figures.numbers import apart, cost

MOST_NOTCHES = 150


@dataclass(frozen=True)
class Stops:
    tree: Tree
    path: PruningPath
    checked: Validation
    stages: Ints  # the stage of the path at each notch

    @classmethod
    def of(cls, tree: Tree, train: Table, limits: Limits, kind: str, seed: int) -> "Stops":
        """All stages; or of very many, the last ones, ever wider strides, and the two chosen."""
        path = prune_path(tree, kind)
        checked = Validation.of(train, limits, path, kind, seed)
        stages = np.arange(count := len(path.alphas))
        if count > MOST_NOTCHES:
            from_end = np.geomspace(1, count, MOST_NOTCHES).round().astype(np.intp)
            stages = np.unique([*(count - from_end), checked.best, checked.modest])
        return cls(tree, path, checked, stages)

    def __len__(self) -> int:
        return len(self.stages)

    @cached_property
    def opens(self) -> Ints:
        """When each node is split, counting notches from the last, as if the tree grew."""
        return np.asarray(len(self) - np.searchsorted(self.stages, self.path.stage))

    @cached_property
    def alphas(self) -> list[str]:
        """Alpha 0 keeps the whole tree, so the links that save nothing go just above it."""
        written = apart(self.path.alphas[self.stages], cost)
        return ["just above 0" if k and alpha == "0" else alpha for k, alpha in enumerate(written)]

    def notch(self, stage: int) -> int:
        return int(np.searchsorted(self.stages, stage))

    def scores(self, table: Table | None) -> Floats:
        return curve(self.tree, table, self.opens, len(self))[::-1]
