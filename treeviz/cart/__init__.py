"""Classification and regression trees, exact and in plain NumPy. Begin reading at `grower`."""

from .by_hand import split_at
from .checkpoints import checkpoint, watching
from .fast import Candidates, batches, candidates
from .grower import Step, fit, fit_many, grow
from .impurities import CRITERIA, DEFINITIONS, entropy, gini, impurity, misclassification
from .inputs import UNSEEN, Feature, Table, encode, encode_like, encode_rows, plain
from .limits import Limits
from .pruning import PruningPath, prune, prune_path
from .questions import question, yes_is_left
from .replay import Replay
from .rivals import rivals
from .splits import Split
from .tree import Tree

__all__ = [
    "CRITERIA",
    "DEFINITIONS",
    "UNSEEN",
    "Candidates",
    "Feature",
    "Limits",
    "PruningPath",
    "Replay",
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
