"""Under `max_leaf_nodes`, the nodes that need not be searched any further."""

import numpy as np

from ..arrays import Bools, Ints


class LeafBudget:
    """Rules out the nodes that cannot be among the first `steps` of one tree to be split.

    A node's *reach* is the smallest worth on the way to it. Best-first growth splits every node
    of larger reach before it, so with enough of those its turn never comes.
    """

    def __init__(self, steps: int, starters: int, unit: int) -> None:
        self.steps, self.unit = steps, unit
        self.reach = np.full(starters, np.inf)  # of the newest nodes, before their worths count
        self.leaders = np.empty(0)  # the largest reaches so far

    def hopeful(self, splittable: Ints, worths: list[int]) -> Bools:
        """Which of the newest generation's splittable nodes may still get a turn."""
        reach = np.minimum(self.reach[splittable], [worth / self.unit for worth in worths])
        self.leaders = np.sort(np.append(self.leaders, reach))[::-1][: max(1, self.steps)]
        hopeful: Bools = reach >= self.leaders.min(initial=np.inf)
        self.reach = np.tile(reach[hopeful], 2)
        return hopeful
