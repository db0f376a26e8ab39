"""What can be learned from grown trees: scores, cross-validation and resampling."""

from treeviz.analysis.folds import (
    cross_validate_depths,
    cross_validate_path,
    fold_rows,
    reshuffled_depths,
)
from treeviz.analysis.forest import bootstrap, leave_one_out
from treeviz.analysis.scores import (
    curve,
    depth_leaves,
    depth_scores,
    holdout,
    node_losses,
    score,
    values_by_depth,
)

__all__ = [
    "bootstrap",
    "cross_validate_depths",
    "cross_validate_path",
    "curve",
    "depth_leaves",
    "depth_scores",
    "fold_rows",
    "holdout",
    "leave_one_out",
    "node_losses",
    "reshuffled_depths",
    "score",
    "values_by_depth",
]
