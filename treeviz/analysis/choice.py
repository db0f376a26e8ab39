"""Choosing the size of a tree: a depth by many shuffles, an alpha by cross-validation."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from treeviz.analysis.folds import (
    cross_validate_depths,
    cross_validate_path,
    mean_and_error,
    reshuffled_depths,
)
from treeviz.cart import Limits, PruningPath, Table
from treeviz.cart.arrays import Floats, Ints

ROUNDING = 1e-12  # scores this close are equal
BAND = 0.1, 0.9  # the quantiles that hold the middle 80%


@dataclass(frozen=True)
class Reshuffles:
    """One experiment on many divisions of the rows. Scores are (shuffles, depths)."""

    train: Floats
    test: Floats

    @classmethod
    def of(
        cls, table: Table, limits: Limits, deepest: int, test_share: float, seeds: Iterable[int]
    ) -> "Reshuffles":
        return cls(*reshuffled_depths(table, limits, deepest, test_share, seeds))

    def __len__(self) -> int:
        return len(self.test)

    @property
    def wins(self) -> Ints:
        """How often each depth has the best test score, up to the deepest that ever does."""
        return np.bincount([_first_best(scores) for scores in self.test])

    @property
    def bands(self) -> tuple[Floats, Floats]:
        """The middle of the training scores and of the test scores, each (2, depths)."""
        return np.quantile(self.train, BAND, axis=0), np.quantile(self.test, BAND, axis=0)


def best_depth(table: Table, limits: Limits, deepest: int, seed: int) -> int:
    """The depth that cross-validates best; of equals, the shallowest."""
    return _first_best(cross_validate_depths(table, limits, deepest, seed=seed).mean(axis=0))


@dataclass(frozen=True)
class Validation:
    """The cross-validated score of each stage of a pruning path, whose trees get smaller."""

    mean: Floats
    error: Floats
    folds: int

    @classmethod
    def of(
        cls, table: Table, limits: Limits, path: PruningPath, cost: str, seed: int
    ) -> "Validation":
        scores = cross_validate_path(table, limits, path, cost, seed=seed)
        return cls(*mean_and_error(scores), len(scores))

    @property
    def best(self) -> int:
        """The stage that scores best; of equals, the smallest tree."""
        return self._last_to_reach(self.mean.max())

    @property
    def modest(self) -> int:
        """The smallest tree within one standard error of the best."""
        return self._last_to_reach(self.mean[self.best] - self.error[self.best])

    def _last_to_reach(self, score: float) -> int:
        return int(np.flatnonzero(self.mean >= score - ROUNDING)[-1])


def _first_best(scores: Floats) -> int:
    return int(np.argmax(scores >= scores.max() - ROUNDING))
