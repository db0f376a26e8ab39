"""The trees of the pruning path at which the slider stops, with their scores."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from treeviz.analysis.choice import Validation
from treeviz.analysis.scores import curve
from treeviz.cart import Limits, PruningPath, Table, Tree, prune_path
from treeviz.cart.arrays import Floats, Ints
from treeviz.figures.numbers import apart, cost
from treeviz.player import powers

MOST_NOTCHES = 150


@dataclass(frozen=True)
class Prunings:
    tree: Tree
    path: PruningPath
    validation: Validation | None  # none for a user's own tree, which is never fitted again

    @classmethod
    def of(cls, tree: Tree, train: Table, limits: Limits, kind: str, seed: int) -> "Prunings":
        path = prune_path(tree, kind)
        return cls(tree, path, Validation.of(train, limits, path, kind, seed))

    @classmethod
    def of_own(cls, tree: Tree, kind: str, pruned_at: float) -> "Prunings":
        """Those of a user's tree, which was fitted with that ccp_alpha."""
        path = prune_path(tree, kind)
        if path.by_impurity:  # a smaller alpha would give a larger tree, which the model has lost
            path = replace(path, alphas=np.maximum(path.alphas, pruned_at))
        return cls(tree, path, None)

    @cached_property
    def stages(self) -> Ints:
        """By notch: all stages; or of very many, the last, ever wider strides, and the chosen."""
        if (count := len(self.path.alphas)) <= MOST_NOTCHES:
            return np.arange(count)
        from_end = np.geomspace(1, count, MOST_NOTCHES).round().astype(np.intp)
        chosen = [self.validation.best, self.validation.modest] if self.validation else []
        return np.unique([*(count - from_end), *chosen])

    def __len__(self) -> int:
        return len(self.stages)

    @cached_property
    def opens(self) -> Ints:
        """When each node is split, counting notches from the last, as if the tree grew."""
        return np.asarray(len(self) - np.searchsorted(self.stages, self.path.stage))

    @cached_property
    def alphas(self) -> list[str]:
        """Alpha 0 keeps the whole tree, so the links that save nothing go just above it."""
        written = map(powers, apart(self.path.alphas[self.stages], cost))
        return ["just above 0" if k and alpha == "0" else alpha for k, alpha in enumerate(written)]

    def notch(self, stage: int) -> int:
        return int(np.searchsorted(self.stages, stage))

    def scores(self, table: Table | None) -> Floats:
        return curve(self.tree, table, self.opens, len(self))[::-1]
