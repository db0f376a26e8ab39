"""Drawing features at random for each node, as a random forest does.

A generator's numbers would depend on which nodes had asked before. So each node has a *key*,
made from the seed, its tree's number and the way to it, and its draw follows from that alone.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Bools, Ints


class Draws(NamedTuple):
    keys: Array  # (nodes,) of 64 bits everywhere
    max_features: int

    @classmethod
    def of(cls, seed: int, numbers: Sequence[int], max_features: int) -> "Draws":
        """For the roots of the trees with these numbers."""
        forest = _scramble(np.array([int(seed) % 2**64], dtype=np.uint64))
        return cls(_scramble(forest + np.array(numbers, dtype=np.uint64)), max_features)

    def children(self, parents: Ints) -> "Draws":
        """For the left children of some nodes, and then their right ones."""
        keys = self.keys[parents]
        return self._replace(keys=_scramble(np.concatenate([keys - 1, keys - 2])))

    def turns(self, nodes: Bools, features: int) -> Ints:
        """(features, nodes) when each is looked at: `max_features` in turn 0, then one a turn."""
        lots = _scramble(self.keys[nodes] + np.arange(features, dtype=np.uint64)[:, None])
        places = lots.argsort(axis=0, kind="stable").argsort(axis=0, kind="stable")
        return np.maximum(places + 1 - min(self.max_features, features), 0)


def _scramble(keys: Array) -> Array:
    """The SplitMix64 hash: keys that differ at all give numbers that look unrelated."""
    keys = keys + np.uint64(0x9E3779B97F4A7C15)
    keys = (keys ^ keys >> 30) * np.uint64(0xBF58476D1CE4E5B9)
    keys = (keys ^ keys >> 27) * np.uint64(0x94D049BB133111EB)
    scrambled: Array = keys ^ keys >> 31
    return scrambled
