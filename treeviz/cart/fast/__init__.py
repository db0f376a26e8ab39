"""The search for the best split, done for many nodes at once. The rest of `cart` may skip it.

    SplitFinder         the best split of every node that a growing tree comes to
    candidates          all the splits of one node, with their gains
    ties                the nodes whose best split is tied
    best_missing_side   where the missing values of a split by hand should go
    batches             how many samples to hand over at a time

Inside, read `finder`, `generations`, `search`, `number_cuts` and `scorers` in that order.
"""

from .alternatives import Candidates, best_missing_side, candidates, ties
from .finder import SplitFinder
from .nodes import batches

__all__ = ["Candidates", "SplitFinder", "batches", "best_missing_side", "candidates", "ties"]
