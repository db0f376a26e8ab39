"""Classification and regression trees, exact and in plain NumPy. Begin reading at `grower`."""

from .alternatives import Candidates, candidates, rivals
from .by_hand import split_at
from .grower import Step, fit, fit_many, grow
from .impurities import entropy, gini, impurity, misclassification
from .inputs import UNSEEN, Feature, Table, encode, encode_like, encode_rows, plain
from .limits import CRITERIA, Limits
from .nodes import batches
from .pruning import Path, prune, prune_path
from .questions import question, yes_is_left
from .splits import Split
from .tree import Tree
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
    "batches",
    "candidates",
    "checkpoint",
    "encode",
    "encode_like",
    "encode_rows",
    "entropy",
    "fit",
    "fit_many",
    "gini",
    "grow",
    "impurity",
    "misclassification",
    "plain",
    "prune",
    "prune_path",
    "question",
    "rivals",
    "split_at",
    "watching",
    "yes_is_left",
]
