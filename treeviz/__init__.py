"""Watch decision trees grow and overfit."""

from treeviz.api import depth_curve, fit, grow, pruning_path

__all__ = ["depth_curve", "fit", "grow", "pruning_path"]
