"""The values of a limit that lead from one leaf to the whole tree, each to a larger tree.

Most limits only cut the whole tree short. Those give `opens`: for each node, the place of the first
value under which it is split, or the number of values if there is none.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from treeviz.cart import Limits, Table, Tree, fit
from treeviz.cart.arrays import Ints

# The round numbers from 10 to 100. Other powers of ten have the same, where they are whole.
FINE = 10, 12, 14, 16, 18, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90
COARSE = 10, 20, 30, 50


def round_numbers(beyond: int, pattern: Sequence[int]) -> list[int]:
    """From 1 to the first that is larger than `beyond`."""
    tenths = (each * 10**power for power in count() for each in pattern)
    whole = (each // 10 for each in tenths if each % 10 == 0)
    numbers = [next(whole)]
    while numbers[-1] <= beyond:
        numbers.append(next(whole))
    return numbers


def by_leaves(tree: Tree) -> tuple[list[int], Ints]:
    """max_leaf_nodes. Growth is best-first, so a limit of k leaves takes the first k − 1 steps."""
    values = [*round_numbers(tree.n_leaves - 1, FINE)[:-1], tree.n_leaves]
    return values, np.where(tree.step > 0, np.searchsorted(values, tree.step + 1), len(values))


def by_rows_to_split(tree: Tree) -> tuple[list[int], Ints]:
    """min_samples_split, falling. It decides whether a node is split, and never how."""
    numbers = np.array(round_numbers(int(tree.rows[0]), FINE))
    allowing = numbers[np.searchsorted(numbers, tree.rows, side="right") - 1]
    rising = np.unique(np.append(allowing[tree.split_nodes], numbers[-1]))
    opens = len(rising) - 1 - np.searchsorted(rising, allowing)
    return rising[::-1].tolist(), np.where(tree.step > 0, opens, len(rising))


def by_rows_in_a_leaf(whole: Tree, table: Table, limits: Limits, fits: int) -> dict[int, Tree]:
    """min_samples_leaf, falling. It changes which split is best, so each value has its own tree.

    `whole` is the tree for 1, and at most `fits` others are grown.
    """
    numbers = round_numbers(len(table) // 2, COARSE)
    spread = {numbers[k * (len(numbers) - 1) // fits] for k in range(fits + 1)}
    trees, fewest = {1: whole}, whole.n_leaves
    for least in sorted(spread - {1}):
        tree = fit(table, replace(limits, min_samples_leaf=least))
        if tree.n_leaves < fewest:  # a greedy tree can gain leaves from a stricter limit
            trees[least], fewest = tree, tree.n_leaves
    return dict(reversed(trees.items()))
