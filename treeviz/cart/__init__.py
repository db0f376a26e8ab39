"""Classification and regression trees, exact and in plain NumPy. Begin reading at `grower`."""

from .alternatives import Candidates, candidates, rivals
from .by_hand import split_at
from .categories import UNSEEN
from .encoding import encode, encode_like, encode_rows
from .feature import Feature
from .grower import Step, fit, fit_many, grow
from .impurities import entropy, gini, impurity, misclassification
from .limits import CRITERIA, Limits
from .pruning import Path, prune, prune_path
from .rules import conditions, leaves_in_order, outcome, question
from .splits import Split
from .table import Table
from .tree import Tree
from .values import plain
from .watch import checkpoint, watching

__all__ = [
    "CRITERIA",
    "UNSEEN",
    "Candidates",
    "Feature",
    "Limits",
    "Path",
    "Split",
    "Step",
    "Table",
    "Tree",
    "candidates",
    "checkpoint",
    "conditions",
    "encode",
    "encode_like",
    "encode_rows",
    "entropy",
    "fit",
    "fit_many",
    "gini",
    "grow",
    "impurity",
    "leaves_in_order",
    "misclassification",
    "outcome",
    "plain",
    "prune",
    "prune_path",
    "question",
    "rivals",
    "split_at",
    "watching",
]
