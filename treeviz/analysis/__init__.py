"""Every statistic that a lesson shows: scores, folds, forests, comparisons and a linear model."""

from treeviz.analysis.folds import (
    cross_validate_depths,
    cross_validate_path,
    fold_rows,
    mean_and_error,
    reshuffled_depths,
)
from treeviz.analysis.forest import bootstrap
from treeviz.analysis.influence import leave_one_out
from treeviz.analysis.scores import (
    curve,
    depth_leaves,
    depth_scores,
    holdout,
    node_losses,
    score,
    values_by_stage,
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
    "mean_and_error",
    "node_losses",
    "reshuffled_depths",
    "score",
    "values_by_stage",
]
